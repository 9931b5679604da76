"""The index's folder: opening it to read or to write, one writer at a time, and recovering from damage."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from bioqa.errors import BioQAError, IndexUnusableError
from bioqa.locking import exclusively
from bioqa.schema import Progress
from bioqa.store.database import DATABASE, connect, explain, format_of, is_damage, is_small, read_meta
from bioqa.store.integrity import check as check_everything
from bioqa.store.snapshot import Derived, Snapshot
from bioqa.store.writer import Writer

Result = TypeVar("Result")

# A reader that meets damage leaves this file, so that the next build checks every page.
_SUSPECT = "suspect"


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
            if check or suspect.exists() or is_small(connection):
                check_everything(connection)
                suspect.unlink(missing_ok=True)
            return build(Writer(connection))

    @contextmanager
    def _only_writer(self, progress: Progress) -> Iterator[None]:
        waiting = partial(progress, "Waiting for another build of this index to finish...")
        with ExitStack() as held:
            try:
                held.enter_context(exclusively(self._folder / "build.lock", waiting))
            except OSError as error:
                cause = "it is a file" if self._folder.is_file() else error.strerror
                raise BioQAError(f"The index cannot be written in {self._folder}: {cause}.") from error
            yield
