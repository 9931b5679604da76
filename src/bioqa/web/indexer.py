"""Keeps the index up to date behind a running server, and knows what to tell people about it."""

import contextlib
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from bioqa.errors import BioQAError, StoppedError
from bioqa.models.budget import charged_to
from bioqa.schema import IndexReport, Progress
from bioqa.service import BioQA
from bioqa.settings import Settings

STOP_SECONDS = 3  # How long shutting down waits for its threads. A build that is cut off publishes nothing.


class NotReadyError(BioQAError):
    def __init__(self) -> None:
        super().__init__("The bios and the models are still loading. Try again in a moment.")


@dataclass(frozen=True)
class Activity:
    ready: bool = False
    rebuilds: int = 0
    """Asked for and not yet finished."""
    progress: str = ""
    failure: str = ""
    unwatched: str = ""
    """Why changes to the corpus are no longer followed, if they are not."""
    report: IndexReport | None = None
    change: IndexReport | None = None
    """The latest report in which a file changed. The watcher often gets there before the owner's rebuild."""
    changed_at: str = ""


def has_changes(report: IndexReport) -> bool:
    return bool(report.added or report.changed or report.removed)


class BackgroundIndexer:
    def __init__(self, settings: Settings, say: Progress) -> None:
        self.settings = settings
        self.activity = Activity()
        self.fatal: Exception | None = None
        self._scratch = tempfile.TemporaryDirectory(prefix="bioqa-")
        self.shared = Path(self._scratch.name)
        """For what one request leaves to a later one."""
        self._say = say
        self._lock = threading.Lock()
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []
        self._qa = BioQA(settings=settings, progress=self._progress)

    @property
    def qa(self) -> BioQA:
        if not self.activity.ready:
            raise NotReadyError
        return self._qa

    def start(self) -> None:
        """Index, load the models and follow changes, in the background. A failure to start is left in `fatal`."""
        self._spawn(self._start_up)

    def begin_stopping(self) -> None:
        """A build ends at its next report of progress."""
        self._stop.set()

    def stop(self) -> None:
        self.begin_stopping()
        deadline = time.monotonic() + STOP_SECONDS
        for thread in self._threads:
            thread.join(deadline - time.monotonic())
        if not any(thread.is_alive() for thread in self._threads):
            self._qa.close()
        self._scratch.cleanup()

    def rebuild(self, *, from_scratch: bool = False) -> IndexReport:
        self._begin_rebuild()
        return self._finish_rebuild(from_scratch)

    def rebuild_in_background(self, *, from_scratch: bool = False) -> None:
        def work() -> None:
            with contextlib.suppress(Exception):  # It is in `activity`, and the page shows it.
                self._finish_rebuild(from_scratch)

        self._begin_rebuild()
        self._spawn(work)

    def _begin_rebuild(self) -> None:
        if not self.activity.ready:
            raise NotReadyError
        with self._lock:
            self.activity = replace(self.activity, rebuilds=self.activity.rebuilds + 1, progress="")

    def _finish_rebuild(self, from_scratch: bool) -> IndexReport:
        try:
            with charged_to(None):  # A build has no deadline, and goes on if the owner leaves.
                report = self._qa.sync(rebuild=from_scratch)
            self._record(report)
            return report
        except Exception as error:
            self._record(error)
            raise
        finally:
            with self._lock:
                self.activity = replace(self.activity, rebuilds=self.activity.rebuilds - 1)

    def _start_up(self) -> None:
        try:
            report = self._qa.sync()
            self._record(report)
            self._spawn(self._watch)
            self._qa.warm()
        except Exception as error:
            self.fatal = None if self._stop.is_set() else error
            return
        with self._lock:
            self.activity = replace(self.activity, ready=True, progress="")
        self._say("Ready for questions.")

    def _watch(self) -> None:
        try:
            self._qa.watch(self._stop, self._record)
        except Exception as error:
            with self._lock:
                self.activity = replace(self.activity, unwatched=str(error) or type(error).__name__)
            self._say(f"Changes to the bios are no longer followed ({error}); rebuild after each edit.")

    def _record(self, result: IndexReport | Exception) -> None:
        if self._stop.is_set():
            return
        with self._lock:
            earlier = self.activity.report
            if isinstance(result, Exception):
                self.activity = replace(self.activity, failure=str(result) or type(result).__name__)
                self._say(f"The index was not updated: {self.activity.failure}")
                return
            self.activity = replace(self.activity, report=result, failure="")
            if has_changes(result):
                self.activity = replace(self.activity, change=result, changed_at=datetime.now(UTC).isoformat())
        told = {(note.file, note.reason) for note in (*earlier.skipped, *earlier.warnings)} if earlier else set()
        for label, notes in (("Skipped", result.skipped), ("Warning on", result.warnings)):
            for note in notes:
                if (note.file, note.reason) not in told:
                    self._say(f"{label} {note.file}: {note.reason}")
        if earlier is None or has_changes(result):
            files = f"{len(result.added)} added, {len(result.changed)} changed, {len(result.removed)} removed"
            self._say(f"People: {result.people:,}. Passages: {result.passages:,}. Files: {files}.")

    def _progress(self, line: str) -> None:
        if self._stop.is_set():
            raise StoppedError("The server is stopping.")
        with self._lock:
            self.activity = replace(self.activity, progress=line)
        self._say(line)

    def _spawn(self, work: Callable[[], None]) -> None:
        thread = threading.Thread(target=work, daemon=True)
        with self._lock:
            thread.start()
            self._threads = [*(other for other in self._threads if other.is_alive()), thread]
