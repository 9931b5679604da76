"""A set as JSON Lines: one object a line. A line may be commented out."""

import json
from collections.abc import Iterator, Sequence

from bioqa.evaluation.sets.rows import (
    Fields,
    FormatError,
    Revisions,
    Row,
    kept_lines,
    line_end,
    revised,
    split_lines,
    terminated,
)


def read(text: str) -> Iterator[Row]:
    if text.lstrip().startswith("[") and text.rstrip().endswith("]"):
        raise FormatError("it is one JSON list; put one object on each line, or rename the file to end in .yaml")
    for number, line in enumerate(split_lines(text), 1):
        if not line.strip() or line.lstrip().startswith(("#", "//")):
            continue
        try:
            value = json.loads(line.strip(), parse_int=str, parse_float=str)  # An answer of 1.50 is text.
        except json.JSONDecodeError as error:
            yield Row(number, problem=f"not valid JSON: {error.msg}, column {error.colno}")
        except RecursionError:
            yield Row(number, problem="nested too deeply")
        else:
            yield Row(number, value) if isinstance(value, dict) else Row(number, problem="not a JSON object")


def extend(text: str, rows: Sequence[Fields]) -> str:
    return terminated(text) + "".join(json.dumps(row, ensure_ascii=False) + line_end(text) for row in rows)


def revise(text: str, revisions: Revisions) -> str:
    lines = kept_lines(text)
    for line, changes in revisions.items():
        lines[line - 1] = "" if changes is None else _revised_line(lines[line - 1], changes) + line_end(text)
    return "".join(lines)


def _revised_line(line: str, changes: Fields) -> str:
    return json.dumps(revised(json.loads(line.strip()), changes), ensure_ascii=False)
