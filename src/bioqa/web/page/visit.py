"""What one open page remembers. The server keeps it in memory only, and no other page can see it."""

import threading
import time
import weakref
from collections import OrderedDict, deque
from dataclasses import dataclass, field

from bioqa.errors import NotFoundError
from bioqa.names.normalise import name_tokens
from bioqa.schema import Answer, Matches, PersonRef
from bioqa.web.address import Address

MAX_VISITS = 1000  # The page that has been idle longest is forgotten first.
VISIT_SECONDS = 12 * 3600  # A working day.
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
    address: Address = field(default_factory=Address)
    profile: str = ""
    profile_document: str = ""
    """Leads to the open profile's person once a corrected name has changed their id."""
    files_page: int = 0
    corrections_page: int = 0
    questions_page: int = 0
    matches: Matches | None = None
    wants_report: bool = False
    seen: object = None
    """What the tabs were last drawn from."""

    def turn(self, number: int) -> Turn:
        for turn in self.turns:
            if turn.number == number:
                return turn
        raise NotFoundError("That part of the conversation is no longer kept. Ask the question again.")


class Visits:
    """By Gradio's name for each open page. A `gr.State` would hold a connection open, and browsers allow only six."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, tuple[Visit, float]] = OrderedDict()
        self._lock = threading.Lock()

    def of(self, session: str) -> Visit:
        now = time.monotonic()
        with self._lock:
            while self._kept and next(iter(self._kept.values()))[1] < now - VISIT_SECONDS:
                self._kept.popitem(last=False)
            visit, _ = self._kept.pop(session, (Visit(), now))
            self._kept[session] = visit, now
            if len(self._kept) > MAX_VISITS:
                self._kept.popitem(last=False)
            return visit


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
            self._keep(visit, turn)
            return turn

    def resume(self, visit: Visit, turns: list[Turn]) -> None:
        """Only a visit that has no turns takes them."""
        with self._lock:
            for turn in () if visit.turns else turns[-self._max_turns :]:
                self._keep(visit, turn)

    def _keep(self, visit: Visit, turn: Turn) -> None:
        visit.turns = [*visit.turns, turn][-self._max_turns :]
        size = 1 + len(turn.answer.citations)
        self._room -= size
        while self._room < 0 and self._kept:
            its_visit, oldest, freed = self._kept.popleft()
            self._room += freed
            if holder := its_visit():
                holder.turns = [other for other in holder.turns if other is not oldest()]
        self._kept.append((weakref.ref(visit), weakref.ref(turn), size))
