"""What every format's reader yields, and what its writer takes."""

import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

Fields = dict[str, object]
Revisions = Mapping[int, Fields | None]
"""By the line on which a row starts: its fields that change, of which an empty one goes; or None to delete it."""

# Other spellings of a field's name, as people head a column.
_SYNONYMS = {
    "answer": "answers",
    "expected_answer": "answers",
    "item": "items",
    "maybe_item": "maybe_items",
    "person": "people",
    "person_id": "person_ids",
    "questions": "question",
    "tag": "tags",
}
_LINE_END = re.compile(r"\r\n|\r|\n")


class FormatError(ValueError):
    """The file as a whole cannot be read, or cannot be added to."""


@dataclass(frozen=True)
class Row:
    line: int
    fields: Fields = field(default_factory=dict)
    problem: str = ""


def field_name(key: str) -> str:
    name = "_".join(re.findall(r"\w+", key.lower()))
    return _SYNONYMS.get(name, name)


def revised(row: Fields, changes: Fields) -> Fields:
    """The row with those changes, under whatever spelling it had the fields."""
    kept = {key: value for key, value in row.items() if key in changes or field_name(key) not in changes}
    return {key: value for key, value in (kept | changes).items() if value or key not in changes}


def kept_lines(text: str) -> list[str]:
    """As `split_lines`, each with its ending."""
    return io.StringIO(text, newline="").readlines()


def split_wordings(item: str) -> list[str]:
    """An item's accepted wordings, as typed on one line. The spaces tell the slash from that of "TCP/IP"."""
    return [wording.strip() for wording in item.split(" / ")]


def join_wordings(wordings: Iterable[str]) -> str:
    return " / ".join(wordings)


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, leaves alone the Unicode separators that may stand inside a value."""
    return _LINE_END.split(text)


def line_end(text: str) -> str:
    """The line ending that the text already uses."""
    found = _LINE_END.search(text)
    return found[0] if found else "\n"


def terminated(text: str) -> str:
    return text if not text or text.endswith(("\n", "\r")) else text + line_end(text)
