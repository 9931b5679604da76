"""Finding passages: dense and keyword search together, then the reranker on the best few."""

from collections.abc import Sequence
from dataclasses import dataclass

from bioqa.domain.findings import Scored
from bioqa.models.runtime import Floats
from bioqa.models.toolkit import Toolkit
from bioqa.search.model_input import model_input
from bioqa.search.terms import SearchTerm, analyse, coverage
from bioqa.settings import Settings
from bioqa.store import Snapshot, StoredPassage

# Passages that each of the two searches proposes from the whole corpus, and that the reranker then reads.
PROPOSED, RERANKED = 40, 10
# A point of reranker logit, and the best keyword score, in units of cosine.
_RERANK_WEIGHT, _KEYWORD_WEIGHT = 0.05, 0.25
_K1, _B, _USUAL_TERMS = 1.2, 0.5, 40


@dataclass
class Hit:
    passage: StoredPassage
    cosine: float
    keywords: float
    coverage: float
    first_stage: float = 0.0
    rerank: float | None = None

    @property
    def score(self) -> float:
        return self.first_stage + _RERANK_WEIGHT * (self.rerank or 0.0)

    def scored(self) -> Scored:
        scores = {name: getattr(self, name) for name in ("cosine", "keywords", "coverage", "first_stage", "rerank")}
        return Scored(self.passage.passage(), {name: value for name, value in scores.items() if value is not None})


def _bm25(sought: Sequence[SearchTerm], passage: StoredPassage) -> float:
    norm = _K1 * (1 - _B + _B * (passage.terms.count(" ") + 1) / _USUAL_TERMS)
    return sum(
        term.weight * count * (_K1 + 1) / (count + norm) for term in sought if (count := term.count(passage.terms))
    )


def reading_order(passage: StoredPassage) -> tuple[str, str, int]:
    return passage.person_id, passage.document_id, passage.start


class Retriever:
    def __init__(self, index: Snapshot, models: Toolkit, settings: Settings) -> None:
        self._index, self._models, self._settings = index, models, settings

    def propose(self, vector: Floats, sought: Sequence[SearchTerm], limit: int = PROPOSED) -> list[StoredPassage]:
        """Candidates from everyone's passages."""
        mode, forms = self._settings.retrieval, [form for term in sought for form in term.forms]
        dense = self._index.nearest(vector, limit) if mode != "keywords" else []
        keyword = self._index.best_keyword_matches(forms, limit) if mode != "dense" else []
        return self._index.passages(list(dict.fromkeys(dense + keyword)))

    def score(self, vector: Floats, sought: Sequence[SearchTerm], passages: Sequence[StoredPassage]) -> list[Hit]:
        """Exact scores for the given passages, best first."""
        if not passages:
            return []
        cosines = self._index.vectors([passage.id for passage in passages]) @ vector
        hits = [
            Hit(passage, float(cosine), _bm25(sought, passage), coverage(sought, [passage.terms]))
            for passage, cosine in zip(passages, cosines, strict=True)
        ]
        mode, possible = self._settings.retrieval, sum(term.weight for term in sought if term.known) or 1.0
        for hit in hits:
            hit.first_stage = (hit.cosine if mode != "keywords" else 0.0) + (
                _KEYWORD_WEIGHT * hit.keywords / possible if mode != "dense" else 0.0
            )
        return sorted(hits, key=lambda hit: (-hit.first_stage, reading_order(hit.passage)))

    def lean(self, hits: Sequence[Hit], trail: str, weight: float) -> list[Hit]:
        """Favour the passages that earlier questions were about."""
        vector, sought = self._models.embedder.query(trail), analyse(trail, self._index)
        earlier = {hit.passage.id: hit.first_stage for hit in self.score(vector, sought, [hit.passage for hit in hits])}
        for hit in hits:
            hit.first_stage += weight * earlier[hit.passage.id]
        return sorted(hits, key=lambda hit: -hit.first_stage)

    def rerank(self, question: str, hits: Sequence[Hit], count: int = RERANKED) -> list[Hit]:
        """The best `count` hits in their new order. One that was reranked before keeps its score."""
        best = list(hits[:count])
        if self._settings.rerank and (unread := [hit for hit in best if hit.rerank is None]):
            scores = self._models.reranker.scores(question, [model_input(hit.passage) for hit in unread])
            for hit, score in zip(unread, scores, strict=True):
                hit.rerank = score
        return sorted(best, key=lambda hit: -hit.score)

    def search(self, query: str, among: Sequence[str], limit: int) -> list[Hit]:
        """All three steps, over the passages of the people `among`, or everyone's."""
        vector, sought = self._models.embedder.query(query), analyse(query, self._index)
        pool = self._index.passages_of(among) if among else self.propose(vector, sought, max(limit, PROPOSED))
        hits = self.score(vector, sought, pool)
        return (self.rerank(query, hits) + hits[RERANKED:])[:limit]
