"""People like one person. It needs no model, so a profile page opens at once."""

from collections.abc import Sequence

import numpy as np

from bioqa.matching.scoring import Target
from bioqa.matching.sections import Section, pooled, sections_of
from bioqa.matching.shortlist import shortlist
from bioqa.models.runtime import Floats
from bioqa.schema import Matches, Person
from bioqa.store import Snapshot

# What a few bios share is likelier to be a subject than a manner, so their mean counts as if among this many more.
_UNSEEN_BIOS = 4


def similar_people(index: Snapshot, person: Person, top: int) -> Matches:
    sections = sections_of(index, [person.id]).get(person.id)
    if not sections:
        return Matches(people=[], note="This bio has no text to compare.")
    target = Target(*_estimates(sections))
    near = shortlist(index, target, top, {person.id})
    if not near:
        return Matches(people=[], note="There is no other bio to compare.")
    bios = [pooled(*_estimates([fit.section for fit in candidate.fits])) for candidate in near]
    ranked = sorted(zip(_likeness(target.whole, bios), near, strict=True), key=lambda pair: -pair[0])[:top]
    is_close = any(candidate.is_related for _, candidate in ranked)
    note = "" if is_close else "No other bio is much like this one. These are only the nearest."
    people = [candidate.matched().model_copy(update={"score": round(score, 6)}) for score, candidate in ranked]
    return Matches(people=people, note=note)


def _estimates(sections: Sequence[Section]) -> tuple[Floats, list[int]]:
    return np.stack([section.estimate() for section in sections]), [len(section.text) for section in sections]


def _likeness(own: Floats, others: Sequence[Floats]) -> list[float]:
    """How far each cosine is above their mean.

    What all these bios share is taken away first, or the most ordinary of them would be like everyone's.
    """
    bios = np.stack([own, *others])
    bios -= bios.sum(axis=0) / (len(bios) + _UNSEEN_BIOS)
    bios /= np.linalg.norm(bios, axis=1, keepdims=True)
    cosines = bios[1:] @ bios[0]
    return [float(cosine) for cosine in cosines - cosines.mean()]
