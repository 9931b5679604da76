"""Everyone, held in memory for each version of the index, so that a search reads little of it."""

from collections.abc import Iterator, Sequence

import numpy as np

from bioqa.directory.roles import stated_role
from bioqa.lang.letters import fold
from bioqa.lang.terms import words
from bioqa.names.forms import name_forms
from bioqa.names.normalise import GENERATIONS, name_tokens
from bioqa.schema import Person
from bioqa.store import Snapshot, StoredPassage

_PEOPLE_AT_ONCE = 1_000  # Bounds the passages in memory.


class Catalogue:
    """A person's row is their place by surname."""

    def __init__(self, index: Snapshot) -> None:
        self.people = sorted(index.people(), key=surname_first)
        self.rows = {person.id: row for row, person in enumerate(self.people)}
        by_given_name = sorted(range(len(self.people)), key=lambda row: fold(self.people[row].name))
        self.by_given_name = np.array(by_given_name, dtype=np.int64)
        self.name_words = [_spaced(_name_words(person)) for person in self.people]
        self.role_words = [_spaced(words(stated_role(person.headline))) for person in self.people]
        self.row_of_passage = {passage.id: self.rows[passage.person_id] for passage in self.passages(index)}
        self.is_grouped = False
        """Whether the filters have been made, which takes several times as long as all this."""

    def passages(self, index: Snapshot) -> Iterator[StoredPassage]:
        """Everyone's, with each person's together."""
        for first in range(0, len(self.people), _PEOPLE_AT_ONCE):
            yield from index.passages_of([person.id for person in self.people[first : first + _PEOPLE_AT_ONCE]])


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
