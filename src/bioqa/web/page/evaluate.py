"""The Evaluate tab: runs a question set in the background, and shows its report."""

import shutil
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path

import gradio as gr

from bioqa.errors import BioQAError, InputError, NotFoundError
from bioqa.evaluation import QuestionSet, default_set, evaluate, load_set, render_report
from bioqa.service import BioQA
from bioqa.web.page.manage import Upload
from bioqa.web.page.status import POLL_SECONDS
from bioqa.web.page.wiring import Call, Changes, Download, Wiring, view
from bioqa.web.render import render
from bioqa.web.uploads import Uploads


@dataclass
class Job:
    name: str
    total: int
    done: int = 0
    running: bool = True
    report: str = ""
    failure: str = ""

    def run(self, qa: BioQA, questions: QuestionSet) -> None:
        def progress(done: int, total: int) -> None:
            self.done, self.total = done, total

        try:
            self.report = render_report(evaluate(qa, questions, progress=progress))
        except Exception as error:
            self.failure = str(error) or type(error).__name__
        finally:
            self.running = False


class EvaluateTab:
    """There is one run at a time, shared by the owner's pages, so that it outlives a reload."""

    def __init__(self, wiring: Wiring, uploads: Uploads, tab: gr.Tab) -> None:
        self._wiring = wiring
        self._keeper = wiring.keeper
        self._uploads = uploads
        self._job: Job | None = None
        self._lock = threading.Lock()
        self._body = view("evaluation")
        self._timer = gr.Timer(POLL_SECONDS, active=False)
        parts = [self._body, self._timer]
        wiring.on([tab.select, self._timer.tick], self.draw, changes=parts)
        wiring.on(["evaluate"], self.start, changes=parts)
        wiring.on(["download_report"], self.download)

    def draw(self, call: Call) -> Changes:
        call.require_owner()
        path, job = default_set(self._keeper.settings.corpus), self._job
        running = job is not None and job.running  # Read before the report, which is set before this turns false.
        questions, unreadable = None, ""
        try:
            questions = load_set(path) if path else None
        except BioQAError as error:
            unreadable = str(error)
        html = render("evaluation", questions=questions, unreadable=unreadable, job=job, running=running)
        return {self._body: html, self._timer: gr.Timer(active=running)}

    def start(self, call: Call) -> Changes:
        call.require_owner()
        questions, qa = self._chosen_set(call), self._keeper.qa
        with self._lock:
            if self._job and self._job.running:
                raise BioQAError("A question set is already running. Wait for it to finish.")
            self._job = Job(questions.path.name, len(questions.questions))
            threading.Thread(target=self._job.run, args=(qa, questions), daemon=True).start()
        return self.draw(call)

    def download(self, call: Call) -> Changes:
        call.require_owner()
        if self._job is None or not self._job.report:
            raise NotFoundError("There is no report yet. Run a question set first.")
        return self._wiring.effects(download=Download(name="report.html", type="text/html", text=self._job.report))

    def _chosen_set(self, call: Call) -> QuestionSet:
        for refusal in call.get("refused", list[str], []):
            raise InputError("files", refusal)
        for upload in call.get("files", list[Upload], []):
            with tempfile.TemporaryDirectory() as folder:  # The format is told from the name.
                path = Path(shutil.copyfile(self._uploads.path(upload.token), Path(folder, Path(upload.name).name)))
                self._uploads.discard(upload.token)
                return load_set(path)
        if default := default_set(self._keeper.settings.corpus):
            return load_set(default)
        raise NotFoundError("The corpus has no question set yet.")
