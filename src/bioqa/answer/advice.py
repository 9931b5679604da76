"""Advice: the few people whose bios come closest to a need, each with the sentence that shows why."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bioqa.answer.calibration import clip, weighed
from bioqa.answer.deps import Deps
from bioqa.answer.evidence import traced
from bioqa.answer.people import find_people
from bioqa.domain.findings import Finding, Outcome, Trace, Weighed
from bioqa.domain.query import Condition, Query
from bioqa.lang.sentences import clauses
from bioqa.models.runtime import Floats
from bioqa.search.retrieval import Hit
from bioqa.search.terms import SearchTerm, analyse, coverage

_PROPOSED, _PEOPLE_WEIGHED, _PASSAGES_EACH = 120, 10, 2
_MOST_ADVISED, _MOST_POSSIBLE, _POSSIBLE_SHARE = 5, 3, 0.3
_LONGEST_REASON, _LONGEST_FIELD = 30, 3
# In units of cosine, what the shortest passages lose, and the length from which none loses any.
_SHORTNESS, _ENOUGH_WORDS = 0.15, 16
_FEWEST_WORDS = 5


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
    telling = [hit for hit in hits if len(hit.passage.text.split()) >= _FEWEST_WORDS] or hits
    for hit in sorted(telling, key=lambda hit: -_closeness(hit)):
        if hit.passage.person_id in by_person or len(by_person) < _PEOPLE_WEIGHED:
            by_person.setdefault(hit.passage.person_id, []).append(hit)
    people = list(by_person.values())
    scores = _scores(deps, need, vector, sought, people)
    judged = [
        (weighed("advice", own[0].passage, need, own[0].passage.text, _against_the_best(one, scores)), own)
        for own, one in zip(people, scores, strict=True)
    ]
    judged.sort(key=lambda pair: -pair[0].probability)
    least = deps.settings.caution
    sure = [pair for pair in judged if pair[0].probability >= least][:_MOST_ADVISED]
    weaker = [pair for pair in judged[len(sure) :] if pair[0].probability >= _POSSIBLE_SHARE * least][:_MOST_POSSIBLE]
    findings, possible = (tuple(_with_reason(deps, vector, *pair) for pair in group) for group in (sure, weaker))
    ranked = tuple(own[0].passage.passage() for _, own in judged)
    trace = Trace(traced(hits), ranked, weighed=tuple(one for one, _ in judged))
    return Outcome(query, findings, possible, confidence=judged[0][0].probability if judged else 0.0, trace=trace)


def _closeness(hit: Hit) -> float:
    """A few words, such as a journal's name, come close to many needs by chance."""
    return hit.cosine - _SHORTNESS * max(0.0, 1 - len(hit.passage.text.split()) / _ENOUGH_WORDS)


def _scores(
    deps: Deps, need: str, vector: Floats, sought: Sequence[SearchTerm], people: Sequence[Sequence[Hit]]
) -> list[dict[str, float]]:
    read = [hit for own in people for hit in own[:_PASSAGES_EACH]]
    deps.retriever.rerank(need, read, len(read))
    shown = [max(own[:_PASSAGES_EACH], key=lambda hit: hit.score).passage for own in people]
    supports = deps.models.entailer.support(
        [(passage.searched_text, f"This text is about {need}.") for passage in shown]
    )
    bios = deps.index.passages_of([passage.person_id for passage in shown])
    vectors, owners = deps.index.vectors([passage.id for passage in bios]), np.array([p.person_id for p in bios])
    profiles = [vectors[owners == passage.person_id].mean(axis=0) for passage in shown]
    return [
        {
            "cosine": _closeness(own[0]),
            "breadth": float(np.mean([_closeness(hit) for hit in own[:3]])),
            "profile": float(profile @ vector / np.linalg.norm(profile)),
            "rerank": max(hit.rerank or 0.0 for hit in own[:_PASSAGES_EACH]),
            "coverage": coverage(sought, [hit.passage.terms for hit in own[:4]]),
            "support": clip(support, 8),
        }
        for own, support, profile in zip(people, supports, profiles, strict=True)
    ]


def _against_the_best(own: dict[str, float], everyone: Sequence[dict[str, float]]) -> dict[str, float]:
    gaps = {f"{name}_gap": max(other[name] for other in everyone) - value for name, value in own.items()}
    return own | gaps | {"leads": float(gaps["cosine_gap"] == 0)}


def _with_reason(deps: Deps, vector: Floats, weight: Weighed, own: Sequence[Hit]) -> Finding:
    passage = max(own[:_PASSAGES_EACH], key=lambda hit: hit.score).passage
    sentences = [" ".join(passage.text[start:end].split()) for start, end in clauses(passage.text)] or [passage.text]
    sentences = [sentence for sentence in sentences if len(sentence.split()) >= _FEWEST_WORDS] or sentences
    reason = sentences[int(np.argmax(deps.models.embedder.passages(sentences) @ vector))].split()
    detail = " ".join(reason[:_LONGEST_REASON]) + ("…" if len(reason) > _LONGEST_REASON else "")
    return Finding(passage.person, (passage.citation(),), weight.probability, f"“{detail}”")
