"""What evaluation needs from the thing that it evaluates. `BioQA` is one."""

from collections.abc import Sequence
from typing import Protocol

from bioqa.schema import Answer, Citation, Document, IndexStatus, Person
from bioqa.settings import Settings


class Bios(Protocol):
    """The indexed bios, against which labels are checked."""

    def people(self) -> list[Person]: ...

    def person(self, person_id: str) -> Person: ...

    def documents(self, person_id: str) -> list[Document]: ...

    def passages(self, person_id: str) -> list[Citation]: ...


class System(Bios, Protocol):
    @property
    def settings(self) -> Settings: ...

    @property
    def location(self) -> str: ...

    def status(self) -> IndexStatus: ...

    def warm(self) -> None: ...

    def ask(self, question: str, history: Sequence[str] = (), *, explain: bool = False) -> Answer: ...
