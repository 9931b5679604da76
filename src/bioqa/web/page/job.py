"""The owner's latest evaluation. It is kept in a file, so that every process of the server can tell of it."""

import threading
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel

from bioqa.errors import BioQAError
from bioqa.evaluation import QuestionSet, Run, evaluate, render_report
from bioqa.service import BioQA
from bioqa.web.links import fingerprint

_LOCK_SECONDS = 0.5  # A reader holds the lock for a moment only.
INTERRUPTED = "Its process was stopped. Run the set again."


class Job(BaseModel):
    own_questions: int | None
    """The fingerprint of the corpus's set. None for an upload."""
    total: int
    done: int = 0
    running: bool = True
    result: Run | None = None
    report: str = ""
    failure: str = ""

    def changes_since(self, qa: BioQA, questions: QuestionSet | None) -> list[str]:
        """What is no longer as the report measured it."""
        measured = self.result and self.result.index
        changed = {
            "bios": bool(measured and measured.version != qa.status().version),
            "questions": self.own_questions not in (None, _fingerprint(questions)),
        }
        return [name for name, has_changed in changed.items() if has_changed]


class Jobs:
    """One runs at a time, and holds a lock that ends with its process."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "evaluation.json"

    def latest(self) -> Job | None:
        if (job := self._read()) is None or not job.running:
            return job
        try:
            with self._lock(0):
                job = self._read() or job
        except Timeout:
            return job
        return job.model_copy(update={"running": False, "failure": INTERRUPTED}) if job.running else job

    def start(self, qa: BioQA, questions: QuestionSet, *, is_own: bool) -> None:
        lock = self._lock(_LOCK_SECONDS)
        try:
            lock.acquire()
        except Timeout:
            raise BioQAError("A question set is already running. Wait for it to finish.") from None
        job = Job(own_questions=_fingerprint(questions) if is_own else None, total=len(questions.questions))

        def progress(done: int, total: int) -> None:
            job.done, job.total = done, total
            self._write(job)

        def run() -> None:
            try:
                job.result = evaluate(qa, questions, progress=progress)
                job.report = render_report(job.result)
            except Exception as error:
                job.failure = str(error) or type(error).__name__
            job.running = False
            try:
                self._write(job)
            finally:
                lock.release()

        self._write(job)
        threading.Thread(target=run, daemon=True).start()

    def _lock(self, seconds: float) -> FileLock:
        return FileLock(self._path.with_suffix(".lock"), timeout=seconds, thread_local=False)

    def _read(self) -> Job | None:
        return Job.model_validate_json(self._path.read_bytes()) if self._path.exists() else None

    def _write(self, job: Job) -> None:
        draft = self._path.with_suffix(".part")
        draft.write_text(job.model_dump_json(), encoding="utf-8")
        draft.replace(self._path)


def _fingerprint(questions: QuestionSet | None) -> int:
    return fingerprint(repr(questions and questions.questions))
