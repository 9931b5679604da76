"""The values that pass between reading a file and indexing it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from bioqa.errors import BioQAError
from bioqa.ingest.owners.clues import Clues

PIPELINE_VERSION = 5
"""Raised whenever parsing, naming or splitting changes, so that the next build parses every file again."""

TITLE_LEVEL = 7
"""The level of an entry's title (a paper, a project, a job): below every HTML heading."""

Value: TypeAlias = "str | list[Value] | dict[str, Value]"
Record: TypeAlias = "dict[str, Value]"
Warn: TypeAlias = Callable[[str], None]


class UnreadableFile(BioQAError):
    """A file that is skipped. The message is the cause, without the path."""


@dataclass(slots=True)
class Block:
    """One line of extracted text: a heading, a paragraph, a list item or a table cell."""

    text: str
    level: int = 0
    """From 1 to `TITLE_LEVEL` for a heading, else 0."""
    bond: int = 0
    """How closely it belongs with the block before it. Passages are cut at the weakest bonds first."""
    item: bool = False
    bold: bool = False
    label: bool = False
    """It holds only the labels of links, and so says nothing by itself."""
    structured: bool = False
    page: int | None = None


@dataclass(slots=True)
class Draft:
    """What a format's reader found in one document, before anyone knows whose it is."""

    blocks: list[Block] = field(default_factory=list)
    fields: Record = field(default_factory=dict)
    hints: list[tuple[str, str]] = field(default_factory=list)
    """Text that may hold the owner's name, each after its kind: a key of `owners.evidence.EVIDENCE`."""
    links: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Span:
    """Where a passage stands in its document's text."""

    start: int
    end: int
    section: str = ""
    page: int | None = None
    structured: bool = False


@dataclass(frozen=True)
class ParsedDocument:
    id: str
    source: str
    text: str
    passages: list[Span]
    headline: str
    clues: Clues
    warnings: list[str]
    photo: str = ""
    """A web address, or the path of a picture inside the corpus."""
    links: tuple[str, ...] = ()
    """The web addresses of the person's own pages and accounts."""
    ocr: bool = False
    """Some of its text was recognised in a scan."""
    categories: tuple[tuple[str, str], ...] = ()
    """The label and value of each short field, such as a department."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A document that has been found but not yet parsed, so that an unchanged one costs only its digest."""

    id: str
    digest: str
    parse: Callable[[], ParsedDocument]
