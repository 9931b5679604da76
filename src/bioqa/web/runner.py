"""Where the page and the API bring their questions: they are logged only on request."""

import json
import os
import threading
from collections.abc import Sequence
from datetime import UTC, datetime

from bioqa.errors import BioQAError
from bioqa.schema import Answer, Context, Matches, Progress
from bioqa.web.indexer import BackgroundIndexer

# More matches at once than this finish no sooner, and each holds a score for every passage.
MOST_MATCHES = max(8, os.cpu_count() or 1)


class QuestionRunner:
    def __init__(self, indexer: BackgroundIndexer, say: Progress) -> None:
        self._indexer = indexer
        self._say = say
        self._matching = threading.Semaphore(MOST_MATCHES)
        self._log_lock = threading.Lock()
        try:
            self._append_to_log("")
        except OSError as error:
            raise BioQAError(f"The question log (BIOQA_QUESTION_LOG) cannot be written: {error}") from None

    def ask(self, question: str, history: Sequence[str | Context], person_ids: Sequence[str] | None) -> Answer:
        answer = self._indexer.qa.ask(question, history, person_ids)
        entry = {
            "time": datetime.now(UTC).isoformat(timespec="seconds"),
            **answer.model_dump(include={"question", "understood", "status", "answer"}),
            "person_ids": [person.id for person in answer.people],
        }
        try:
            self._append_to_log(json.dumps(entry) + "\n")
        except OSError as error:
            self._say(f"A question was answered but not logged: {error}")
        return answer

    def match(self, text: str, *, top: int, exclude: Sequence[str], exclude_related: bool = False) -> Matches:
        with self._matching:
            return self._indexer.qa.match(text, top=top, exclude=exclude, exclude_related=exclude_related)

    def _append_to_log(self, text: str) -> None:
        path = self._indexer.settings.question_log
        if path is None:
            return
        with self._log_lock, open(path, "a", opener=lambda name, flags: os.open(name, flags, 0o600)) as log:
            log.write(text)
