"""A reply being put together: its lines, and the numbered citations that they point to."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bioqa.domain.findings import Finding
from bioqa.schema import Citation, Item, Person, PersonRef, Row, Shape, Status
from bioqa.store import Snapshot


def ref(source: Person | Citation) -> PersonRef:
    if isinstance(source, Citation):
        return PersonRef(id=source.person_id, name=source.person)
    return PersonRef(id=source.id, name=source.name)


def series(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def beside(finding: Finding) -> str:
    return f" ({finding.detail})" if finding.detail else ""


@dataclass
class Reply:
    """The questions of one message share their citations, and nothing else."""

    index: Snapshot
    citations: list[Citation]
    status: Status = "not_found"
    answer: str = ""
    shape: Shape = "text"
    items: list[Item] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    people: list[PersonRef] = field(default_factory=list)
    possible: list[PersonRef] = field(default_factory=list)
    cited: list[int] = field(default_factory=list)
    """The numbers that this question used."""
    _numbers: dict[tuple[str, int, int], int] = field(init=False)

    def __post_init__(self) -> None:
        self._numbers = {(c.document_id, c.start, c.end): number for number, c in enumerate(self.citations, 1)}

    def number(self, citation: Citation) -> int:
        key = (citation.document_id, citation.start, citation.end)
        if key not in self._numbers:
            self.citations.append(citation)
            self._numbers[key] = len(self.citations)
        self.cited.append(self._numbers[key])
        return self._numbers[key]

    def numbers(self, citations: Sequence[Citation]) -> list[int]:
        return list(dict.fromkeys(map(self.number, citations)))

    def cite(self, *citations: Citation) -> str:
        """The markers of these citations."""
        return "".join(f"[{number}]" for number in self.numbers(citations))

    def row(self, person: PersonRef, detail: str, citations: Sequence[Citation]) -> None:
        self.rows.append(Row(person=person, detail=detail, citations=self.numbers(citations)))

    def itemise(self, shape: Shape, findings: Sequence[Finding]) -> list[str]:
        """Make each finding an item, and return a line for each."""
        self.shape = shape
        self.items = [
            Item(text=one.text, detail=one.detail, citations=self.numbers(one.citations), count=one.count)
            for one in findings
        ]
        return [f"- {one.text}{beside(one)} {self.cite(*one.citations)}" for one in findings]

    def persons(self, ids: Sequence[str]) -> list[Person]:
        found = self.index.people_by_id(ids)
        return [found[person_id] for person_id in ids if person_id in found]

    def give(self, answer: str) -> None:
        self.status, self.answer = "answered", answer
