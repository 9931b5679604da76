"""Who meets one condition, by their passages. People are weighed in rounds, until a round finds nobody."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from bioqa.answer import calibration, features
from bioqa.answer.calibration import Features, clip, weighed
from bioqa.answer.conditions import Wanted, is_tied_otherwise, spelled_out
from bioqa.answer.deps import Deps
from bioqa.answer.evidence import traced
from bioqa.domain.findings import Finding, Trace, Weighed
from bioqa.lang.terms import terms
from bioqa.models.runtime import Floats
from bioqa.search.model_input import model_input
from bioqa.search.retrieval import Hit, reading_order
from bioqa.search.terms import coverage
from bioqa.store import StoredPassage

# Passages proposed at first, by meaning and by keywords. Those that hold every word of the topic are all taken.
_PROPOSED, _WIDENING = 100, 4
# People in a round, and the passages of each that the reranker reads.
_ROUND, _PASSAGES_EACH = 20, 2
# Past this many people who hold a topic word for word, the words decide and no model reads them.
_MANY, _STATED = 24, 0.9
# Among this many people, a named place has so many near namesakes that only its exact name counts.
_LARGE_CORPUS = 2000
# The reranker reads the first few of a round, and the others only if they are this likely with a middling score.
_ALWAYS_READ, _WORTH_READING = 3, 0.05
_MIDDLING = {"rerank": 0.0, "rerank_gap": 0.0, "leads": 0.0}

ByPerson = dict[str, list[Hit]]


@dataclass(frozen=True)
class _Member:
    passages: list[StoredPassage]
    clause: StoredPassage | None
    weight: Weighed


def members(
    deps: Deps, wanted: Wanted, among: Sequence[str] | None, left_out: Collection[str]
) -> tuple[dict[str, Finding], Trace]:
    """Everyone who was weighed, with their probability. `among` is None for everyone."""
    vector = deps.models.embedder.query(spelled_out(wanted.topic))
    hits = _search(deps, wanted, vector, among, _PROPOSED)
    by_person = _by_person(hits, left_out)
    stated = {id: hit for id, own in _by_person(hits, ()).items() if (hit := _stating(wanted, own))}
    is_large = deps.index.status.people > _LARGE_CORPUS
    trace = Trace(retrieved=traced(hits))
    found: dict[str, Finding] = {}
    if (len(stated) > _MANY and not wanted.condition.stage) or (stated and wanted.is_literal and is_large):
        found = {
            id: Finding(hit.passage.person, (hit.passage.citation(),), _STATED)
            for id, hit in stated.items()
            if id in by_person
        }
        if wanted.is_literal:
            return found, trace
    best: dict[str, float] = {}
    for batch in _rounds(deps, wanted, vector, by_person, among, {*left_out, *found}):
        judged = _checked(deps, wanted, _weigh(deps, wanted, vector, batch, stated, best))
        trace += Trace(weighed=tuple(member.weight for member in judged))
        for member in judged:
            citations = tuple(passage.citation() for passage in member.passages)
            found[member.weight.person_id] = Finding(member.weight.person, citations, member.weight.probability)
        # Another round is worth its time only if this one still found people near its end.
        tail = found.keys() & list(batch)[_ROUND // 2 :]
        if not any(found[person_id].probability >= deps.settings.caution for person_id in tail):
            break
    return found, trace


def _by_person(hits: Sequence[Hit], left_out: Collection[str]) -> ByPerson:
    by_person: ByPerson = defaultdict(list)
    for hit in hits:
        if hit.passage.person_id not in left_out:
            by_person[hit.passage.person_id].append(hit)
    return by_person


def _rounds(
    deps: Deps, wanted: Wanted, vector: Floats, waiting: ByPerson, among: Sequence[str] | None, done: set[str]
) -> Iterator[ByPerson]:
    """The likeliest people first. The search widens when they run out."""
    proposed = _PROPOSED
    while True:
        left = {id: own for id, own in waiting.items() if id not in done}
        if len(left) < _ROUND and among is None and done and proposed < deps.index.status.passages:
            proposed *= _WIDENING
            waiting = _by_person(_search(deps, wanted, vector, None, proposed), done)
            continue
        if not left:
            return
        order = sorted(left, key=lambda id: coverage(wanted.sought, [hit.passage.terms for hit in left[id]]) < 0.999)
        batch = {id: left[id] for id in islice(order, _ROUND)}
        done |= batch.keys()
        yield batch


def _search(deps: Deps, wanted: Wanted, vector: Floats, among: Sequence[str] | None, proposed: int) -> list[Hit]:
    index, sought = deps.index, wanted.sought
    if among is not None:
        return deps.retriever.score(vector, sought, index.passages_of(among))
    pool = {passage.id: passage for passage in deps.retriever.propose(vector, sought, proposed)}
    if deps.settings.retrieval != "dense":
        groups = [term.forms for term in sought]
        exact = index.containing(*groups)
        pool |= {passage.id: passage for passage in index.passages(exact)}
        if len(sought) > 1 and len(exact) <= _MANY and len(holders := index.people_with(*groups)) <= 2 * _MANY:
            spread = [p for p in index.passages_of(holders) if any(term.count(p.terms) for term in sought)]
            pool |= {passage.id: passage for passage in spread}
    return deps.retriever.score(vector, sought, list(pool.values()))


def _stating(wanted: Wanted, hits: Sequence[Hit]) -> Hit | None:
    return next((hit for hit in hits if hit.coverage > 0.999 and wanted.is_stated_in(hit.passage)), None)


def _weigh(
    deps: Deps, wanted: Wanted, vector: Floats, batch: ByPerson, stated: dict[str, Hit], best: Features
) -> list[_Member]:
    """`best` holds the best scores of any round, and is filled by the first."""
    top_cosine = best.setdefault("cosine", max(hit.cosine for own in batch.values() for hit in own[:_PASSAGES_EACH]))
    holders = deps.index.people_with(*(term.forms for term in wanted.sought if term.proper))
    signs = {
        id: _signs(wanted, own, stated, top_cosine) | {"sole_holder": float(holders == [id])}
        for id, own in batch.items()
    }
    read = [
        hit
        for place, (id, own) in enumerate(batch.items())
        if place < _ALWAYS_READ or _is_worth_reading(wanted, signs[id])
        for hit in own[:_PASSAGES_EACH]
    ]
    leading: dict[str, Hit] = {}
    for hit in deps.retriever.rerank(f"Who {wanted.claim}?", read, len(read)):
        leading.setdefault(hit.passage.person_id, hit)
    top_rerank = best.setdefault("rerank", max(hit.rerank or 0.0 for hit in read))
    found = []
    for person_id, hit in leading.items():
        own = batch[person_id]
        shown = hit if hit.coverage > 0.999 else stated.get(person_id, hit)
        passages, all_passages = _with_what_is_missing(wanted, shown, own), [other.passage for other in own]
        clause = _telling_clause(wanted, passages)
        cosine = max(signs[person_id]["cosine"], _likeness(deps, clause, vector))
        scores = signs[person_id] | {
            **features.word_cues(wanted.sought, passages, all_passages),
            "cosine": cosine,
            "cosine_gap": max(0.0, top_cosine - cosine),
            "rerank": hit.rerank or 0.0,
            "rerank_gap": max(0.0, top_rerank - (hit.rerank or 0.0)),
            "leads": float(hit.rerank == top_rerank),
        }
        found.append(
            _Member(passages, clause, weighed("shortlist", passages[0], wanted.claim, passages[0].text, scores))
        )
    return sorted(found, key=lambda member: -member.weight.probability)


def _signs(wanted: Wanted, own: Sequence[Hit], stated: dict[str, Hit], top_cosine: float) -> Features:
    """What one person's passages show together, before any model has read them."""
    passages, cosine = [hit.passage for hit in own], max(hit.cosine for hit in own)
    is_stated = passages[0].person_id in stated
    return features.word_cues(wanted.sought, passages, passages) | {
        "cosine": cosine,
        "cosine_gap": max(0.0, top_cosine - cosine),
        "together": max(hit.coverage for hit in own),
        "stated": float(is_stated),
        "stated_name": float(is_stated and (wanted.is_literal or wanted.is_an_abbreviation)),
        "others_state": float(not is_stated and bool(stated)),
        "unrelated": float(not is_stated and wanted.is_a_tie),
        "tied_otherwise": float(is_tied_otherwise(wanted.condition.relation, wanted.sought, passages)),
        "sentence_coverage": features.sentence_coverage(wanted.sought, passages[:4]),
    }


def _is_worth_reading(wanted: Wanted, signs: Features) -> bool:
    """Where others give the name asked about, a bio without it is no match. A place, though, holds other places."""
    if signs["others_state"] and signs["name_missing_anywhere"] > 0.999 and not wanted.condition.place:
        return False
    return calibration.probability("shortlist", signs | _MIDDLING) >= _WORTH_READING


def _telling_clause(wanted: Wanted, passages: Sequence[StoredPassage]) -> StoredPassage | None:
    """The one sentence that holds every word sought. In a passage about other things, the models overlook it."""
    for passage in passages:
        for sentence in features.sentences(passage.text):
            if sentence != passage.text and coverage(wanted.sought, [" ".join(terms(sentence))]) > 0.999:
                return replace(passage, text=sentence)
    return None


def _likeness(deps: Deps, clause: StoredPassage | None, vector: Floats) -> float:
    return float(deps.models.embedder.passages([clause.text])[0] @ vector) if clause else 0.0


def _with_what_is_missing(wanted: Wanted, best: Hit, own: Sequence[Hit]) -> list[StoredPassage]:
    """The best passage, and another where that one holds what the best lacks: a role here and a place there."""
    missing = [term for term in wanted.sought if not term.count(best.passage.terms)]
    other = max(own, key=lambda hit: coverage(missing, [hit.passage.terms]))
    return [best.passage, other.passage] if coverage(missing, [other.passage.terms]) > 0.5 else [best.passage]


def _is_in_doubt(member: _Member) -> bool:
    """Likeness alone, however close, never puts a person in a list."""
    low, high = calibration.DOUBT["shortlist"]
    return low <= member.weight.probability and not (
        member.weight.probability > high and member.weight.features["stated"]
    )


def _checked(deps: Deps, wanted: Wanted, found: Sequence[_Member]) -> list[_Member]:
    """Ask the entailer whether the condition follows from the evidence of each person in doubt."""
    doubtful = list(filter(_is_in_doubt, found))
    pairs = [
        (
            model_input(*([member.clause] if member.clause else sorted(member.passages, key=reading_order))),
            f"{member.weight.person} {wanted.claim}.",
        )
        for member in doubtful
    ]
    checked = [member for member in found if not _is_in_doubt(member)]
    for member, support in zip(doubtful, deps.models.entailer.support(pairs), strict=True):
        scores = member.weight.features | {"support": clip(support, 8)}
        checked.append(
            replace(member, weight=weighed("who", member.passages[0], wanted.claim, member.weight.text, scores))
        )
    return checked
