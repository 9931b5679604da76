"""Putting an answer together: its lines, and the numbered citations that they point to."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bioqa.answering.planning.plan import Plan
from bioqa.schema import Answer, Citation, Context, Person, PersonRef, Row, Status
from bioqa.store import StoredPassage


def ref(person: Person | StoredPassage) -> PersonRef:
    if isinstance(person, StoredPassage):
        return PersonRef(id=person.person_id, name=person.person)
    return PersonRef(id=person.id, name=person.name)


def series(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def flat(text: str) -> str:
    return " ".join(text.split())


@dataclass
class Reply:
    plan: Plan
    lines: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    citations: list[Citation] = field(default_factory=list)
    _numbers: dict[int, int] = field(default_factory=dict)

    def number(self, passage: StoredPassage) -> int:
        if passage.id not in self._numbers:
            self.citations.append(passage.citation())
            self._numbers[passage.id] = len(self.citations)
        return self._numbers[passage.id]

    def cite(self, *passages: StoredPassage) -> str:
        """The markers of these passages."""
        return "".join(f"[{self.number(passage)}]" for passage in passages)

    def row(self, person: PersonRef, detail: str, passages: Sequence[StoredPassage]) -> None:
        self.rows.append(Row(person=person, detail=detail, citations=[self.number(passage) for passage in passages]))

    def finish(
        self,
        status: Status,
        answer: str = "",
        *,
        people: Sequence[PersonRef] | None = None,
        possible: Sequence[PersonRef] = (),
        confidence: float | None = None,
        context: Context | None = None,
    ) -> Answer:
        plan = self.plan
        about = [ref(person) for person in plan.people] if people is None else list(people)
        told = answer if plan.kind == "fact" else ""
        return Answer(
            question="",
            understood=plan.question(),
            context=context or plan.context([person.id for person in about]).model_copy(update={"answer": told}),
            kind=plan.kind,
            status=status,
            answer=answer,
            text="\n".join([*self.lines, *([plan.note] if plan.note else [])]),
            note=plan.note,
            people=about,
            possible=list(possible),
            rows=self.rows,
            citations=self.citations,
            confidence=None if confidence is None else round(confidence, 3),
        )
