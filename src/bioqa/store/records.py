"""What goes into the store and comes out of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bioqa.schema import Citation, Passage


@dataclass(frozen=True)
class Stamps:
    """What an index was made from. Another `embedder` stops questions; another `pipeline` only means parsing again."""

    embedder: str = ""
    pipeline: str = ""
    overrides: str = ""
    corpus: str = ""
    corpus_hash: str = ""
    hides: bool = False
    """Some documents were left out. Nothing of them is stored, so every sync reads them again."""


@dataclass(frozen=True)
class StoredFile:
    digest: str
    warnings: list[str] = field(default_factory=list)


class NewPassage(NamedTuple):
    start: int
    end: int
    section: str
    page: int | None
    structured: bool


@dataclass(frozen=True, slots=True)
class NewDocument:
    id: str
    source: str
    digest: str
    text: str
    headline: str
    clues: str
    warnings: list[str]
    passages: list[NewPassage]

    def searched_text(self, passage: NewPassage) -> str:
        return searched_text(passage.section, self.text[passage.start : passage.end])


@dataclass(frozen=True, slots=True)
class NewPerson:
    id: str
    name: str
    aliases: list[str]
    document_ids: list[str]
    former_ids: list[str]


@dataclass(frozen=True, slots=True)
class StoredPassage:
    id: int
    person_id: str
    person: str
    document_id: str
    source: str
    start: int
    end: int
    section: str
    page: int | None
    structured: bool
    text: str
    terms: str
    """The keyword terms of the searched text, with spaces between."""

    @property
    def searched_text(self) -> str:
        return searched_text(self.section, self.text)

    def passage(self) -> Passage:
        return Passage(
            person=self.person,
            person_id=self.person_id,
            document_id=self.document_id,
            start=self.start,
            end=self.end,
            text=self.text,
        )

    def citation(self) -> Citation:
        return Citation(
            person=self.person,
            person_id=self.person_id,
            document_id=self.document_id,
            source=self.source,
            section=self.section,
            page=self.page,
            quote=self.text,
            start=self.start,
            end=self.end,
            structured=self.structured,
        )


def searched_text(section: str, text: str) -> str:
    """A passage as both indexes see it: under its nearest heading, and without its owner, who is never searched for."""
    heading = section.rpartition(" > ")[2]
    flat = " ".join(text.split())
    return flat if not heading or flat.startswith(heading) else f"{heading}: {flat}"
