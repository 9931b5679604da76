"""Finding a question set, and reading it row by row, so that one bad row costs no other."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from bioqa.errors import BioQAError
from bioqa.evaluation.question import Question, QuestionSet, RowNote
from bioqa.evaluation.sets import jsonl, table, yaml_list
from bioqa.evaluation.sets.files import read_text
from bioqa.evaluation.sets.rows import Fields, FormatError, Revisions, Row, field_name

DEFAULT_NAMES = ("questions.jsonl", "questions.yaml", "questions.yml", "questions.csv")


@dataclass(frozen=True)
class Format:
    read: Callable[[str], Iterator[Row]]
    extend: Callable[[str, Sequence[Fields]], str]
    revise: Callable[[str, Revisions], str]


_JSONL = Format(jsonl.read, jsonl.extend, jsonl.revise)
_YAML = Format(yaml_list.read, yaml_list.extend, yaml_list.revise)
_FORMATS = {
    ".jsonl": _JSONL,
    ".ndjson": _JSONL,
    ".json": _JSONL,
    ".yaml": _YAML,
    ".yml": _YAML,
    ".csv": Format(table.read, table.extend, table.revise),
    ".tsv": Format(table.read, partial(table.extend, delimiter="\t"), table.revise),
}


def set_folder(corpus: Path) -> Path:
    """Where the default set lives: in the corpus, or beside a corpus that is one file."""
    return corpus.parent if corpus.is_file() else corpus


def default_set(corpus: Path) -> Path | None:
    return next((path for name in DEFAULT_NAMES if (path := set_folder(corpus) / name).is_file()), None)


def format_of(path: Path) -> Format:
    if path.suffix.lower() not in _FORMATS:
        raise BioQAError(f"{path} is not a question set: its name must end in .jsonl, .yaml or .csv.")
    return _FORMATS[path.suffix.lower()]


def load_set(path: Path) -> QuestionSet:
    format_of(path)
    guesses: list[str] = []
    found = parse_set(path, read_text(path, guesses.append))
    found.warnings = [f"{path.name}: {guess}" for guess in guesses]
    return found


def parse_set(path: Path, text: str) -> QuestionSet:
    try:
        rows = list(format_of(path).read(text))
    except FormatError as error:
        raise BioQAError(f"{path} cannot be read: {error}.") from None
    found = QuestionSet(path=path, questions=[])
    for row in rows:
        fields = _named(row.fields)
        try:
            question = _question(row, fields, found.lines)
        except ValueError as error:
            given = fields.get("id")
            row_id = given.encode(errors="replace").decode() if isinstance(given, str) else ""
            found.bad_rows.append(RowNote(line=row.line, id=row_id, reason=_reason(error)))
        else:
            found.questions.append(question)
            found.lines[question.id] = row.line
    return found


def _named(fields: Fields) -> Fields:
    """A field under its own name wins over the same under another spelling."""
    given = {key: value for key, value in fields.items() if value is not None}
    return {field_name(key): value for key, value in given.items()} | given


def _question(row: Row, fields: Fields, lines: dict[str, int]) -> Question:
    if row.problem:
        raise ValueError(row.problem)
    question = Question.model_validate({"question": ""} | fields)
    if question.id in lines:
        raise ValueError(f'the id "{question.id}" is already used on line {lines[question.id]}')
    if not question.id:
        question.id = f"line-{row.line}"
        if question.id in lines:  # A YAML list may stand on one line.
            question.id += f"-{len(lines) + 1}"
    return question


def _reason(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    problem = error.errors()[0]
    message = problem["msg"].removeprefix("Value error, ")
    return f"{problem['loc'][0]}: {message}" if problem["loc"] else message
