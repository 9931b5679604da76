"""Writing a new set, and adding to one without touching what the owner wrote."""

import threading
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from bioqa.errors import BioQAError
from bioqa.evaluation.question import Question
from bioqa.evaluation.sets.files import read_exactly, replace
from bioqa.evaluation.sets.loading import format_of, parse_set
from bioqa.evaluation.sets.rows import Fields

_APPENDING = threading.Lock()  # The web app appends from many threads.


def create_set(path: Path, questions: Sequence[Question]) -> None:
    """Never overwrites."""
    text = format_of(path).extend("", [_fields(question) for question in questions])
    is_table = path.suffix.lower() in (".csv", ".tsv")  # Excel reads UTF-8 only after a byte-order mark.
    data = text.encode("utf-8-sig" if is_table else "utf-8")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        raise BioQAError(f"{path} already exists, and was left as it is. Name another file.") from None


def append_question(path: Path, question: Question) -> Question:
    """Add the question under a fresh id, and return it. Comments, other keys and bad rows all stay."""
    try:
        with _APPENDING:
            return _append(path, question)
    except OSError as error:
        raise BioQAError(f"{path} cannot be written: {error.strerror}.") from None


def _append(path: Path, question: Question) -> Question:
    text, encoding = read_exactly(path) if path.exists() else ("", "")
    before = parse_set(path, text)
    taken = {*before.lines, *(row.id for row in before.bad_rows)}
    fresh = next(name for number in count(len(before.questions) + 1) if (name := f"q-{number}") not in taken)
    added = question.model_copy(update={"id": fresh})
    if not path.exists():
        create_set(path, [added])
        return added
    extended = format_of(path).extend(text, [_fields(added)])
    if parse_set(path, extended).questions != [*before.questions, added]:
        raise BioQAError(f"The layout of {path} does not allow a question to be added safely. Add it in an editor.")
    try:
        data = extended.encode(encoding)
    except UnicodeEncodeError:
        data = extended.encode("utf-8-sig")  # The file's legacy encoding lacks a letter of the new question.
    replace(path, data)
    return added


def _fields(question: Question) -> Fields:
    return question.model_dump(exclude_defaults=True)
