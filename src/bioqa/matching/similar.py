"""People like one person. It needs no model, so a profile page opens at once."""

import numpy as np

from bioqa.matching.scoring import Target
from bioqa.matching.sections import sections_of
from bioqa.matching.shortlist import shortlist
from bioqa.schema import Matches, Person
from bioqa.store import Snapshot


def similar_people(index: Snapshot, person: Person, top: int) -> Matches:
    sections = sections_of(index, [person.id]).get(person.id)
    if not sections:
        return Matches(people=[], note="This bio has no text to compare.")
    target = Target(np.stack([section.estimate() for section in sections]), [len(section.text) for section in sections])
    ranked = shortlist(index, target, top, {person.id})
    if not ranked:
        return Matches(people=[], note="There is no other bio to compare.")
    is_close = any(candidate.is_related for candidate in ranked)
    note = "" if is_close else "No other bio is much like this one. These are only the nearest."
    return Matches(people=[candidate.matched() for candidate in ranked], note=note)
