"""A bio as sections: the passages under one heading, such as a paper's title and abstract, taken together."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from bioqa.models.runtime import Floats
from bioqa.store import Snapshot, StoredPassage

# A title and a long abstract fit in the first. A longer run is about several things, and is cut to about the second.
WHOLE_WORDS, _PART_WORDS = 350, 180


@dataclass(frozen=True)
class Section:
    passages: Sequence[StoredPassage]
    vectors: Floats
    """One row a passage."""

    @property
    def text(self) -> str:
        return " ".join([self.passages[0].searched_text, *(passage.text for passage in self.passages[1:])])

    def estimate(self) -> Floats:
        """What the embedder would make of the whole, as far as the stored vectors tell."""
        return pooled(self.vectors, [len(passage.text) for passage in self.passages])


def pooled(vectors: Floats, lengths: Sequence[int]) -> Floats:
    """One unit vector for the parts of a text, each weighted by its length."""
    total: Floats = np.asarray(lengths, dtype=np.float32) @ vectors
    return total / max(float(np.linalg.norm(total)), 1e-12)


def sections_of(index: Snapshot, person_ids: Sequence[str]) -> dict[str, list[Section]]:
    """By person, in reading order. What a bio repeats is there once, and a bio without passages is absent."""
    passages = index.passages_of(person_ids)
    vectors = index.vectors([passage.id for passage in passages])
    found: dict[str, dict[str, Section]] = {}
    for rows in _parts(passages):
        section = Section(passages[rows], vectors[rows])
        found.setdefault(section.passages[0].person_id, {}).setdefault(section.text, section)
    return {person_id: list(sections.values()) for person_id, sections in found.items()}


def _parts(passages: Sequence[StoredPassage]) -> Iterator[slice]:
    start = 0
    for _, run in groupby(passages, lambda passage: (passage.document_id, passage.section, passage.structured)):
        sizes = [passage.terms.count(" ") + 1 for passage in run]
        count = 1 if sum(sizes) <= WHOLE_WORDS else math.ceil(sum(sizes) / _PART_WORDS)
        step, end = math.ceil(len(sizes) / count), start + len(sizes)
        yield from (slice(first, min(first + step, end)) for first in range(start, end, step))
        start = end
