"""Everyone, held in memory for each version of the index, so that a search with filters reads little of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from bioqa.answer.careers import people_at
from bioqa.answer.careers.stints import careers_of
from bioqa.directory.facets import Grouping, Mask, Member, career_groupings, field_groupings
from bioqa.directory.roles import role_of
from bioqa.directory.topics import stated_topics
from bioqa.directory.values import Filter
from bioqa.lang.letters import fold
from bioqa.lang.terms import words
from bioqa.names.forms import name_forms
from bioqa.names.normalise import GENERATIONS, name_tokens
from bioqa.schema import Person
from bioqa.store import FactFilter, Snapshot

_PEOPLE_AT_ONCE = 1_000  # Bounds the passages in memory while topics are read.


class Catalogue:
    """A person's row is their place by surname."""

    def __init__(self, index: Snapshot) -> None:
        self.people = sorted(index.people(), key=surname_first)
        self.rows = {person.id: row for row, person in enumerate(self.people)}
        by_given_name = sorted(range(len(self.people)), key=lambda row: fold(self.people[row].name))
        self.by_given_name = np.array(by_given_name, dtype=np.int64)
        by_person = careers_of(index, FactFilter())
        careers = [by_person.get(person.id, []) for person in self.people]
        self.roles = [role_of(person.headline, career) for person, career in zip(self.people, careers, strict=True)]
        self.name_words = [_spaced(_name_words(person)) for person in self.people]
        self.role_words = [_spaced(words(role)) for role in self.roles]
        self.row_of_passage: dict[int, int] = {}
        topics = Grouping("topic", self._topics(index), len(self.people))
        groupings = [*field_groupings(index, self.rows), topics, *career_groupings(index, careers)]
        groupings.sort(key=lambda grouping: 2 * grouping.people < len(self.people))  # Those of a minority go last.
        self.groupings = {grouping.key: grouping for grouping in groupings}

    def passing(self, index: Snapshot, filters: Sequence[Filter]) -> Mask:
        mask = np.ones(len(self.people), dtype=np.bool_)
        for facet, value in filters:
            members = self.groupings[facet].members(value) if facet in self.groupings else None
            mask &= self._under_another_name(index, facet, value) if members is None else members
        return mask

    def _under_another_name(self, index: Snapshot, facet: str, value: str) -> Mask:
        """An address may name an organisation as the bios no longer mostly do."""
        mask = np.zeros(len(self.people), dtype=np.bool_)
        for relation in ("studied_at", "worked_at"):
            if facet == relation:
                mask[[self.rows[person_id] for person_id in people_at(index, relation, value)]] = True
        return mask

    def _topics(self, index: Snapshot) -> Iterator[Member]:
        """Someone who states "geometric deep learning" also counts under "deep learning", if another states that."""
        stated: defaultdict[int, dict[str, str]] = defaultdict(dict)
        for first in range(0, len(self.people), _PEOPLE_AT_ONCE):
            passages = index.passages_of([person.id for person in self.people[first : first + _PEOPLE_AT_ONCE]])
            self.row_of_passage |= {passage.id: self.rows[passage.person_id] for passage in passages}
            for person_id, own in groupby(passages, lambda passage: passage.person_id):
                stated[self.rows[person_id]] = stated_topics(own)
        wordings = {key: wording for topics in stated.values() for key, wording in topics.items()}
        for row, topics in stated.items():
            for key, wording in topics.items():
                yield row, key, wording
                yield from ((row, part, wordings[part]) for part in _shorter(key) if part in wordings)


def catalogue_of(index: Snapshot) -> Catalogue:
    return index.remember(Catalogue)


def surname_first(person: Person) -> tuple[tuple[str, ...], str]:
    """The surname is taken to be the last word, so "van Doe" stands under D and "Roe-Poe" under R."""
    parts = [tokens for word in person.name.split() if (tokens := name_tokens(word)) and tokens[0] not in GENERATIONS]
    return tuple(token for part in (*parts[-1:], *parts[:-1]) for token in part), person.id


def _name_words(person: Person) -> list[str]:
    return [token for form in name_forms(person.name, person.aliases) for token in form]


def _spaced(tokens: Sequence[str]) -> str:
    return f" {' '.join(tokens)} "


def _shorter(key: str) -> Iterator[str]:
    """The runs of two terms or more inside a topic."""
    parts = key.split()
    for size in range(2, len(parts)):
        yield from (" ".join(parts[first : first + size]) for first in range(len(parts) - size + 1))
