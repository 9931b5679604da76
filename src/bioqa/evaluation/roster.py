"""Whom a label's name means. Stricter than the matching of names in questions: it forgives no typo."""

import re
from collections import defaultdict
from collections.abc import Iterable

from bioqa.names.normalise import name_tokens
from bioqa.schema import Person

Ids = frozenset[str]
_Name = frozenset[str]

_BETWEEN_NAMES = re.compile(r",|&|\band\b")


class Roster:
    def __init__(self, people: Iterable[Person]) -> None:
        self._by_token: dict[str, list[tuple[_Name, bool, str]]] = defaultdict(list)
        for person in people:
            for form in (person.name, *person.aliases):
                name = frozenset(name_tokens(form))
                for token in name:
                    self._by_token[token].append((name, form != person.name, person.id))

    def find(self, label: str) -> list[Ids]:
        """For each person whom the label names, everyone of that name. Empty if somebody is missing."""
        parts = [self._closest(part) for part in _BETWEEN_NAMES.split(label) if len(name_tokens(part)) > 1]
        if len(parts) > 1:  # "Ann Lee, Bob Ray" is two people, unless it is "de Wit, Jan Pieter".
            whole = self._closest(label, at_most=0)
            return [whole] if whole else parts if all(parts) else []
        return [ids] if (ids := self._closest(label)) else []

    def knows(self, token: str) -> bool:
        """Whether it is part of anybody's name."""
        return token in self._by_token

    def _closest(self, label: str, at_most: int = 3) -> Ids:
        wanted = frozenset(name_tokens(label))
        ranked: dict[tuple[int, bool], set[str]] = defaultdict(set)
        for token in wanted:
            for name, is_alias, person_id in self._by_token.get(token, ()):
                distance = _distance(wanted, name)
                if distance is not None and distance <= at_most:
                    ranked[distance, is_alias].add(person_id)
        if not ranked:
            return frozenset()
        best = min(ranked)
        return frozenset() if best[0] == 3 and len(ranked[best]) > 1 else frozenset(ranked[best])


def _distance(label: _Name, name: _Name) -> int | None:
    """0: the same words. 1: but for initials. 2: but for middle names. 3: part of the name, good only if unique."""
    if label == name:
        return 0
    label_words, name_words = ({token for token in tokens if not _is_initial(token)} for tokens in (label, name))
    shorter, longer = sorted((label_words, name_words), key=len)
    if len(shorter) > 1 and shorter <= longer:
        return 1 if shorter == longer else 2
    if label_words and label_words <= name and label - label_words <= {token[0] for token in name}:
        return 3
    return None


def _is_initial(token: str) -> bool:
    return len(token) == 1 and token.isascii()
