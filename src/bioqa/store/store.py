"""The index's folder: opening it to read or to write, one writer at a time, and recovering from damage."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from bioqa.errors import BioQAError, IndexUnusableError
from bioqa.schema import Progress
from bioqa.store.database import DATABASE, connect, explain, format_of, is_damage, read_meta
from bioqa.store.snapshot import Derived, Snapshot
from bioqa.store.writer import Writer

Result = TypeVar("Result")

# A reader that meets damage leaves this file, so that the next build checks every page.
_SUSPECT = "suspect"
# Checking every page of a smaller index is too quick to be worth skipping.
_ALWAYS_CHECKED_BYTES = 16 << 20


class Store:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._derived = Derived("")
        self._lock = threading.Lock()

    @contextmanager
    def read(self) -> Iterator[Snapshot]:
        missing = IndexUnusableError(f"There is no index in {self._folder}. Run `bioqa index` to build it.")
        if not (self._folder / DATABASE).is_file():
            raise missing
        try:
            with closing(connect(self._folder)) as connection:
                connection.execute("BEGIN")
                meta = read_meta(connection) if format_of(connection) else {}
                if "version" not in meta:
                    raise missing
                with self._lock:
                    if self._derived.version != meta["version"]:
                        self._derived = Derived(meta["version"])
                    derived = self._derived
                yield Snapshot(connection, meta, derived)
        except sqlite3.Error as error:
            if is_damage(error):
                with suppress(OSError):
                    (self._folder / _SUSPECT).touch()
            raise explain(error, self._folder) from error

    def release(self) -> None:
        """Free what is held in memory. It is derived again when next needed."""
        with self._lock:
            self._derived = Derived("")

    def write(self, build: Callable[[Writer], Result], progress: Progress, *, check: bool = False) -> Result:
        """Run `build` as the only writer. If the index proves damaged, run it again on an empty one."""
        with self._only_writer(progress):
            try:
                try:
                    return self._write(build, check)
                except sqlite3.Error as error:
                    if not is_damage(error):
                        raise
                    progress(f"The index is damaged ({error}), so it is being built again from the corpus.")
                    for suffix in ("-wal", "-shm", ""):
                        (self._folder / f"{DATABASE}{suffix}").unlink(missing_ok=True)
                    return self._write(build, check=False)
            except sqlite3.Error as error:
                raise explain(error, self._folder) from error

    def _write(self, build: Callable[[Writer], Result], check: bool) -> Result:
        suspect = self._folder / _SUSPECT
        with closing(connect(self._folder, create=True)) as connection:
            if check or suspect.exists() or (self._folder / DATABASE).stat().st_size < _ALWAYS_CHECKED_BYTES:
                _check(connection)
                suspect.unlink(missing_ok=True)
            return build(Writer(connection))

    @contextmanager
    def _only_writer(self, progress: Progress) -> Iterator[None]:
        from filelock import FileLock, Timeout

        lock = FileLock(self._folder / "build.lock")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            lock.acquire(timeout=0)
        except Timeout:
            progress("Waiting for another build of this index to finish...")
            lock.acquire()
        except OSError as error:
            raise BioQAError(f"The index cannot be written in {self._folder}: {error.strerror}.") from error
        try:
            yield
        finally:
            lock.release()


def _check(connection: sqlite3.Connection) -> None:
    verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if verdict != "ok":
        raise sqlite3.OperationalError("its pages do not agree")
    if format_of(connection):
        connection.execute("INSERT INTO keywords (keywords) VALUES ('integrity-check')")
