"""What one open page remembers. Gradio keeps a copy for each, in memory only, and no other page can see it."""

import threading
import weakref
from collections import deque
from dataclasses import dataclass, field

from bioqa.errors import NotFoundError
from bioqa.names.normalise import name_tokens
from bioqa.schema import Answer, Matches, PersonRef

MAX_CITATIONS = 100_000  # In all conversations together: a few hundred megabytes at most.


@dataclass
class Turn:
    number: int
    answer: Answer
    scoped: bool = False
    """The question was confined to a person whom its words may not name."""
    page: int = 0

    @property
    def leans_on_context(self) -> bool:
        """Whether the question was taken to be about someone whom it does not name."""
        asked, understood = (set(name_tokens(text)) for text in (self.answer.question, self.answer.understood))
        names = [set(name_tokens(person.name)) for person in self.answer.people]
        return any(name <= understood and name.isdisjoint(asked) for name in names)


@dataclass
class Visit:
    turns: list[Turn] = field(default_factory=list)
    scope: PersonRef | None = None
    profile: str = ""
    profile_document: str = ""
    """Leads to the open profile's person once a corrected name has changed their id."""
    people_page: int = 0
    files_page: int = 0
    corrections_page: int = 0
    questions_page: int = 0
    matches: Matches | None = None
    left_out: list[PersonRef] = field(default_factory=list)
    wants_report: bool = False
    seen: object = None
    """What the tabs were last drawn from."""

    def turn(self, number: int) -> Turn:
        for turn in self.turns:
            if turn.number == number:
                return turn
        raise NotFoundError("That part of the conversation is no longer kept. Ask the question again.")


class Transcripts:
    """Adds turns to visits, within one budget for all of them: a single list can cite thousands of people."""

    def __init__(self, max_turns: int, max_citations: int = MAX_CITATIONS) -> None:
        self._max_turns = max(max_turns, 1)
        self._room = max_citations
        self._kept: deque[tuple[weakref.ref[Visit], weakref.ref[Turn], int]] = deque()
        self._lock = threading.Lock()

    def add(self, visit: Visit, answer: Answer, *, scoped: bool) -> Turn:
        with self._lock:
            number = visit.turns[-1].number + 1 if visit.turns else 1
            turn = Turn(number, answer.model_copy(update={"passages": []}), scoped)
            visit.turns = [*visit.turns, turn][-self._max_turns :]
            size = 1 + len(answer.citations)
            self._room -= size
            while self._room < 0 and self._kept:
                its_visit, oldest, freed = self._kept.popleft()
                self._room += freed
                if holder := its_visit():
                    holder.turns = [other for other in holder.turns if other is not oldest()]
            self._kept.append((weakref.ref(visit), weakref.ref(turn), size))
            return turn
