"""One turn being planned: what it knows of the turn before, and how a subject is settled."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bioqa.answering.planning import forms, references
from bioqa.answering.planning.forms import PERSON
from bioqa.answering.planning.plan import Plan
from bioqa.answering.planning.subjects import Subjects
from bioqa.answering.query import analyse, coverage, proper_names
from bioqa.names.link import Mention
from bioqa.names.normalise import name_tokens
from bioqa.schema import Context, Kind, Person
from bioqa.store import Snapshot

# A follow-up can pick from this many people of the previous list.
_MOST_RECALLED = 200


@dataclass
class Turn:
    index: Snapshot
    subjects: Subjects
    recall: Callable[[], Context]
    """Works out the previous turn, which may mean answering it. Called only if this turn leans on it."""
    confined: tuple[Person, ...] = ()

    @cached_property
    def previous(self) -> Context:
        return self.recall()

    @cached_property
    def earlier(self) -> list[Person]:
        """Those whom the previous turn was about, as far as they are still in the index."""
        return [person for id in self.previous.person_ids[:_MOST_RECALLED] if (person := self.index.person(id))]

    @property
    def earlier_topic(self) -> str:
        """What "it" would mean."""
        return first_name_in(f"who {self.previous.topic}") if self.previous.kind == "who" else self.previous.topic

    def is_new(self, mention: Mention) -> bool:
        """A lone name that the present subject's own bio holds is somebody in their story, not a new subject."""
        if mention.words > 1 or len(self.earlier) != 1 or self.earlier[0] in mention.people:
            return True
        return not self.subjects.tells_of_a_namesake(self.earlier[0], mention)

    def stays_with_earlier(self, text: str, *, asks_who: bool = False) -> bool:
        """Whether a question that names nobody goes on about the one person of the previous turn."""
        if self.confined or len(self.earlier) != 1 or self.previous.pending:
            return False
        bio = [passage.terms for passage in self.index.passages_of([self.earlier[0].id])]
        units = analyse(text, self.index)
        if any(unit.proper and unit.known and not coverage([unit], bio) for unit in units):
            return False
        if asks_who:
            return bool(re.search(r"\b(?:the|that|this|it|else|some|any)\b", text)) or coverage(units, bio) > 0.99
        return forms.is_a_question(text) or not units or bool(re.match(r"any|more|and\b", text, re.I))

    def about(
        self, template: str, people: Sequence[Person], mention: Mention | None = None, *, together: bool = False
    ) -> Plan:
        """A question about one of `people`, or about them all if they are meant `together`."""
        kind, typed = kind_of(template, named=True), mention.typed if mention else ""
        if self.confined and not (people := [person for person in people if person in self.confined]):
            return Plan(kind, template, called=typed, obstacle="nobody", note="That person is not among those chosen.")
        if len(people) > 1 and together:
            return Plan("compare", template, tuple(people))
        if len(people) > 1 and (told := references.by_qualifier(template, people, self.index)):
            people, template = [told[0]], told[1]
        if len(people) > 1 and mention and not self.previous.pending:
            recent = [person for person in people if person.id in self.previous.person_ids]
            people = recent if len(recent) == 1 else people
        if len(people) > 1:
            return Plan(kind, template, tuple(people), called=typed, obstacle="namesakes")
        called = typed if mention and mention.exact and typed in people[0].name.split() else ""
        topic = first_name_in(template.replace(PERSON, "they"))
        return Plan(kind, template, tuple(people), topic, called, note=how_taken(typed, people[0]))


def first_name_in(text: str) -> str:
    return next(iter(proper_names(text)), "")


def kind_of(template: str, *, named: bool) -> Kind:
    if named and forms.SUMMARY.search(template):
        return "summary"
    return "yesno" if forms.YES_OR_NO.match(template) else "fact"


def how_taken(typed: str, person: Person) -> str:
    plain = not typed or name_tokens(typed) == name_tokens(person.name)
    return "" if plain else f"Taking “{typed}” to mean {person.name}."
