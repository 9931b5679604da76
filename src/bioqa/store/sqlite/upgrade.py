"""Opening an index of an older format: migrated where it lies, or as a copy in memory where it cannot be written."""

import os
import sqlite3
import threading
import uuid
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from bioqa.locking import exclusively
from bioqa.store.records import FactFinder
from bioqa.store.sqlite.database import DATABASE, FORMAT_VERSION, connect, format_of, is_damage
from bioqa.store.sqlite.migrations import migrate
from bioqa.store.sqlite.session import SqliteSession

BUILD_LOCK = "build.lock"
# Apart from the build's lock, so that a question waits for a migration but not for the build that follows it.
_MIGRATION_LOCK = "migration.lock"


def is_old(connection: sqlite3.Connection) -> bool:
    return 0 < format_of(connection) < FORMAT_VERSION


class Upgrader:
    def __init__(self, folder: Path, finder: Callable[[], FactFinder]) -> None:
        self._folder, self._finder = folder, finder
        self._lock = threading.Lock()
        self._copy: tuple[object, str, sqlite3.Connection] | None = None
        """The version copied, the copy's address, and the connection that keeps it alive."""

    def connect(self) -> sqlite3.Connection:
        """A connection to the index in today's format."""
        if not is_old(connection := connect(self._folder)):
            return connection
        with closing(connection):
            version = SqliteSession(connection).read_meta().get("version")
        with self._lock:
            if self._copy is None or self._copy[0] != version:
                if self.migrate_in_place():
                    return connect(self._folder)
                self._copy = version, *self._copy_to_memory()
            return sqlite3.connect(self._copy[1], uri=True, isolation_level=None)

    def migrate_in_place(self) -> bool:
        """False if the folder or the disk does not allow it. The index is then as it was."""
        if not all(os.access(path, os.W_OK) for path in (self._folder, self._folder / DATABASE)):
            return False
        try:
            if self._is_old():
                with exclusively(self._folder / _MIGRATION_LOCK, lambda: None):
                    self._migrate()
        except OSError:
            return False
        except sqlite3.Error as error:
            if is_damage(error):
                raise
            return False
        return True

    def release(self) -> None:
        with self._lock:
            self._copy = None

    def _is_old(self) -> bool:
        with closing(connect(self._folder)) as connection:
            return is_old(connection)

    def _migrate(self) -> None:
        if not self._is_old():  # Another process was first.
            return
        # An older release may be building, and would go on to write in the old format.
        with exclusively(self._folder / BUILD_LOCK, lambda: None), closing(connect(self._folder)) as connection:
            connection.execute("PRAGMA secure_delete=ON")
            migrate(connection, self._finder())

    def _copy_to_memory(self) -> tuple[str, sqlite3.Connection]:
        address = f"file:bioqa-{uuid.uuid4().hex}?mode=memory&cache=shared"
        copy = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
        with closing(connect(self._folder)) as connection:
            connection.backup(copy)
        migrate(copy, self._finder())
        return address, copy
