"""Who, and how many: everyone who meets every condition, cut by probability and never by count."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from bioqa.answering import cues
from bioqa.answering.conditions import Condition, alternatives, parse_conditions
from bioqa.answering.inquiry import Inquiry
from bioqa.answering.planning.plan import Plan
from bioqa.answering.query import coverage
from bioqa.answering.relations import is_tied_otherwise
from bioqa.answering.retrieval import Hit, reading_order
from bioqa.answering.voice import spoken
from bioqa.answering.weights import DOUBT, Features, clip, in_doubt, probability
from bioqa.store import StoredPassage

# Passages proposed by meaning and by keywords. Those that hold every word of the topic are all taken, on top.
_PROPOSED = 100
# People weighed for likeness alone, the passages of each that the reranker reads, and people whom the entailer checks.
_ALIKE, _PASSAGES_EACH, _CHECKED = 20, 2, 18
# Past this many people who hold a topic word for word, the words decide and no model reads them.
_MANY = 24
# The share of the needed probability that is left to somebody whom the words rule out: a possible match at most.
_ONLY_POSSIBLE = 0.75
# Among this many people, a named place has so many near namesakes that only its exact name counts.
_LARGE_CORPUS = 2000


@dataclass
class Member:
    """A person who may belong in a list, with their evidence."""

    passages: list[StoredPassage]
    probability: float
    features: Features = field(default_factory=dict)


def find_members(inquiry: Inquiry, plan: Plan) -> list[Member]:
    """Best first."""
    if not plan.topic:
        return _everyone(inquiry, plan)
    found = [member for wanted in alternatives(plan.topic) for member in _meeting_all(inquiry, plan, wanted)]
    found.sort(key=lambda member: (-member.probability, reading_order(member.passages[0])))
    best: dict[str, Member] = {}
    for member in found:
        best.setdefault(member.passages[0].person_id, member)
    return [member for person_id, member in best.items() if person_id not in plan.besides]


def _everyone(inquiry: Inquiry, plan: Plan) -> list[Member]:
    """Each with the opening of their bio."""
    ids = [person.id for person in plan.people or inquiry.index.people()]
    openings = {passage.person_id: passage for passage in reversed(inquiry.index.passages_of(ids))}
    return [Member([openings[person_id]], 1.0) for person_id in ids if person_id in openings]


def _meeting_all(inquiry: Inquiry, plan: Plan, wanted: str) -> list[Member]:
    conditions = parse_conditions(wanted, inquiry.index)
    among = [person.id for person in plan.people]
    members: dict[str, Member] = {}
    for position, condition in enumerate(sorted(conditions, key=lambda c: (c.negated, not c.is_literal, -c.rarity))):
        meeting = _meeting(inquiry, condition, among, plan.left_out)
        if position == 0:
            members = meeting
        for person_id, member in members.items() if position else ():
            other = meeting.get(person_id, Member([], 0.0))
            chance = 1 - other.probability if condition.negated else other.probability
            member.probability = min(member.probability, chance)
            member.passages += [p for p in other.passages if p not in member.passages and not condition.negated]
        if not (among := [person_id for person_id, member in members.items() if member.probability > 0.1]):
            break
    return list(members.values())


def _meeting(
    inquiry: Inquiry, condition: Condition, among: Sequence[str], left_out: Sequence[str]
) -> dict[str, Member]:
    hits = _search(inquiry, condition, among)
    by_person: dict[str, list[Hit]] = defaultdict(list)
    for hit in hits:
        if hit.passage.person_id not in left_out:
            by_person[hit.passage.person_id].append(hit)
    stated = {id: stating for id, own in by_person.items() if (stating := _stating(condition, own))}
    members: dict[str, Member] = {}
    if len(stated) > _MANY or (stated and condition.is_literal and inquiry.index.status.people > _LARGE_CORPUS):
        members = {id: Member([hit.passage], 0.9) for id, hit in stated.items()}
    rest = {id: own for id, own in by_person.items() if id not in members}
    complete = [id for id, own in rest.items() if coverage(condition.units, [h.passage.terms for h in own]) > 0.999]
    chosen = dict.fromkeys([*(id for id in stated if id in rest), *complete[:_MANY], *list(rest)[:_ALIKE]])
    weighed = _weigh(inquiry, condition, {id: rest[id] for id in chosen}, stated, settled=bool(members))
    inquiry.retrieved += hits[:40]
    return members | weighed


def _search(inquiry: Inquiry, condition: Condition, among: Sequence[str]) -> list[Hit]:
    index, units = inquiry.index, condition.units
    vector = inquiry.models.embedder.query(condition.topic)
    if among:
        return inquiry.retriever.score(vector, units, index.passages_of(among))
    pool = {passage.id: passage for passage in inquiry.retriever.propose(vector, units, _PROPOSED)}
    if inquiry.settings.retrieval != "dense":
        groups = [unit.forms for unit in units]
        exact = index.containing(*groups)
        pool |= {passage.id: passage for passage in index.passages(exact)}
        if len(units) > 1 and len(exact) <= _MANY and len(holders := index.people_with(*groups)) <= 2 * _MANY:
            spread = [p for p in index.passages_of(holders) if any(unit.count(p.terms) for unit in units)]
            pool |= {passage.id: passage for passage in spread}
    return inquiry.retriever.score(vector, units, list(pool.values()))


def _stating(condition: Condition, hits: Sequence[Hit]) -> Hit | None:
    """The best of a person's passages that meets the condition in so many words."""
    for hit in hits:
        if hit.coverage > 0.999 and (clause := condition.clause_in(hit.passage)) and condition.is_stated_by(clause):
            return hit
    return None


def _weigh(
    inquiry: Inquiry, condition: Condition, by_person: dict[str, list[Hit]], stated: dict[str, Hit], *, settled: bool
) -> dict[str, Member]:
    if not by_person:
        return {}
    read = [hit for own in by_person.values() for hit in own[:_PASSAGES_EACH]]
    best: dict[str, Hit] = {}
    for hit in inquiry.retriever.rerank(f"Who {condition.predicate}?", read, len(read)):
        best.setdefault(hit.passage.person_id, hit)
    top_cosine, top_rerank = max(hit.cosine for hit in read), max(hit.rerank or 0.0 for hit in read)
    names = [unit.forms for unit in condition.units if unit.proper]
    named = inquiry.index.people_with(*names)
    members = {}
    for person_id, hit in best.items():
        own = by_person[person_id]
        passages = _with_what_is_missing(condition, hit, own)
        features = cues.word_cues(condition.units, passages, [h.passage for h in own]) | {
            "cosine": max(h.cosine for h in own),
            "cosine_gap": top_cosine - max(h.cosine for h in own),
            "rerank": hit.rerank or 0.0,
            "rerank_gap": top_rerank - (hit.rerank or 0.0),
            "together": max(h.coverage for h in own),
            "stated": float(person_id in stated),
            "stated_name": float(person_id in stated and condition.is_literal),
            "others_state": float(person_id not in stated and bool(stated)),
            "unrelated": float(person_id not in stated and condition.relation is not None),
            "sole_holder": float(named == [person_id]),
            "leads": float(hit.rerank == top_rerank),
            "sentence_coverage": cues.sentence_coverage(condition.units, [h.passage for h in own[:4]]),
        }
        members[person_id] = Member(passages, probability("shortlist", features), features)
    doubtful = [member for member in members.values() if _needs_checking(member) and not settled]
    _check(inquiry, condition, sorted(doubtful, key=lambda member: -member.probability)[:_CHECKED])
    for member in members.values():
        inquiry.weigh(member.passages[0], condition.claim, member.passages[0].text, member.features, member.probability)
        own_passages = [hit.passage for hit in by_person[member.passages[0].person_id]]
        if settled or is_tied_otherwise(condition.relation, condition.units, own_passages):
            member.probability = min(member.probability, _ONLY_POSSIBLE * inquiry.settings.caution)
    return members


def _needs_checking(member: Member) -> bool:
    """Likeness alone, however close, never puts a person in a list."""
    return in_doubt("shortlist", member.probability) or (
        member.probability > DOUBT["shortlist"][1] and not member.features["stated"]
    )


def _with_what_is_missing(condition: Condition, best: Hit, own: Sequence[Hit]) -> list[StoredPassage]:
    """The best passage, and another where that one holds what the best lacks: a role here and a place there."""
    missing = [unit for unit in condition.units if not unit.count(best.passage.terms)]
    other = max(own, key=lambda hit: coverage(missing, [hit.passage.terms]))
    return [best.passage, other.passage] if coverage(missing, [other.passage.terms]) > 0.5 else [best.passage]


def _check(inquiry: Inquiry, condition: Condition, members: Sequence[Member]) -> None:
    """Ask the entailer whether the condition follows from each person's evidence."""
    pairs = [
        (spoken(*sorted(member.passages, key=reading_order)), f"{member.passages[0].person} {condition.claim}.")
        for member in members
    ]
    for member, support in zip(members, inquiry.models.entailer.support(pairs), strict=True):
        member.features["support"] = clip(support, 8)
        member.probability = probability("who", member.features)
