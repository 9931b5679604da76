"""Cited answers about people, from a folder of their bios. Only the names exported here are public."""

from typing import TYPE_CHECKING

from bioqa.errors import BioQAError
from bioqa.schema import Answer, Citation, Document, Fact, IndexReport, Item, Matches, Passage, Person
from bioqa.settings import Settings

if TYPE_CHECKING:
    from bioqa.service import BioQA

__all__ = [
    "Answer",
    "BioQA",
    "BioQAError",
    "Citation",
    "Document",
    "Fact",
    "IndexReport",
    "Item",
    "Matches",
    "Passage",
    "Person",
    "Settings",
]


def __getattr__(name: str) -> "type[BioQA]":
    """Import the service on first use, so that `bioqa --help` and `bioqa check` do not pay for numpy."""
    if name != "BioQA":
        raise AttributeError(f"module 'bioqa' has no attribute {name!r}")
    from bioqa.service import BioQA

    return BioQA
