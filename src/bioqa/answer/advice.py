"""Advice: the few people whose bios come closest to a need, each with the sentence that shows why."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bioqa.answer.calibration import weighed
from bioqa.answer.deps import Deps
from bioqa.answer.people import find_people
from bioqa.domain.findings import Finding, Outcome, Trace, Weighed
from bioqa.domain.query import Condition, Query
from bioqa.lang.sentences import clauses
from bioqa.models.runtime import Floats
from bioqa.search.retrieval import Hit
from bioqa.search.terms import analyse, coverage

_PROPOSED, _PEOPLE_WEIGHED, _PASSAGES_EACH = 120, 10, 2
_MOST_ADVISED, _MOST_POSSIBLE, _POSSIBLE_SHARE = 5, 3, 0.3
_LONGEST_REASON, _LONGEST_FIELD = 30, 3


def advise(deps: Deps, query: Query) -> Outcome:
    """A need that is just the name of a field is a list of everyone in it."""
    if 0 < len(query.topic.split()) <= _LONGEST_FIELD and not query.besides:
        field = Condition("topic", query.topic, query.topic)
        if (listed := find_people(deps, replace(query, kind="who", conditions=((field,),)))).findings:
            return listed
    return _closest(deps, query)


def _closest(deps: Deps, query: Query) -> Outcome:
    need = query.topic or query.text
    story, gist = (deps.models.embedder.query(text) for text in (query.text, need))
    vector = (story + gist) / np.linalg.norm(story + gist)
    sought = analyse(f"the {need}", deps.index)
    among = query.person_ids
    pool = deps.index.passages_of(among) if among else deps.retriever.propose(vector, sought, _PROPOSED)
    hits = deps.retriever.score(vector, sought, [passage for passage in pool if passage.person_id not in query.besides])
    by_person: dict[str, list[Hit]] = {}
    for hit in sorted(hits, key=lambda hit: -hit.cosine - hit.first_stage):
        if hit.passage.person_id in by_person or len(by_person) < _PEOPLE_WEIGHED:
            by_person.setdefault(hit.passage.person_id, []).append(hit)
    read = [hit for own in by_person.values() for hit in own[:_PASSAGES_EACH]]
    deps.retriever.rerank(need, read, len(read))
    scores = [
        {
            "cosine": max(hit.cosine for hit in own),
            "breadth": float(np.mean(sorted(hit.cosine for hit in own)[-3:])),
            "rerank": max(hit.rerank or 0.0 for hit in own[:_PASSAGES_EACH]),
            "coverage": coverage(sought, [hit.passage.terms for hit in own[:4]]),
        }
        for own in by_person.values()
    ]
    judged = [
        (weighed("advice", own[0].passage, need, own[0].passage.text, _against_the_best(one, scores)), own)
        for own, one in zip(by_person.values(), scores, strict=True)
    ]
    judged.sort(key=lambda pair: -pair[0].probability)
    least = deps.settings.caution
    sure = [_with_reason(deps, vector, *pair) for pair in judged if pair[0].probability >= least][:_MOST_ADVISED]
    weaker = [pair for pair in judged[len(sure) :] if pair[0].probability >= _POSSIBLE_SHARE * least][:_MOST_POSSIBLE]
    trace = Trace(
        tuple(hit.scored() for hit in hits[:40]),
        tuple(own[0].passage.passage() for _, own in judged),
        weighed=tuple(weight for weight, _ in judged),
    )
    outcome = Outcome(query, tuple(sure), tuple(_with_reason(deps, vector, *pair) for pair in weaker), trace=trace)
    return replace(outcome, confidence=judged[0][0].probability if judged else 0.0)


def _against_the_best(own: dict[str, float], everyone: Sequence[dict[str, float]]) -> dict[str, float]:
    gaps = {f"{name}_gap": max(other[name] for other in everyone) - value for name, value in own.items()}
    return own | gaps | {"leads": float(gaps["cosine_gap"] == 0)}


def _with_reason(deps: Deps, vector: Floats, weight: Weighed, own: Sequence[Hit]) -> Finding:
    passage = max(own[:_PASSAGES_EACH], key=lambda hit: hit.score).passage
    sentences = [" ".join(passage.text[start:end].split()) for start, end in clauses(passage.text)] or [passage.text]
    reason = sentences[int(np.argmax(deps.models.embedder.passages(sentences) @ vector))].split()
    detail = " ".join(reason[:_LONGEST_REASON]) + ("…" if len(reason) > _LONGEST_REASON else "")
    return Finding(passage.person, (passage.citation(),), weight.probability, f"“{detail}”")
