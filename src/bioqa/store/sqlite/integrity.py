"""Checking a whole index. SQLite vouches for the structure of its pages, but not for the bytes inside a value."""

import sqlite3
from contextlib import closing

import numpy as np

from bioqa.store.sqlite.database import damage, format_of, is_unexplained
from bioqa.store.sqlite.migrations import empty_index
from bioqa.store.sqlite.session import SqliteSession
from bioqa.store.sqlite.vectors import ROWS_AT_ONCE, unpack

# Half precision keeps a unit vector's length far closer to 1 than this.
_LENGTH_TOLERANCE = 0.01
_JSON_COLUMNS = (
    "SELECT warnings FROM files",
    "SELECT clues, coalesce(warnings, '[]') FROM documents",
    "SELECT aliases, documents, sources FROM people",
)


def check(connection: sqlite3.Connection) -> None:
    """Raises a `sqlite3.Error` that counts as damage, if there is any."""
    with closing(empty_index(format_of(connection))) as sound:
        try:
            _check(connection, sound)
        except sqlite3.Error as error:
            if not is_unexplained(error):
                raise
            _check(sound, sound)  # If a sound index fails alike, this one is not at fault.
            raise damage(str(error)) from error


def _check(connection: sqlite3.Connection, sound: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise damage("its pages do not agree")
    if not format_of(connection):
        return
    _check_tables(connection, sound)
    connection.execute("INSERT INTO keywords (keywords, rank) VALUES ('integrity-check', 1)")
    session = SqliteSession(connection)
    session.read_meta()
    for sql in _JSON_COLUMNS:
        for row in connection.execute(sql):
            for value in row:
                session.decode(value)
    connection.execute("SELECT name, headline FROM people").fetchall()  # Fetching fails on text that is not UTF-8.
    _check_quotes(connection)
    _check_vectors(connection)
    if format_of(connection) > 1:
        _check_facts(connection)


def _check_tables(connection: sqlite3.Connection, sound: sqlite3.Connection) -> None:
    for (table,) in sound.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        found, wanted = (one.execute(f"PRAGMA table_info({table})").fetchall() for one in (connection, sound))
        if [column[1] for column in found] != [column[1] for column in wanted]:
            raise damage(f"its table {table} has lost a column")


def _check_facts(connection: sqlite3.Connection) -> None:
    for links, _ in connection.execute("SELECT links, photo FROM documents UNION ALL SELECT links, photo FROM people"):
        SqliteSession(connection).decode(links)
    for key, text in connection.execute("SELECT key, text FROM documents"):
        facts = connection.execute("SELECT start, end, quote, * FROM facts WHERE document = ?", (key,))
        if any(text[start:end] != quote for start, end, quote, *_ in facts):
            raise damage("a fact's quote differs from its document")


def _check_quotes(connection: sqlite3.Connection) -> None:
    for key, text in connection.execute("SELECT key, text FROM documents"):
        passages = connection.execute("SELECT start, end, text, section FROM passages WHERE document = ?", (key,))
        if any(text[start:end] != quote for start, end, quote, _ in passages):
            raise damage("a passage differs from its document")


def _check_vectors(connection: sqlite3.Connection) -> None:
    """One embedder's at a time have one size, but a build that was cut short may have left another's."""
    rows = connection.execute("SELECT vector FROM vectors")
    while batch := rows.fetchmany(ROWS_AT_ONCE):
        for size in {len(blob) for (blob,) in batch}:
            with np.errstate(all="ignore"):
                lengths = np.linalg.norm(unpack([blob for (blob,) in batch if len(blob) == size]), axis=1)
            if not np.all((abs(lengths - 1) < _LENGTH_TOLERANCE) | (lengths == 0)):
                raise damage("a vector is garbled")
