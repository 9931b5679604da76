"""A question as it is taken, once names and references are resolved."""

from dataclasses import dataclass
from typing import Literal

from bioqa.answering.planning.forms import PERSON
from bioqa.schema import Context, Kind, Person

Obstacle = Literal["namesakes", "nobody", "negative"]


@dataclass(frozen=True)
class Plan:
    kind: Kind
    template: str
    """The question, with `{person}` where its subject stands."""
    people: tuple[Person, ...] = ()
    """The subject; those compared; those to choose from; or, for a list, those to whom it is confined."""
    topic: str = ""
    """For a list, what people must satisfy. Otherwise the project, paper or place in question, if there is one."""
    called: str = ""
    """The part of the subject's name that the asker used, where it is right."""
    obstacle: Obstacle | None = None
    stranger: str = ""
    """A person without a bio whom the question is about."""
    near: tuple[Person, ...] = ()
    left_out: tuple[str, ...] = ()
    """Ids that are not searched for a list: the adviser, in a list of their students."""
    besides: tuple[str, ...] = ()
    """Ids that were listed before, which "who else?" leaves out."""
    otherwise: "Plan | None" = None
    """Another reading, tried when this one finds nothing."""
    note: str = ""
    trail: tuple[str, ...] = ()
    """Earlier questions on the same subject, which a vague follow-up leans on."""

    def question(self, name: str | None = None) -> str:
        names = "" if self.obstacle else " and ".join(person.name for person in self.people)
        return self.template.replace(PERSON, name or names or self.called or "that person")

    def context(self, person_ids: list[str] | None = None) -> Context:
        return Context(
            kind=self.kind,
            question=self.template,
            topic=self.topic,
            trail=list(self.trail),
            person_ids=[person.id for person in self.people] if person_ids is None else person_ids,
            pending=self.obstacle == "namesakes",
        )
