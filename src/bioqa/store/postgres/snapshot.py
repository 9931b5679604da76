"""Searching one version of the index in PostgreSQL."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bioqa.store.postgres import keywords, vectors
from bioqa.store.postgres.postings import BLOCK, stored_term
from bioqa.store.postgres.sketches import Sketches, likely_nearest
from bioqa.store.records import Phrase
from bioqa.store.sql.session import Session, bounded
from bioqa.store.sql.snapshot import SqlSnapshot
from bioqa.store.sql.versions import Derived

# Scanning so many vectors takes a small part of an answer's time. In a larger index, sketches choose which to score:
# so many, and so many more for each that is wanted. Looking one up costs as much as scanning several.
_MOST_SCANNED = 100_000
_LIKELY, _LIKELY_EACH, _LOOKUP_COST = 2000, 5, 10
# A phrase of common words is nearly always in its first blocks, and reading all of them would take long.
_BLOCKS_TRIED_FIRST = 4
_PASSAGES = "passages p JOIN documents d ON d.key = p.document"
_OF_THEIR_OWNERS = f"""
SELECT p.id, d.person FROM {_PASSAGES} WHERE d.person IN (SELECT d.person FROM {_PASSAGES} WHERE p.id IN (?))"""
_WITH_INITIALS = f"""
SELECT block * {BLOCK}::bigint + slot - 1
FROM blocks, unnest(string_to_array(initials, ' ')) WITH ORDINALITY AS passage (letters, slot)
WHERE strpos(initials, ?) > 0 AND strpos(letters, ?) > 0 ORDER BY block, slot LIMIT ?"""


class PostgresSnapshot(SqlSnapshot):
    def __init__(self, session: Session, meta: Mapping[str, Any], derived: Derived, sketches: Sketches) -> None:
        super().__init__(session, meta, derived)
        self._sketches = sketches

    def vectors(self, ids: Sequence[int]) -> NDArray[np.float32]:
        return vectors.unpack(self._stored_vectors(ids))

    def nearest(self, query: NDArray[np.float32], limit: int) -> list[int]:
        likely, count = None, _LIKELY + _LIKELY_EACH * limit
        if self.status.passages > max(_MOST_SCANNED, _LOOKUP_COST * count):
            sketches = self._derived.once(Sketches, lambda: self._sketches.read(self._session))
            likely = likely_nearest(sketches, query, count)
        return vectors.nearest(self._session, query, limit, likely, untidy=self._meta["untidy"])

    def best_keyword_matches(self, phrases: Iterable[Phrase], limit: int) -> list[int]:
        lengths = self._derived.once(keywords.Lengths, lambda: keywords.Lengths(self._session))
        ids, scores = keywords.bm25(keywords.find(self._session, phrases), lengths, self.status.passages)
        if not (count := min(limit, len(ids))):
            return []
        best = scores >= np.partition(scores, -count)[-count]
        score = dict(zip(ids[best].tolist(), scores[best].tolist(), strict=True))
        in_order = self._session.column(
            f"SELECT p.id FROM {_PASSAGES} WHERE p.id IN (?) ORDER BY d.id, p.start", [*score]
        )
        return sorted(in_order, key=lambda passage_id: -score[passage_id])[:count]

    def containing(self, *groups: Sequence[Phrase], limit: int | None = None) -> list[int]:
        if not groups:
            return []
        common = functools.reduce(functools.partial(np.intersect1d, assume_unique=True), self._holding(groups))
        return list(common[:limit].tolist())

    def containing_each(self, groups: Sequence[Sequence[Phrase]], limit: int) -> list[list[int]]:
        return [ids[:limit].tolist() for ids in self._holding(groups)]

    def with_initials(self, spellings: Sequence[str], limit: int) -> list[list[int]]:
        statements = [(_WITH_INITIALS, (letters, letters, bounded(limit) if letters else 0)) for letters in spellings]
        return [[passage_id for (passage_id,) in rows] for rows in self._session.rows_each(statements)]

    def people_with(self, *groups: Sequence[Phrase]) -> list[str]:
        """Only the owners of the rarest group's passages are looked up."""
        holding = sorted(self._holding(groups), key=len)
        if not holding or not len(holding[0]):
            return []
        owners = dict(self._session.rows(_OF_THEIR_OWNERS, holding[0].tolist()))
        theirs = np.array(list(owners), dtype=np.int64)
        return sorted(
            set.intersection(*({owners[id] for id in theirs[np.isin(theirs, ids)].tolist()} for ids in holding))
        )

    def _holding(self, groups: Sequence[Sequence[Phrase]]) -> list[keywords.Ids]:
        """For each group, the passages that hold one of its phrases."""
        found = iter(keywords.find(self._session, [phrase for group in groups for phrase in group]))
        return [keywords.holding_any(islice(found, len(group))) for group in groups]

    def _count(self, terms: list[str]) -> dict[str, int]:
        asked = {stored_term(term): term for term in terms}
        sql = "SELECT term, sum(passages) FROM postings WHERE term IN (?) GROUP BY term"
        return {asked[term]: count for term, count in self._session.rows(sql, list(asked))}

    def _find_stated(self, phrases: list[tuple[str, ...]]) -> Iterable[tuple[str, ...]]:
        doubted = phrases
        for most_blocks in (_BLOCKS_TRIED_FIRST, None):
            found = keywords.find(self._session, doubted, most_blocks)
            doubted = [phrase for phrase, matches in zip(doubted, found, strict=True) if not len(matches.ids)]
        return set(phrases).difference(doubted)
