"""The shared SQL, as PostgreSQL takes it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any

import psycopg
from pgvector import HalfVector
from pgvector.psycopg.halfvec import HalfVectorBinaryDumper
from psycopg.abc import Buffer
from psycopg.adapt import AdaptersMap, Dumper, Loader
from psycopg.pq import Format

from bioqa.errors import IndexUnusableError
from bioqa.store.sql.session import Row, Session, Statement
from bioqa.store.sql.tables import COLUMNS

# The tables have a schema of their own, since another program's may be called `people` too.
SCHEMA = "bioqa"
# Its argument says whether this is for one transaction only. Compiling a query costs more than any here gains.
# A parallel DISTINCT that outgrows its memory runs for many minutes, where one process takes a second.
ENTER_SCHEMA = f"""
SELECT set_config('jit', 'off', {{0}}), set_config('max_parallel_workers_per_gather', '0', {{0}}),
set_config('search_path', concat_ws(', ', '{SCHEMA}',
    (SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'vector')), {{0}})"""
_ESCAPED = re.compile("\1([\1\2])")


class _TextDumper(Dumper):
    """PostgreSQL's text cannot hold U+0000. It and U+0001 are stored as two characters each, in the same order."""

    def dump(self, text: str) -> bytes:
        return text.replace("\1", "\1\2").replace("\0", "\1\1").encode()


class _TextLoader(Loader):
    format = Format.BINARY

    def load(self, data: Buffer) -> str:
        text = str(data, "utf-8")
        return _ESCAPED.sub(lambda pair: chr(ord(pair[1]) - 1), text) if "\1" in text else text


ADAPTERS = AdaptersMap(psycopg.adapters)
ADAPTERS.register_dumper(str, _TextDumper)
ADAPTERS.register_loader("text", _TextLoader)
ADAPTERS.register_dumper(HalfVector, HalfVectorBinaryDumper)


def _translated(sql: str) -> str:
    return sql.replace("IN (?)", "= ANY(?)").replace("?", "%s")


class PostgresSession(Session):
    by_name = "left(o.sort, 200), o.sort, o.id"  # Only the first part is indexed.
    unindexed = ""

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self.connection = connection

    def _send(self, sql: str, arguments: Sequence[object]) -> psycopg.Cursor[Any]:
        return self.connection.execute(_translated(sql), arguments, binary=True)

    def rows(self, sql: str, *arguments: object) -> list[Any]:
        return self._send(sql, arguments).fetchall()

    def run(self, sql: str, *arguments: object) -> None:
        self._send(sql, arguments)

    def rows_each(self, statements: Sequence[Statement]) -> list[list[Any]]:
        if not statements:
            return []
        with self.connection.pipeline():
            cursors = [self._send(sql, arguments) for sql, arguments in statements]
        return [cursor.fetchall() for cursor in cursors]

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self.connection.cursor().executemany(_translated(sql), rows)

    def script(self, sql: str) -> list[Any]:
        """Several statements without arguments, for one round trip. Returns the last one's rows."""
        cursor = self.connection.execute(sql)
        while cursor.nextset():
            pass
        return cursor.fetchall() if cursor.description else []

    def insert(self, table: str, rows: Iterable[Row]) -> None:
        self.copy(f"{table} ({COLUMNS[table]})", rows)

    def copy(self, target: str, rows: Iterable[Row], binary_types: Sequence[str] = ()) -> None:
        form = "binary" if binary_types else "text"
        with self.connection.cursor().copy(f"COPY {target} FROM STDIN (FORMAT {form})") as copy:
            if binary_types:
                copy.set_types(binary_types)
            for row in rows:
                copy.write_row(row)

    def transaction(self) -> AbstractContextManager[object]:
        return self.connection.transaction()

    def enter_schema(self) -> None:
        self.run(ENTER_SCHEMA.format("false"))

    def damage(self, what: str) -> Exception:
        return IndexUnusableError(
            f"The index in the database is damaged ({what}). Run `DROP SCHEMA {SCHEMA} CASCADE` there, and then "
            "`bioqa index`."
        )
