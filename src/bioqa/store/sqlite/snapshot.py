"""Searching one version of the embedded index: FTS5 for keywords, and FAISS for vectors."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from bioqa.store.records import Phrase
from bioqa.store.sql.session import Row, bounded
from bioqa.store.sql.snapshot import SqlSnapshot
from bioqa.store.sql.tables import COLUMNS, Export
from bioqa.store.sqlite.session import SqliteSession
from bioqa.store.sqlite.vectors import VectorIndex, unpack

# Ties are common, and fall by document: passage ids depend on the order of edits. Only the best rows are joined.
_BEST_MATCHES = """
WITH scored AS MATERIALIZED (SELECT rowid AS id, bm25(keywords) AS score FROM keywords WHERE keywords MATCH ?1)
SELECT p.id FROM scored CROSS JOIN passages p ON p.id = scored.id CROSS JOIN documents d ON d.key = p.document
WHERE score <= (SELECT max(score) FROM (SELECT score FROM scored ORDER BY score LIMIT ?2))
ORDER BY score, d.id, p.start LIMIT ?2"""


def _any_of(phrases: Iterable[Phrase]) -> str:
    """An FTS5 query in which every term is a quoted string, so that no text is read as syntax."""
    return " OR ".join('"' + " ".join(phrase).replace('"', '""') + '"' for phrase in phrases if phrase)


class SqliteSnapshot(SqlSnapshot):
    _session: SqliteSession

    def vectors(self, ids: Sequence[int]) -> NDArray[np.float32]:
        return unpack(self._stored_vectors(ids))

    def nearest(self, query: NDArray[np.float32], limit: int) -> list[int]:
        return self._derived.once(VectorIndex, lambda: VectorIndex(self._session.connection)).search(query, limit)

    def best_keyword_matches(self, phrases: Iterable[Phrase], limit: int) -> list[int]:
        query = _any_of(phrases)
        return self._session.column(_BEST_MATCHES, query, bounded(limit)) if query else []

    def containing(self, *groups: Sequence[Phrase], limit: int | None = None) -> list[int]:
        queries = [_any_of(group) for group in groups]
        return self._matching(" AND ".join(f"({query})" for query in queries), limit) if all(queries) else []

    def containing_each(self, groups: Sequence[Sequence[Phrase]], limit: int) -> list[list[int]]:
        return [self.containing(group, limit=limit) for group in groups]

    def with_initials(self, spellings: Sequence[str], limit: int) -> list[list[int]]:
        queries = (" + ".join(f"{_any_of([[letter]])}*" for letter in letters) for letters in spellings)
        return [self._matching(query, limit) for query in queries]

    def people_with(self, *groups: Sequence[Phrase]) -> list[str]:
        if not groups or not all(queries := [_any_of(group) for group in groups]):
            return []
        one = """SELECT DISTINCT d.person FROM keywords JOIN passages p ON p.id = keywords.rowid
                 JOIN documents d ON d.key = p.document WHERE keywords MATCH ?"""
        return sorted(self._session.column(" INTERSECT ".join([one] * len(queries)), *queries))

    def export(self) -> Export:
        """It is read as it is used, so the snapshot must stay open."""
        execute = self._session.connection.execute

        def vectors() -> Iterator[Row]:
            used = "SELECT key, hash, vector FROM vectors WHERE key IN (SELECT vector FROM passages)"
            yield from ((key, digest, unpack([vector])[0]) for key, digest, vector in execute(used))

        meta = {key: value for key, value in self._meta.items() if key != "residue"}
        return Export(meta, lambda table: execute(f"SELECT {COLUMNS[table]} FROM {table}"), vectors())

    def _matching(self, query: str, limit: int | None) -> list[int]:
        sql = "SELECT rowid FROM keywords WHERE keywords MATCH ? LIMIT ?"
        return self._session.column(sql, query, bounded(limit)) if query else []

    def _count(self, terms: list[str]) -> dict[str, int]:
        return {
            term: self._session.number("SELECT sum(doc) FROM keyword_counts WHERE term = ?", term) for term in terms
        }

    def _find_stated(self, phrases: list[tuple[str, ...]]) -> Iterable[tuple[str, ...]]:
        return [phrase for phrase in phrases if self.containing([phrase], limit=1)]
