"""How well a section fits a text, and a person's score from their best sections.

Nothing here looks at anyone else, so a person's scores for different texts can be compared.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bioqa.matching.sections import Section, pooled
from bioqa.models.runtime import Floats
from bioqa.schema import MatchedPerson
from bioqa.store import StoredPassage

# One close section may be chance; averaging many would punish a person for their other interests.
SECTIONS_COUNTED = 3
# A second or third section that is weak or absent counts as this share of the first. So a short bio ties with the
# same bio plus unrelated text, and only more work on the subject raises a score.
_LEAST_SHARE = 2 / 3
# One sharp line in a mixed section counts at this much under its own cosine: the best of several passages is flattered.
_PASSAGE_HANDICAP = 0.1
# The most that a long text's closest part can weigh against the text as a whole.
_MOST_FOR_A_PART = 0.5
# Under this cosine, the default embedder's texts seldom share a subject. Other embedders have other scales.
RELATED = 0.3


class Target:
    """What people are matched against: the parts of a text or a bio, as unit vectors."""

    def __init__(self, parts: Floats, lengths: Sequence[int]) -> None:
        self.parts, self.whole = parts, pooled(parts, lengths)
        # In a long text, a subject that fills one part would drown in the mean.
        self._for_a_part = min(_MOST_FOR_A_PART, 1 - max(lengths) / sum(lengths))

    def closeness(self, vectors: Floats) -> Floats:
        """For each row. Where the target has one part, this is the cosine."""
        closest: Floats = (vectors @ self.parts.T).max(axis=1)
        return (1 - self._for_a_part) * (vectors @ self.whole) + self._for_a_part * closest


@dataclass(frozen=True)
class Fit:
    section: Section
    closeness: float
    passage: StoredPassage
    """The one that shows it best."""


def best_fits(target: Target, sections: Sequence[Section], vectors: Sequence[Floats]) -> list[Fit]:
    """One person's sections, closest first. `vectors` holds one for each as a whole."""
    fits = []
    for section, whole in zip(sections, target.closeness(np.stack(vectors)), strict=True):
        each = target.closeness(section.vectors)
        closeness = max(float(whole), float(each.max()) - _PASSAGE_HANDICAP)
        fits.append(Fit(section, closeness, section.passages[int(each.argmax())]))
    return sorted(fits, key=lambda fit: -fit.closeness)


def score(fits: Sequence[Fit]) -> float:
    least = _least(fits)
    counted = [max(fit.closeness, least) for fit in fits[:SECTIONS_COUNTED]]
    return (sum(counted) + least * (SECTIONS_COUNTED - len(counted))) / SECTIONS_COUNTED


def matched(fits: Sequence[Fit]) -> MatchedPerson:
    """The person, with a passage from each section that raised their score."""
    least, best = _least(fits), fits[0].passage
    citations = [fit.passage.citation() for fit in fits[:SECTIONS_COUNTED] if fit.closeness >= least]
    return MatchedPerson(id=best.person_id, name=best.person, score=round(score(fits), 6), citations=citations)


def _least(fits: Sequence[Fit]) -> float:
    return min(fits[0].closeness, fits[0].closeness * _LEAST_SHARE)
