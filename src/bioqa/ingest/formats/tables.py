"""CSV, TSV and XLSX: one person a row, under a header that need not be the first row."""

import csv
import datetime
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from bioqa.ingest.documents import Record, UnreadableFile, Value, Warn
from bioqa.ingest.fields.keys import meaning_of, plain_key
from bioqa.ingest.formats.records import Row
from bioqa.ingest.limits import check_archive
from bioqa.ingest.owners.spelling import find_name
from bioqa.ingest.text.decoding import tidy
from bioqa.settings import Settings

Cells = tuple[int, list[str]]
"""A row's number, counted from 1, and its cells."""

SEPARATORS = ",;\t|"
SAMPLE_ROWS = 40  # The header is looked for among this many rows that are not empty.
SAMPLE_CHARS = 200_000
NAMED_SHARE = 0.7  # A column under an unknown heading holds the names if this much of it has their shape.
_NAME_MEANINGS = frozenset({"name", "holder", "given", "family"})
_SUMMARY_ROWS = frozenset({"total", "totals", "grandtotal", "subtotal", "sum", "count"})
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)  # Excel's way to declare one.


def read_delimited(text: str, warn: Warn) -> Iterator[Row]:
    csv.field_size_limit(2**31 - 1)  # The size of the file is the limit.
    declared = _SEPARATOR_LINE.match(text)
    if declared:
        text = text[declared.end() - 1 :]
    separator = declared[1] if declared else max(SEPARATORS, key=lambda sign: _fitness(text[:SAMPLE_CHARS], sign))
    yield from _records(_split(text, separator, warn), "line", warn, separator)


def read_workbook(path: Path, settings: Settings, warn: Warn) -> Iterator[Row]:
    import openpyxl

    check_archive(path, settings)
    with path.open("rb") as file:
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which are not read.
            workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        failures = []
        for sheet in sheets:
            sheet.reset_dimensions()  # Some programs declare them wrongly, which would cut rows off.
            rows = ((number, [_shown(cell) for cell in row]) for number, row in enumerate(sheet.iter_rows(), 1))
            try:
                yield from _records(rows, f"sheet {sheet.title!r}, row", warn, " ")
            except UnreadableFile as error:
                failures.append((sheet.title, error))
        if failures and len(failures) == len(sheets):
            raise failures[0][1]
        for title, cause in failures:
            if not isinstance(cause, _NoRows):
                warn(f"sheet {title!r} was skipped: {cause}")


class _NoRows(UnreadableFile):
    pass


def _shown(cell: Any) -> str:
    """A cell as the spreadsheet shows it."""
    value = cell.value
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        shape = cell.number_format or ""
        if shape.endswith("%"):
            return f"{value * 100:.12g}%"
        return f"{value:.15g}".zfill(len(shape) if set(shape) == {"0"} else 0)
    return "" if value is None else str(value).replace("_x000D_", "")


def _fitness(sample: str, separator: str) -> tuple[bool, int]:
    """The right separator gives a header with a name column, and rows that are as wide as it."""
    rows = [cells for _, cells in islice(_filled(_split(sample, separator, lambda _: None)), SAMPLE_ROWS)]
    header = _header_row(rows)
    width = len(rows[header or 0]) if rows else 0
    return header is not None and width > 1, sum(len(row) == width for row in rows) * (width - 1)


def _split(text: str, separator: str, warn: Warn) -> Iterator[Cells]:
    lines = io.StringIO(text).readlines()
    start = 0
    while start < len(lines):
        first, rest = start, (lines[at] for at in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield start + 1, cells
                start = first + reader.line_num
            return
        except csv.Error:
            # A quote that is never closed would swallow the people below it, so that line is read alone.
            line = lines[start].rstrip("\n")
            if line.count('"') % 2:
                warn(f"line {start + 1} has a quotation mark that is not closed; check that row")
            yield start + 1, next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            start += 1


def _filled(rows: Iterable[Cells]) -> Iterator[Cells]:
    return (row for row in rows if any(cell.strip() for cell in row[1]))


def _header_row(rows: list[list[str]]) -> int | None:
    """Of the rows that name a name column, the first with the most known headings: a title may say "Name" too."""
    meanings = [{meaning_of(cell) for cell in row if len(cell) < 60} - {""} for row in rows]
    headers = [at for at, found in enumerate(meanings) if found & _NAME_MEANINGS]
    # A cell such as "Researcher" is a heading at the top of a table, and somebody's role further down.
    headers = [at for at in headers if meanings[at] & {"name", "given", "family"} or not any(map(_is_name, rows[at]))]
    return max(headers, key=lambda at: len(meanings[at]), default=None)


def _is_name(cell: str) -> bool:
    return not meaning_of(cell[:60]) and "name" not in cell.lower() and find_name(cell) is not None


def _records(rows: Iterable[Cells], unit: str, warn: Warn, separator: str) -> Iterator[Row]:
    rows = _filled(rows)
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        raise _NoRows("it has no rows")
    start, header = _header([cells for _, cells in sample], warn)
    plain_header = [plain_key(key) for key in header]
    for number, cells in chain(sample[start:], rows):
        filled = [cell for cell in cells if cell.strip()]
        if len(cells[0]) < 60 and [plain_key(cell[:60]) for cell in cells] == plain_header:
            continue
        if plain_key(filled[0][:20]) in _SUMMARY_ROWS or (len(filled) == 1 < len(header) and not find_name(filled[0])):
            warn(f"{unit} {number} was skipped: it looks like a note or a total, not a person")
            continue
        if any(cell.strip() for cell in cells[len(header) :]):
            warn(f"{unit} {number} has more cells than the header; the rest were added to its last column")
            cells = [*cells[: len(header) - 1], f"{separator.strip()} ".join(cells[len(header) - 1 :])]
        columns: dict[str, list[Value]] = {}
        for key, cell in zip(header, cells, strict=False):
            if cell.strip():
                columns.setdefault(key, []).append(cell.strip())
        record: Record = {key: values[0] if len(values) == 1 else values for key, values in columns.items()}
        yield Row(f"{unit} {number}", record)


def _header(rows: list[list[str]], warn: Warn) -> tuple[int, list[str]]:
    """The index of the first row of people, and a key for each column."""
    at = _header_row(rows)
    if at is not None:
        return at + 1, [tidy(cell) or "note" for cell in rows[at]]
    widths = [sum(bool(cell.strip()) for cell in row) for row in rows]
    at = next(at for at, width in enumerate(widths) if 2 * width > max(widths))
    header, body = [tidy(cell) or "note" for cell in rows[at]], rows[at + 1 :]
    columns = sorted(range(len(header)), key=lambda column: "name" not in header[column].lower())
    for column in columns:
        named = sum(column < len(row) and find_name(row[column]) is not None for row in body)
        if not body or named < NAMED_SHARE * len(body) or meaning_of(header[column]) not in ("", "title", "id"):
            continue
        if _is_name(header[column]):
            warn(f"it has no header row; column {column + 1} was taken as the name and the others as the bio")
            return at, ["name" if other == column else "bio" for other in range(len(header))]
        if "name" not in header[column].lower():
            warn(f"no column is called 'name', so the names were taken from {header[column]!r}")
        return at + 1, [*header[:column], "name", *header[column + 1 :]]
    found = ", ".join(repr(key[:30]) for key in header[:8])
    raise UnreadableFile(
        f"no column holds names (it has {found}); call one 'name', or two 'first name' and 'last name'"
    )
