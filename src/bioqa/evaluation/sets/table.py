"""A set as a spreadsheet saves it: any common delimiter, a title above the header, several values in a cell."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from bioqa.evaluation.question import ITEM_FIELDS, LIST_FIELDS, Question
from bioqa.evaluation.sets.rows import (
    Fields,
    FormatError,
    Revisions,
    Row,
    field_name,
    join_wordings,
    kept_lines,
    line_end,
    split_lines,
    split_wordings,
    terminated,
)
from bioqa.spreadsheet import from_cell, to_csv

_NEW_HEADER = ("id", "kind", "question", "people", "answers", "evidence", "history", "tags")
_DELIMITERS = ",;\t|"
# What parts the values in a cell. Sentences hold semicolons and names hold commas, so it depends on the column.
_SEPARATORS = {"history": r"[|\r\n]", "evidence": r"\|", "tags": r"[|;,\r\n]"}
_USUAL_SEPARATORS = r"[|;\r\n]"


@dataclass(frozen=True)
class _Record:
    line: int
    last_line: int
    cells: list[str]
    problem: str = ""


def read(text: str) -> Iterator[Row]:
    if not text.strip():
        return
    delimiter, header = _find_header(text)
    names = [field_name(cell) for cell in header.cells]
    for record in _records(text, delimiter):
        if record.line <= header.line or record.cells == header.cells:
            continue
        if record.problem:
            yield Row(record.line, problem=record.problem)
        elif any(cell.strip() for cell in record.cells[len(names) :]):
            yield Row(record.line, problem=f'more cells than the header has; quote any text that holds "{delimiter}"')
        elif any(cell.strip() for cell in record.cells):
            yield Row(record.line, _fields(names, record.cells))


def extend(text: str, rows: Sequence[Fields], delimiter: str = ",") -> str:
    """Adds to the header any column that the new rows need. The old rows stay as they are."""
    if not text.strip():
        text = to_csv([_NEW_HEADER], delimiter=delimiter)
    text, delimiter, names = _with_columns(text, rows)
    new = (_line([_cell(name, row.get(name, "")) for name in names], delimiter, text) for row in rows)
    return terminated(text) + "".join(new)


def revise(text: str, revisions: Revisions) -> str:
    filled = [{name: value for name, value in changes.items() if value} for changes in revisions.values() if changes]
    text, delimiter, names = _with_columns(text, filled)
    lines = kept_lines(text)
    for record in reversed([record for record in _records(text, delimiter) if record.line in revisions]):
        changes = revisions[record.line]
        new = [] if changes is None else [_line(_revised_cells(names, record.cells, changes), delimiter, text)]
        lines[record.line - 1 : record.last_line] = new
    return "".join(lines)


def _revised_cells(names: Sequence[str], cells: Sequence[str], changes: Fields) -> list[object]:
    """A repeated column gets the value once."""
    waiting = dict(changes)
    return [
        _cell(name, waiting.pop(name, None) or "") if name in changes else from_cell(cell)
        for name, cell in zip_longest(names, cells, fillvalue="")
    ]


def _line(cells: Sequence[object], delimiter: str, text: str) -> str:
    return to_csv([cells], delimiter=delimiter).removesuffix("\r\n") + line_end(text)


def _with_columns(text: str, rows: Sequence[Fields]) -> tuple[str, str, list[str]]:
    """The text with a column for each field of the rows, its delimiter, and the fields of its columns."""
    delimiter, header = _find_header(text)
    names = [field_name(cell) for cell in header.cells]
    missing = [name for name in dict.fromkeys(name for row in rows for name in row) if name not in names]
    if not missing:
        return text, delimiter, names
    widest = max(len(record.cells) for record in _records(text, delimiter))
    added = [""] * (widest - len(names)) + missing  # Past any stray cell, which must not become a label.
    at = len("".join(kept_lines(text)[: header.last_line]).rstrip("\r\n"))
    return text[:at] + "".join(delimiter + name for name in added) + text[at:], delimiter, names + added


def _records(text: str, delimiter: str) -> Iterator[_Record]:
    """Strict, so that a quote left open is reported. Reading then resumes on the next line, and loses no other row."""
    lines = kept_lines(text)
    done = 0
    while done < len(lines):
        rest = (lines[index] for index in range(done, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
        except csv.Error as error:
            yield _Record(done + 1, done + 1, [], f"not valid CSV; check its quotes ({error})")
            done += 1
        else:
            yield _Record(done + 1, done + reader.line_num, cells)
            done += reader.line_num


def _find_header(text: str) -> tuple[str, _Record]:
    """The first row that names `question` and one more field."""
    found = []
    for delimiter in _DELIMITERS:
        for record in _records(text, delimiter):
            names = {field_name(cell) for cell in record.cells} & Question.model_fields.keys()
            if "question" in names and len(names) > 1:
                found.append((delimiter, record))
                break
    if not found:
        start = next(line for line in split_lines(text) if line.strip())[:60]
        raise FormatError(f'no header row has the columns "question" and "people" (the file starts "{start}")')
    return min(found, key=lambda candidate: candidate[1].line)


def _fields(names: Sequence[str], cells: Sequence[str]) -> Fields:
    fields: Fields = {}
    lists: dict[str, list[object]] = {}
    for name, cell in zip(names, map(from_cell, cells), strict=False):
        if name in (*LIST_FIELDS, *ITEM_FIELDS):
            lists.setdefault(name, []).extend(_values(name, cell))  # A repeated column adds to the list.
        elif cell.strip():
            fields.setdefault(name, cell)
    return fields | lists


def _values(name: str, cell: str) -> list[object]:
    if cell.lstrip().startswith("["):
        try:
            values = json.loads(cell, parse_int=str, parse_float=str)
        except (ValueError, RecursionError):
            values = [None]
        if all(isinstance(value, (str | list) if name in ITEM_FIELDS else str) for value in values):
            return list(values)
    parts = [part.strip() for part in re.split(_SEPARATORS.get(name, _USUAL_SEPARATORS), cell)]
    return [split_wordings(part) if name in ITEM_FIELDS else part for part in parts]


def _cell(name: str, value: object) -> object:
    """Values joined by bars, or as a JSON list where that would not read back the same."""
    if not isinstance(value, list):
        return value
    joined = " | ".join(map(join_wordings, value) if name in ITEM_FIELDS else value)
    return joined if _values(name, joined) == value else json.dumps(value, ensure_ascii=False)
