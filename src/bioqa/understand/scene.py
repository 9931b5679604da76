"""What a question is resolved against: the people whom its message names, and the turns before it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bioqa.domain.dialogue import DialogueState, Obstacle, Reason
from bioqa.domain.query import Condition, Query
from bioqa.lang.english import CARDINALS, ORDINALS
from bioqa.lang.terms import words
from bioqa.names.link import Mention
from bioqa.schema import Person
from bioqa.store import Snapshot
from bioqa.understand.names import Names
from bioqa.understand.tags import Span

# A pronoun can mean this many people of the previous list.
_MOST_RECALLED = 200
_POSITIONS = {word: n for n, word in enumerate(ORDINALS)} | {"former": 0, "top": 0, "penultimate": -2}
_POSITIONS |= dict.fromkeys(["last", "latter", "final", "bottom"], -1)


class Unresolved(Exception):
    def __init__(self, reason: Reason, name: str = "", candidates: Iterable[Person] = ()) -> None:
        self.obstacle = Obstacle(reason, name, tuple(person.id for person in candidates))


@dataclass(frozen=True)
class Scene:
    index: Snapshot
    names: Names
    mentions: Sequence[Mention]
    earlier: Callable[[], Iterator[DialogueState]]
    """Earlier turns, newest first. Working one out may mean answering it, so only what is leant on is asked for."""
    last_answer: Callable[[], str]
    confined: tuple[Person, ...] = ()
    chosen: Mapping[str, str] = field(default_factory=dict)
    """For words that fit several people, the id that the asker chose."""

    @cached_property
    def previous(self) -> DialogueState:
        return next(self.earlier(), DialogueState())

    @cached_property
    def focus(self) -> list[Person]:
        return self.people(self.previous.focus[:_MOST_RECALLED])

    def people(self, ids: Iterable[str]) -> list[Person]:
        """As far as they are still in the index."""
        return list(self.index.people_by_id(ids).values())

    def mentions_in(self, span: Span) -> list[Mention]:
        return [mention for mention in self.mentions if span.holds(mention.start, mention.end)]

    def topic_before(self) -> str:
        """What "it" would mean."""
        query = self.previous.query
        if query is None:
            return ""
        return query.topic or next((condition.value for condition in query.all_conditions if condition.value), "")

    def place_before(self) -> str:
        """What "there" would mean: the answer, if a place was asked for, or else a place that was asked about."""
        query = self.previous.query
        if query is None:
            return ""
        if query.answer_type in ("body", "location") and (answer := self.last_answer()):
            return answer
        named: list[Query | Condition] = [query, *query.all_conditions]
        return next((place for one in named if (place := one.organisation or one.place)), "")

    def one_of(self, people: Sequence[Person], typed: str, hint: str = "") -> Person:
        """The person meant. `hint` is the rest of the question, whose names may tell namesakes apart."""
        fitting = [person for person in people if person.id == self.chosen.get(typed)]
        fitting = fitting or [person for person in people if person in self.confined] or list(people)
        if len(fitting) == 1:
            return fitting[0]
        if person := self.names.by_description(hint, fitting, names_only=True):
            return person
        recent = [person for person in fitting if person.id in self.previous.focus]
        if len(recent) == 1:
            return recent[0]
        raise Unresolved("namesakes", typed, fitting) if fitting else Unresolved("nobody")

    def at_position(self, typed: str) -> list[Person]:
        """Those whom "the third" or "the other one" picks from the latest list that is long enough."""
        picked = positions(typed)
        for state in self.earlier():
            if not picked and state.listed:
                others = [person_id for person_id in state.listed if person_id not in self.previous.focus]
                return self.people((others or state.listed)[:_MOST_RECALLED])
            shown = state.listed[slice(*state.on_screen)] if state.on_screen else ()
            for listed in (shown, state.listed):
                if listed and all(-len(listed) <= position < len(listed) for position in picked):
                    return self.people(listed[position] for position in picked)
        raise Unresolved("no_position", typed)


def positions(typed: str) -> list[int]:
    """Counted from 0, or back from -1. Empty for "the other one"."""
    said = words(typed)
    digits = [word.rstrip("stndrh") for word in said]
    ranks = [_POSITIONS[word] for word in said if word in _POSITIONS]
    ranks += [int(number) - 1 for number in digits if number.isdecimal() and len(number) < 6 and int(number)]
    counts = [CARDINALS.index(word) + 1 for word in said if word in CARDINALS]
    if ranks and counts and counts[0] > 1:
        return list(range(counts[0]) if ranks[0] == 0 else range(-counts[0], 0))
    if len(ranks) == 2 and ranks[1] == -1 and "and" not in said:
        return [-ranks[0] - 1]
    return ranks or [count - 1 for count in counts if count > 1 or "number" in said][:1]
