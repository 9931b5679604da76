"""The SQLite file: its tables, its format version, and its failures as messages."""

import json
import os
import sqlite3
from pathlib import Path
from typing import Any

from bioqa.errors import BioQAError, IndexUnusableError

FORMAT_VERSION = 1
DATABASE = "bioqa.sqlite"

TABLES = """
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE files (source TEXT PRIMARY KEY, digest TEXT NOT NULL, warnings TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE documents (
    key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, source TEXT NOT NULL, digest TEXT NOT NULL,
    person TEXT, rank INTEGER, indexed_at TEXT NOT NULL, headline TEXT NOT NULL, warnings TEXT,
    clues TEXT NOT NULL, text TEXT NOT NULL);
CREATE INDEX documents_by_source ON documents (source, id, digest);
CREATE INDEX documents_by_person ON documents (person, rank);
CREATE INDEX documents_with_warnings ON documents (source, id, warnings) WHERE warnings IS NOT NULL;
CREATE TABLE vectors (key INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, vector BLOB NOT NULL);
CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, document INTEGER NOT NULL, vector INTEGER NOT NULL,
    start INTEGER NOT NULL, end INTEGER NOT NULL, section TEXT NOT NULL, page INTEGER, structured INTEGER NOT NULL,
    text TEXT NOT NULL, terms TEXT NOT NULL);
CREATE INDEX passages_by_document ON passages (document);
CREATE INDEX passages_by_vector ON passages (vector);
CREATE VIRTUAL TABLE keywords USING fts5 (
    terms, content=passages, content_rowid=id, tokenize="ascii tokenchars '+#'");
CREATE VIRTUAL TABLE keyword_counts USING fts5vocab (keywords, row);
CREATE TABLE people (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, aliases TEXT NOT NULL, documents TEXT NOT NULL, sort TEXT NOT NULL,
    headline TEXT NOT NULL, sources TEXT NOT NULL, words TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX people_by_name ON people (sort, id);
CREATE TABLE names (token TEXT NOT NULL, person TEXT NOT NULL, PRIMARY KEY (token, person)) WITHOUT ROWID;
CREATE INDEX names_by_person ON names (person);
CREATE TABLE redirects (former TEXT PRIMARY KEY, person TEXT NOT NULL) WITHOUT ROWID;
"""

# How long a statement waits for another process's lock.
_BUSY_SECONDS = 30
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_NO_ROOM_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
# Checking or rewriting every page of a smaller index is too quick to be worth skipping.
_SMALL_BYTES = 16 << 20


def connect(folder: Path, *, create: bool = False) -> sqlite3.Connection:
    """Open the database, and refuse a newer format before anything is written to it."""
    path = (folder / DATABASE).resolve()
    if create or os.access(folder, os.W_OK):
        mode = "mode=rwc" if create else "mode=rw"
    else:  # SQLite cannot make its shared-memory file here. Without a log, the database file is the whole index.
        mode = "mode=ro" if (folder / f"{DATABASE}-wal").exists() else "immutable=1"
    try:
        return _open(folder, f"{path.as_uri()}?{mode}", "NORMAL")
    except sqlite3.Error as error:
        if create or getattr(error, "sqlite_errorcode", 0) & 0xFF not in _NO_ROOM_CODES:
            raise
    return _open(folder, f"{path.as_uri()}?{mode}", "EXCLUSIVE")  # This needs no shared-memory file, so no free space.


def _open(folder: Path, uri: str, locking: str) -> sqlite3.Connection:
    connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=_BUSY_SECONDS)
    try:
        connection.execute(f"PRAGMA locking_mode={locking}")
        if (version := format_of(connection)) > FORMAT_VERSION:
            raise IndexUnusableError(
                f"The index in {folder} has format {version}, and this release of bioqa reads up to {FORMAT_VERSION}. "
                "Upgrade bioqa, or name another folder with --index."
            )
        connection.execute("SELECT 1 FROM sqlite_master LIMIT 1")  # Makes SQLite read the tables' definitions.
    except UnicodeDecodeError:  # Python fails on the message that quotes a garbled definition.
        connection.close()
        raise damage("its tables cannot be read") from None
    except BaseException:
        connection.close()
        raise
    return connection


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def is_small(connection: sqlite3.Connection) -> bool:
    pages, size = (connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "page_size"))
    return bool(pages * size < _SMALL_BYTES)


def damage(what: str) -> sqlite3.Error:
    """For damage that SQLite itself does not see."""
    return sqlite3.OperationalError(what)


def decode(stored: str) -> Any:
    try:
        return json.loads(stored)
    except (ValueError, TypeError):
        raise damage("a stored value is garbled") from None


def read_meta(connection: sqlite3.Connection) -> dict[str, Any]:
    return {key: decode(value) for key, value in connection.execute("SELECT key, value FROM meta")}


def is_damage(error: sqlite3.Error) -> bool:
    """Whether the file is at fault, rather than the disk, a lock or a permission. No code means undecodable text."""
    code = getattr(error, "sqlite_errorcode", None)
    return isinstance(error, sqlite3.OperationalError) if code is None else code & 0xFF in _DAMAGE_CODES


def explain(error: sqlite3.Error, folder: Path) -> BioQAError:
    if is_damage(error):
        return IndexUnusableError(f"The index in {folder} is damaged ({error}). Run `bioqa index` to repair it.")
    return BioQAError(
        f"The index in {folder} could not be read or written: {error}. Check the disk's free space and the "
        "folder's permissions. What was indexed before is unchanged."
    )
