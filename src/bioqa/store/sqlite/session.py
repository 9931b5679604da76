"""The shared SQL, as SQLite takes it."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from bioqa.store.sql.session import Row, Session, Statement
from bioqa.store.sql.tables import COLUMNS
from bioqa.store.sqlite.database import damage


def _as_json(members: list[Any]) -> tuple[str, str]:
    """How to read each member back, and the list. An older SQLite ends a JSON string at U+0000, so that is escaped."""
    if "\\u0000" not in (plain := json.dumps(members)):
        return "value", plain
    escaped = [text and text.replace("\1", "\1\2").replace("\0", "\1\3") for text in members]
    return "replace(replace(value, char(1, 3), char(0)), char(1, 2), char(1))", json.dumps(escaped)


class SqliteSession(Session):
    by_name = "o.sort, o.id"
    unindexed = "+"

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def rows(self, sql: str, *arguments: object) -> list[Any]:
        values = []
        for value in arguments:
            if isinstance(value, list):
                members, value = _as_json(value)
                sql = sql.replace("IN (?)", f"IN (SELECT {members} FROM json_each(?))", 1)
            values.append(value)
        return self.connection.execute(sql, values).fetchall()

    def rows_each(self, statements: Sequence[Statement]) -> list[list[Any]]:
        return [self.rows(sql, *arguments) for sql, arguments in statements]

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self.connection.executemany(sql, rows)

    def insert(self, table: str, rows: Iterable[Row]) -> None:
        places = ", ".join("?" for _ in COLUMNS[table].split(","))
        self.run_many(f"INSERT INTO {table} ({COLUMNS[table]}) VALUES ({places})", rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.run("BEGIN IMMEDIATE")
        with self.connection:
            yield

    def damage(self, what: str) -> Exception:
        return damage(what)
