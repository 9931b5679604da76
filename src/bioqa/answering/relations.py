"""Studying at a place and working there are different things: how each is asked for, and how a clause states it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bioqa.answering import cues
from bioqa.answering.query import Unit
from bioqa.lang.terms import terms
from bioqa.store import StoredPassage


@dataclass(frozen=True)
class Relation:
    """A way of being tied to a named place or thing: how it is asked for, and how a clause states it."""

    asked: re.Pattern[str]
    stated: re.Pattern[str]


def _relation(asked: str, stated: str) -> Relation:
    return Relation(re.compile(asked, re.I), re.compile(stated, re.I))


_RELATIONS = (
    _relation(
        r"\b(?:stud(?:y|ied|ies|ying) (?:at|in)|(?:went|go) to|attended|graduated?|alumn\w+|educated|(?:a "
        r"|their )degree from)\b",
        r"\b(?:graduat\w+|attend\w*|stud(?:y|ied|ies|ying|ent)|degree|educated|alumn\w+|major\w*|bachelor\w*|master\w*"
        r"|doctorate|undergrad\w*|ph\.? ?d|[bm]\.? ?[as]c?|ll\.? ?[bm]|[jm]\.? ?d|a\.[bm]|mba|education)\b",
    ),
    _relation(
        r"\b(?:work(?:s|ed|ing)? (?:at|for|in)|employed(?: (?:at|by))?|(?:an )?employee of|job at)\b",
        r"\b(?:work\w*|employ\w+|join\w+|intern\w*|professor|lecturer|postdoc\w*|engineer|scientist|researcher|director"
        r"|research|associate|manager|president|head|fellow|staff|position|role|taught|instructor|analyst|developer|consultant)\b",
    ),
)

# These tie a person to a name without their having studied or worked there.
_OTHER_TIES = re.compile(r"\b(?:award\w*|prize|fellowship|scholarship|grant|fund\w*|sponsor\w*|collaborat\w+)\b", re.I)


def asked_relation(text: str) -> Relation | None:
    return next((relation for relation in _RELATIONS if relation.asked.search(text)), None)


def is_tied_otherwise(relation: Relation | None, units: Sequence[Unit], passages: Iterable[StoredPassage]) -> bool:
    """Whether every clause that holds the name asked about states some other tie to it, and not this one."""
    names = [unit for unit in units if unit.proper]
    if relation is None or not names:
        return False
    clauses = [
        f"{passage.section}: {clause}"
        for passage in passages
        for clause in cues.sentences(passage.text)
        if any(name.count(" ".join(terms(clause))) for name in names)
    ]
    others = [_OTHER_TIES, *(other.stated for other in _RELATIONS if other is not relation)]
    return bool(clauses) and all(
        not relation.stated.search(clause) and any(other.search(clause) for other in others) for clause in clauses
    )
