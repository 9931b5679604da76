"""Reading the keyword index: which passages hold a phrase, and their BM25 just as SQLite's FTS5 works it out."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bioqa.store.postgres.postings import BLOCK, LENGTH, PLACE, POSITION_BITS, SLOT_BITS, stored_term
from bioqa.store.records import Phrase
from bioqa.store.sql.session import Session, bounded

Ids = NDArray[np.int64]

# FTS5's constants. The last is the weight of a phrase that half the passages hold, or more.
_K1, _B, _LEAST_IDF = 1.2, 0.75, 1e-6
# The postings of each phrase's terms, from the first blocks that hold all of them.
_PLACES = """
WITH wanted (phrase, term, size) AS (SELECT * FROM unnest(?::int[], ?::text[], ?::int[])),
whole AS (
    SELECT phrase, block, row_number() OVER (PARTITION BY phrase ORDER BY block) AS nth
    FROM wanted w, LATERAL (SELECT block FROM postings WHERE term = w.term OFFSET 0) p
    GROUP BY phrase, size, block HAVING count(*) = size)
SELECT term, block, (SELECT places FROM postings p WHERE p.term = needed.term AND p.block = needed.block)
FROM (SELECT DISTINCT term, block FROM wanted JOIN whole USING (phrase) WHERE nth <= ?) needed"""


class Lengths:
    """How many terms each passage of one version has."""

    def __init__(self, session: Session) -> None:
        rows = session.rows("SELECT block, lengths FROM blocks ORDER BY block")
        self._blocks = np.array([block for block, _ in rows], dtype=np.int64)
        self._lengths = np.frombuffer(b"".join(lengths for _, lengths in rows), dtype=LENGTH)
        self.total = int(self._lengths.sum(dtype=np.int64))

    def of(self, ids: Ids) -> NDArray[np.uint32]:
        return self._lengths.take(np.searchsorted(self._blocks, ids >> SLOT_BITS) * BLOCK + ids % BLOCK)


class Matches(NamedTuple):
    ids: Ids
    """The passages that hold a phrase, in order."""
    counts: Ids
    """How often each does."""


def find(session: Session, phrases: Iterable[Phrase], most_blocks: int | None = None) -> list[Matches]:
    """For one round trip. With `most_blocks`, a phrase is sought in that many of the blocks that may hold it."""
    stored = [list(map(stored_term, phrase)) for phrase in phrases]
    wanted = [(number, term, len(set(phrase))) for number, phrase in enumerate(stored) for term in set(phrase)]
    rows = session.rows(_PLACES, *map(list, zip(*wanted, strict=True)), bounded(most_blocks)) if wanted else []
    parts = defaultdict(list)
    for term, block, places in sorted(rows):
        parts[term].append(np.frombuffer(places, dtype=PLACE) + np.int64(block << SLOT_BITS + POSITION_BITS))
    places = {term: np.concatenate(each) for term, each in parts.items()}
    nowhere = np.empty(0, dtype=np.int64)
    return [_matches([places.get(term, nowhere) for term in phrase] or [nowhere]) for phrase in stored]


def _matches(places: Sequence[Ids]) -> Matches:
    """Given the places of each term of a phrase. The rarest proposes, and the others confirm."""
    rarest, *others = sorted(range(len(places)), key=lambda offset: len(places[offset]))
    starts = places[rarest] - rarest
    for offset in others:
        nearest = np.searchsorted(places[offset], starts + offset)
        starts = starts[places[offset].take(nearest, mode="clip") == starts + offset]
    return Matches(*_runs(starts >> POSITION_BITS))


def _runs(ordered: Ids) -> tuple[Ids, Ids]:
    """The distinct values, and how often each comes. NumPy's `unique` would sort them again."""
    firsts = np.flatnonzero(np.diff(ordered, prepend=-1))
    return ordered[firsts], np.diff(firsts, append=len(ordered))


def holding_any(matches: Iterable[Matches]) -> Ids:
    ids = np.concatenate([np.empty(0, dtype=np.int64), *(found.ids for found in matches)])
    return _runs(np.sort(ids, kind="stable"))[0]


def bm25(matches: Sequence[Matches], lengths: Lengths, passages: int) -> tuple[Ids, NDArray[np.float64]]:
    """Every passage that holds one of some phrases, and its score. The arithmetic is in FTS5's order, so ties agree."""
    ids = holding_any(matches)
    scores = np.zeros(len(ids))
    for found, counts in (one for one in matches if len(one.ids)):
        idf = math.log((passages - len(found) + 0.5) / (len(found) + 0.5))
        norms = _K1 * (1 - _B + _B * lengths.of(found) / (lengths.total / passages))
        scores[np.searchsorted(ids, found)] += (idf if idf > 0 else _LEAST_IDF) * (
            counts * (_K1 + 1) / (counts + norms)
        )
    return ids, scores
