"""Changing the embedded index, and leaving no trace of deleted text in its files."""

import sqlite3
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from bioqa.store.records import Change, FactFinder
from bioqa.store.sql.writer import SqlWriter
from bioqa.store.sqlite.database import is_damage, is_small
from bioqa.store.sqlite.migrations import migrate
from bioqa.store.sqlite.session import SqliteSession
from bioqa.store.sqlite.vectors import pack, unpack

# An open read blocks emptying the log. Questions are short, so a few tries succeed; if not, the next sync does it.
_PURGE_TRIES, _PURGE_WAIT_MS = 10, 500


class SqliteWriter(SqlWriter):
    def __init__(self, connection: sqlite3.Connection, finder: FactFinder) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "secure_delete=ON", "cache_size=-65536"):
            connection.execute(f"PRAGMA {pragma}")
        migrate(connection, finder)
        super().__init__(SqliteSession(connection))
        self._connection = connection

    def vector(self, vector_hash: bytes) -> NDArray[np.float32] | None:
        found = self._session.column("SELECT vector FROM vectors WHERE hash = ?", vector_hash)
        return unpack(found).ravel() if found else None

    def save_vectors(self, hashes: Sequence[bytes], vectors: NDArray[np.float32]) -> None:
        with self._session.transaction():
            rows = zip(hashes, map(pack, vectors), strict=True)
            replacing = "ON CONFLICT (hash) DO UPDATE SET vector = excluded.vector"
            self._session.run_many(f"INSERT OR IGNORE INTO vectors (hash, vector) VALUES (?, ?) {replacing}", rows)
            self._set(untidy=True)

    def tidy(self) -> str | None:
        try:
            if not self._meta.get("untidy"):
                self._empty_log(tries=1, wait_ms=0)  # A killed build may have left text there that it never published.
                return None
            self._drop_unused()
            if not self._empty_log(_PURGE_TRIES, _PURGE_WAIT_MS):
                return "another process is holding the index open"
            self._set(untidy=False)
        except sqlite3.Error as error:
            if is_damage(error):
                raise
            return f"there is no room to rewrite the index ({error})"
        return None

    def _drop_unused(self) -> None:
        with self._session.transaction():
            unused = "SELECT key FROM vectors INDEXED BY sqlite_autoindex_vectors_1 EXCEPT SELECT vector FROM passages"
            self._session.run(f"DELETE FROM vectors WHERE key IN ({unused})")
        if self._meta.get("residue"):
            # `secure_delete` blanks a row where it stands, but not the copies left in pages that it was moved out of.
            self._session.run("VACUUM")
            self._set(residue=False)

    def _empty_log(self, tries: int, wait_ms: int) -> bool:
        self._session.run(f"PRAGMA busy_timeout={wait_ms}")
        return any(not self._session.number("PRAGMA wal_checkpoint(TRUNCATE)") for _ in range(tries))

    def _vector_keys(self, hashes: list[bytes]) -> Mapping[bytes, int]:
        sql = "SELECT hash, key FROM vectors WHERE hash = ?"  # One by one, since a JSON list cannot hold bytes.
        return dict(row for vector_hash in hashes for row in self._session.rows(sql, vector_hash))

    def _forget_terms(self, document_keys: list[int]) -> None:
        forget = "INSERT INTO keywords (keywords, rowid, terms) SELECT 'delete', id, terms FROM passages"
        self._session.run(f"{forget} WHERE document IN (?)", document_keys)

    def _finish(self, change: Change, first_passage: int, *, deleted: bool) -> None:
        run = self._session.run
        run("INSERT INTO keywords (rowid, terms) SELECT id, terms FROM passages WHERE id >= ?", first_passage)
        if not deleted:
            return
        run("INSERT INTO keywords (keywords) VALUES ('optimize')")  # Or deleted terms stay in the file.
        if change.removed_documents or is_small(self._connection) or len(change.documents) >= self.counts[0]:
            self._set(residue=True)  # Only a small edit of a large index is not worth rewriting the file for.
