"""Writing a new set, and changing rows of one without touching the rest of what the owner wrote."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from bioqa.errors import BioQAError
from bioqa.evaluation.question import Question, QuestionSet
from bioqa.evaluation.sets.files import read_exactly, replace
from bioqa.evaluation.sets.loading import format_of, parse_set
from bioqa.evaluation.sets.rows import Fields
from bioqa.locking import editing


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
    with _writing(path):
        return _append(path, question)


def revise_rows(seen: QuestionSet, revisions: Mapping[int, Question | None]) -> None:
    """Replace the rows that start on those lines of the set as it was seen, or with None delete them."""
    path = seen.path
    with _writing(path):
        text, encoding = read_exactly(path)
        before = parse_set(path, text)
        if (before.questions, before.lines, before.bad_rows) != (seen.questions, seen.lines, seen.bad_rows):
            raise BioQAError(f"{path.name} has just been changed by someone else. Try again.")
        rows = [(before.lines[question.id], question) for question in before.questions]
        old = dict(rows)
        changes = {line: _changes(old[line], new) if new else None for line, new in revisions.items()}
        edited = format_of(path).revise(text, changes)
        wanted = [question for line, was in rows if (question := revisions.get(line, was))]
        if len(old) < len(rows) or not _reads_as(path, edited, wanted):
            raise BioQAError(f"The layout of {path} does not allow that row to be changed safely. Use an editor.")
        _save(path, edited, encoding)


def _changes(old: Question, new: Question) -> Fields:
    """The kind is always stated, since other labels might imply another."""
    before = _labels(old)
    changes = {name: value for name, value in _labels(new).items() if value != before[name] or name == "kind"}
    return changes | {"answers": new.answers, "items": new.items} if "items" in (old.kind, new.kind) else changes


def _reads_as(path: Path, text: str, wanted: Sequence[Question]) -> bool:
    try:
        return list(map(_labels, parse_set(path, text).questions)) == list(map(_labels, wanted))
    except BioQAError:
        return False


def _labels(question: Question) -> Fields:
    """Without the id, which shifts with the line where a row has none."""
    return question.model_dump(exclude={"id"})


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        with editing(path.parent):
            yield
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
    _save(path, extended, encoding)
    return added


def _save(path: Path, text: str, encoding: str) -> None:
    try:
        data = text.encode(encoding)
    except UnicodeEncodeError:
        data = text.encode("utf-8-sig")  # The file's legacy encoding lacks a letter of the new text.
    replace(path, data)


def _fields(question: Question) -> Fields:
    return question.model_dump(exclude_defaults=True)
