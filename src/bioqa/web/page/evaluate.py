"""The Evaluate tab: runs a question set in the background, and shows its report."""

import shutil
import tempfile
from pathlib import Path

import gradio as gr

from bioqa.errors import BioQAError, InputError, NotFoundError
from bioqa.evaluation import QuestionSet, default_set, load_set
from bioqa.evaluation.exports import results_csv
from bioqa.web.page.job import Jobs
from bioqa.web.page.questions import QuestionList
from bioqa.web.page.status import POLL_SECONDS
from bioqa.web.page.upload import Upload
from bioqa.web.page.wiring import Call, Changes, Download, Wiring, csv_download, view
from bioqa.web.render import render
from bioqa.web.uploads import Uploads


class EvaluateTab:
    """There is one run at a time, shared by the owner's pages, so that it outlives a reload."""

    def __init__(self, wiring: Wiring, uploads: Uploads, tab: gr.Tab) -> None:
        self._wiring = wiring
        self._indexer = wiring.indexer
        self._uploads = uploads
        self._jobs = Jobs(wiring.indexer.shared)
        self._body = view("evaluation")
        self._timer = gr.Timer(POLL_SECONDS, active=False)
        QuestionList(wiring, tab)
        self._report = view("evaluation-report")
        parts = [self._body, self._report, self._timer]
        wiring.on([tab.select, self._timer.tick, "refresh_owner", "questions_changed"], self.draw, changes=parts)
        wiring.on(["evaluate"], self.start, changes=parts)
        wiring.on(["show_report"], self.show_report)
        wiring.on(["download_report"], self.download)

    def draw(self, call: Call) -> Changes:
        call.require_owner()
        path, job = default_set(self._indexer.settings.corpus), self._jobs.latest()
        running = job is not None and job.running
        questions, unreadable = None, ""
        try:
            questions = load_set(path) if path else None
        except BioQAError as error:
            unreadable = str(error)
        finished = job if job and job.report and not running else None
        changed = finished.changes_since(self._indexer.qa, questions) if finished else []
        return {
            self._body: render(
                "evaluation", questions=questions, unreadable=unreadable, job=job, running=running, changed=changed
            ),
            self._report: render("evaluation_report", job=finished, changed=changed) if finished else "",
            self._timer: gr.Timer(active=running),
        }

    def show_report(self, call: Call) -> Changes:
        return self._wiring.effects(show="#evaluation-report", focus="#evaluation-report h2")

    def start(self, call: Call) -> Changes:
        call.require_owner()
        questions, qa = self._chosen_set(call), self._indexer.qa
        self._jobs.start(qa, questions, is_own=questions.path == default_set(qa.settings.corpus))
        return self.draw(call)

    def download(self, call: Call) -> Changes:
        call.require_owner()
        job = self._jobs.latest()
        if job is None or job.result is None or not job.report:
            raise NotFoundError("There is no report yet. Run a question set first.")
        if call.get("table", bool, False):
            return self._wiring.effects(download=csv_download("results.csv", results_csv(job.result)))
        return self._wiring.effects(download=Download(name="report.html", type="text/html", text=job.report))

    def _chosen_set(self, call: Call) -> QuestionSet:
        for refusal in call.get("refused", list[str], []):
            raise InputError("files", refusal)
        for upload in call.get("files", list[Upload], []):
            with tempfile.TemporaryDirectory() as folder:  # The format is told from the name.
                path = Path(shutil.copyfile(self._uploads.path(upload.token), Path(folder, Path(upload.name).name)))
                self._uploads.discard(upload.token)
                return load_set(path)
        if default := default_set(self._indexer.settings.corpus):
            return load_set(default)
        raise NotFoundError("The corpus has no question set yet.")
