"""What a server is doing to its index, and how its last build went: the same from every worker."""

import contextlib
from dataclasses import dataclass
from datetime import UTC, datetime

from pydantic import BaseModel

from bioqa.errors import DatabaseUnavailableError
from bioqa.schema import IndexReport, Progress
from bioqa.web.scratch import Scratch


@dataclass(frozen=True)
class Activity:
    ready: bool
    rebuilds: int
    """Asked for and not yet finished."""
    progress: str
    failure: str
    unwatched: str
    """Why changes to the corpus are no longer followed, if they are not."""
    report: IndexReport | None
    change: IndexReport | None
    """The latest report in which a file changed. The watcher often gets there before the owner's rebuild."""
    changed_at: str


class _Outcome(BaseModel):
    failure: str = ""
    unwatched: str = ""
    report: IndexReport | None = None
    change: IndexReport | None = None
    changed_at: str = ""


class _Progress(BaseModel):
    line: str = ""


def has_changes(report: IndexReport) -> bool:
    return bool(report.added or report.changed or report.removed)


class Journal:
    """Keeps the activity, and says in the log what is new in it."""

    def __init__(self, scratch: Scratch, say: Progress) -> None:
        self._scratch = scratch
        self._say = say

    def read(self, *, ready: bool) -> Activity:
        rebuilds = self._scratch.count("rebuild")  # First, since a rebuild ends after its outcome is written.
        return Activity(ready, rebuilds, self._scratch.read(_Progress).line, **dict(self._scratch.read(_Outcome)))

    def begin_rebuild(self) -> contextlib.ExitStack:
        self._scratch.change(_Progress, line="")
        under_way = self._scratch.begin("rebuild")
        assert under_way is not None
        return under_way

    def progress(self, line: str) -> None:
        with contextlib.suppress(OSError):  # No build should fail for this.
            self._scratch.change(_Progress, line=line)
        self._say(line)

    def unwatched(self, error: Exception) -> None:
        self._scratch.change(_Outcome, unwatched=_cause(error))
        self._say(f"Changes to the bios are no longer followed ({error}); rebuild after each edit.")

    def recover(self) -> None:
        if self._scratch.read(_Outcome).failure:
            self._scratch.change(_Outcome, failure="")
            self._say("The index follows the bios again.")

    def record(self, result: IndexReport | Exception) -> None:
        if isinstance(result, IndexReport):
            return self._report(result)
        if not isinstance(result, DatabaseUnavailableError):  # Every page says so already, and it passes by itself.
            self._scratch.change(_Outcome, failure=_cause(result))
        self._say(f"The index was not updated: {_cause(result)}")

    def _report(self, report: IndexReport) -> None:
        change = {"change": report, "changed_at": datetime.now(UTC).isoformat()} if has_changes(report) else {}
        earlier = self._scratch.change(_Outcome, report=report, failure="", **change).report
        told = {(note.file, note.reason) for note in (*earlier.skipped, *earlier.warnings)} if earlier else set()
        for label, notes in (("Skipped", report.skipped), ("Warning on", report.warnings)):
            for note in notes:
                if (note.file, note.reason) not in told:
                    self._say(f"{label} {note.file}: {note.reason}")
        if earlier is None or change:
            files = f"{len(report.added)} added, {len(report.changed)} changed, {len(report.removed)} removed"
            self._say(f"People: {report.people:,}. Passages: {report.passages:,}. Files: {files}.")


def _cause(error: Exception) -> str:
    return str(error) or type(error).__name__
