"""From linked mentions to facts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bioqa.ingest.extract.facts import Relation, StatedFact
from bioqa.ingest.extract.mentions import UNLINKED, Mention
from bioqa.ingest.extract.wording import is_generic, job_of, level_by_name, level_of, stage_of, tidy, year_of

BODIES = ("school", "employer")
TITLES = ("role", "degree")
SURE = 0.6  # An organisation or adviser that the tagger is less sure of gives no fact.
SURE_ALONE = 0.8  # The same, for an organisation with no post or degree beside it.
_CURRENT = {"now": True, "past": False, "untold": None}


class Candidate(NamedTuple):
    fact: StatedFact
    is_unit: bool = False
    """Its value is a lab or team, which gives way if the document names the organisation too."""


def assemble(mentions: Sequence[Mention]) -> Iterator[Candidate]:
    """The facts, each with the range of its mentions as its quote."""
    for mention in mentions:
        if mention.kind == "office" and mention.probability >= SURE:
            yield Candidate(_fact("worked_at", [mention], tidy(mention.text)))
        elif mention.probability < SURE or mention.text.islower():
            continue
        elif mention.kind == "adviser":
            yield Candidate(_advice(mention))
        elif mention.kind in BODIES or (mention.kind == "unit" and _stands_alone(mention)):
            titles = _linked(mention, TITLES)
            yield from (Candidate(_step(mention, title), mention.kind == "unit") for title in titles)
            if not titles and mention.probability >= SURE_ALONE:
                yield Candidate(_step(mention, None))


def _linked(mention: Mention, kinds: Sequence[str]) -> list[Mention]:
    return [other for other, odds in mention.links.items() if odds > 0 and other.kind in kinds]


def _best(core: Sequence[Mention], kinds: Sequence[str]) -> Mention | None:
    """The mention of these kinds that goes best with both ends of `core`, if any does. The weaker link counts most."""
    best, best_fit = None, 0.0
    for other, odds in core[0].links.items():
        if other.kind in kinds and (second := core[-1].links.get(other, UNLINKED)) > UNLINKED:
            fit = odds + second + 2 * min(odds, second)
            if fit > best_fit:
                best, best_fit = other, fit
    return best


def _stands_alone(unit: Mention) -> bool:
    """Whether a named lab or institute is all that is told of where a post was held."""
    wider = [other for other in _linked(unit, ("unit",)) if other.start > unit.start]
    return bool(_linked(unit, TITLES)) and not (wider or _linked(unit, BODIES) or is_generic(unit.text))


def _step(body: Mention, title: Mention | None) -> StatedFact:
    core = [body, title] if title else [body]
    if title.kind == "degree" if title else body.kind == "school":
        role = level_of(title.text) if title else level_by_name(body.text)
        return _fact("studied_at", core, role, _best(core, ("subject",)))
    return _fact("worked_at", core, job_of(tidy(title.text)) if title else None)


def _advice(adviser: Mention) -> StatedFact:
    title = _best([adviser], TITLES)
    if title is None:
        return _fact("advised_by", [adviser], None)
    stage = level_of(title.text) if title.kind == "degree" else stage_of(title.text)
    return _fact("advised_by", [adviser, title], stage)


def _fact(relation: Relation, core: list[Mention], role: str | None, subject: Mention | None = None) -> StatedFact:
    first, last = _best(core, ("start", "year")), _best(core, ("end", "year"))
    place = _best(core[:1], ("place",)) if relation != "advised_by" else None
    start = year_of(first.text) if first else None
    end = year_of(last.text, start) if last else None
    if start and end and end < start:
        start = end = first = last = None
    current = _CURRENT[core[-1].tense]
    parts = [part for part in (*core, subject, first, last, place) if part]
    return StatedFact(
        relation,
        tidy(core[0].text),
        min(part.start for part in parts),
        max(part.end for part in parts),
        role=role or None,
        subject=tidy(subject.text) if subject else None,
        start=start,
        end=end,
        current=False if end and current is None else current,
        place=tidy(place.text) if place else None,
    )
