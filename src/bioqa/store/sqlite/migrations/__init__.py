"""The index's formats. `NNNN_*.sql` turns format N - 1 into format N, and a new index is made by all of them in turn.

A released migration is never edited.
"""

import sqlite3
from pathlib import Path

from bioqa.store.records import FactFinder
from bioqa.store.sql.documents import every_document, replace_facts
from bioqa.store.sqlite.database import FORMAT_VERSION, format_of
from bioqa.store.sqlite.session import SqliteSession


def migrate(connection: sqlite3.Connection, finder: FactFinder) -> None:
    """Bring an index to today's format in one transaction, so that it is whole in the old format or in the new."""
    if format_of(connection) == FORMAT_VERSION:
        return
    session = SqliteSession(connection)
    with session.transaction():
        _apply(connection, FORMAT_VERSION)
        stamps = session.read_meta().get("stamps")
        if stamps is not None and "extractor" not in stamps:
            replace_facts(session, finder.find(every_document(session)))
            session.write_meta(stamps=stamps | {"extractor": finder.stamp})


def empty_index(format_version: int) -> sqlite3.Connection:
    """A sound index of that format, in memory."""
    connection = sqlite3.connect(":memory:", isolation_level=None)
    _apply(connection, format_version)
    return connection


def _apply(connection: sqlite3.Connection, last: int) -> None:
    for number in range(format_of(connection) + 1, last + 1):
        (script,) = Path(__file__).parent.glob(f"{number:04}_*.sql")
        for statement in script.read_text(encoding="utf-8").split(";\n"):  # `executescript` would commit.
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version={number}")
