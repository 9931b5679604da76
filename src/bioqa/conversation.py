"""Answering one message of a conversation, working out earlier turns only as far as it leans on them."""

import functools
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from bioqa.answer.deps import Deps
from bioqa.answer.respond import respond
from bioqa.domain.dialogue import DialogueState, Pending, Request
from bioqa.domain.findings import Outcome
from bioqa.domain.query import PERSON, SMALL_TALK, Query
from bioqa.models.parser import shared_tagger
from bioqa.names.link import Mention
from bioqa.present.answers import Part, presented
from bioqa.present.explanation import explanation
from bioqa.schema import Answer, Context, Person
from bioqa.understand.choices import settled
from bioqa.understand.names import Names
from bioqa.understand.parse import Reading, parse
from bioqa.understand.resolve import resolve
from bioqa.understand.scene import Scene
from bioqa.understand.state import packed, state_after, state_before_answering, unpacked
from bioqa.understand.typos import Typo, mended, typos

# Turns that count. A run of "and then?" can lean on a name given this long ago.
REMEMBERED = 16
# Earlier turns that came as text are answered again where need be, but no more than this many.
_MOST_ANSWERED_AGAIN = 4


class Conversation:
    def __init__(
        self, deps: Deps, history: Sequence[str | Context], second_reader: Callable[[str], Query | None]
    ) -> None:
        """`second_reader` is tried on a message that the parser is unsure of."""
        self._second_reader = functools.cache(second_reader)
        self._deps, self._names = deps, Names(deps.index, deps.models)
        self._history = list(history[-REMEMBERED:])
        self._states: dict[tuple[int, bool], DialogueState | None] = {}
        self._answered_again = 0
        self._recalling = 0.0

    def ask(self, message: str, confined: Sequence[Person], *, explain: bool) -> Answer:
        began = time.perf_counter()
        mistyped = self._typos(message)
        parts, state = self._turn(mended(message, mistyped), len(self._history), tuple(confined), in_full=True)
        parts[0] = _noting(parts[0], mistyped)
        answer = presented(self._deps.index, self._names.nearest, parts, confined)
        answer.question = message
        answer.context.state = packed(state) if state else ""
        answer.explanation = explanation(self._deps.index, parts) if explain else None
        answer.elapsed_ms = round(1000 * (time.perf_counter() - began - self._recalling), 1)
        return answer

    def _typos(self, message: str) -> list[Typo]:
        """Outside people's names, which have their own rules."""
        found = typos(message, self._deps.index, shared_tagger().knows)
        names = self._read(message)[1] if found else []
        return [typo for typo in found if not any(name.start <= typo.word.start < name.end for name in names)]

    def _read(self, message: str) -> tuple[list[Reading], list[Mention]]:
        spelled = self._names.spelled(message)
        parsed = parse(message, shared_tagger(), [(m.start, m.end) for m in spelled if m.people])
        if parsed.is_unsure and (query := self._second_reader(message)):
            parsed = parsed.read_as(query)
        return parsed.readings, self._names.mentions(spelled, parsed)

    def _scene(self, turn: int, mentions: Sequence[Mention], confined: tuple[Person, ...]) -> Scene:
        def last_answer() -> str:
            return next(self._earlier(turn, in_full=True), DialogueState()).answer

        return Scene(self._deps.index, self._names, mentions, lambda: self._earlier(turn), last_answer, confined)

    def _turn(
        self, message: str, turn: int, confined: tuple[Person, ...], *, in_full: bool
    ) -> tuple[list[Part], DialogueState | None]:
        """Each question of a message in order. Unless `in_full`, one is answered only if that settles its subject."""
        readings, mentions = self._read(message)
        scene, waiting = self._scene(turn, mentions, confined), Pending(message, "", asked=message)
        if choice := settled(scene, message, readings[0]):
            waiting = replace(choice, asked=message)
            readings, mentions = self._read(choice.message)
            scene = replace(self._scene(turn, mentions, ()), chosen=dict(choice.chosen))
            scene = replace(scene, earlier=lambda: (state for state in self._earlier(turn) if not state.pending))
        parts, state = [], None
        for reading in readings:
            request = resolve(_own(scene, reading, readings, state), reading)
            if request.query.kind in SMALL_TALK:
                return [Part(request, Outcome(request.query))], None
            if not in_full and len(readings) == 1 and (state := state_before_answering(request)):
                return [], state
            parts.append(Part(request, self._outcome(request, is_current=turn == len(self._history))))
            after = state_after(parts[-1].outcome, waiting)
            state = replace(after, listed=after.listed or (state.listed if state else ()))
            if state.pending:
                return parts[-1:], state
        return parts, state

    def _outcome(self, request: Request, *, is_current: bool) -> Outcome:
        self._answered_again += not is_current
        if request.obstacle or (not is_current and self._answered_again > _MOST_ANSWERED_AGAIN):
            return Outcome(request.query, obstacle=request.obstacle)
        return respond(self._deps, request.query)

    def _earlier(self, turn: int, *, in_full: bool = False) -> Iterator[DialogueState]:
        """Newest first. Small talk, and a turn that could not be put to the bios, leave no state."""
        for earlier in reversed(range(turn)):
            if (earlier, in_full) not in self._states:
                began, before = time.perf_counter(), self._recalling
                self._states[earlier, in_full] = self._state(earlier, in_full=in_full)
                self._recalling = before + time.perf_counter() - began
            if (state := self._states[earlier, in_full]) and state.query:
                yield state

    def _state(self, turn: int, *, in_full: bool) -> DialogueState | None:
        told = self._history[turn]
        if isinstance(told, str):
            return self._turn(mended(told, self._typos(told)), turn, (), in_full=in_full)[1]
        if told.state:
            return unpacked(told, self._deps.settings.max_question_chars)
        return self._without_state(told) if told.kind != "help" else None

    def _without_state(self, context: Context) -> DialogueState:
        """A context that holds only its question and its people, as clients may still have."""
        people = tuple(context.person_ids)
        reading = self._read(context.question.replace(f"{PERSON}'s", "her").replace(PERSON, "she"))[0][0]
        query = resolve(self._scene(0, [], ()), reading).query
        if context.kind != "who":
            query = replace(query, text=context.question, person_ids=people, trail=tuple(context.trail[-4:]))
        if context.pending and people:
            message = context.question.replace(PERSON, "she")
            return DialogueState(query, people, people, pending=Pending(message, "she"))
        return DialogueState(query, people, people if len(people) > 1 else (), answer=context.answer)


def _noting(part: Part, mistyped: Sequence[Typo]) -> Part:
    taken = ((typo.word.text, f"“{typo.meant}”") for typo in mistyped)
    return replace(part, request=replace(part.request, taken=(*part.request.taken, *taken)))


def _own(scene: Scene, reading: Reading, readings: Sequence[Reading], before: DialogueState | None) -> Scene:
    """The scene of one question among several: the one before it is its previous turn."""
    others = [other.span for other in readings if other is not reading]
    mentions = [
        mention
        for mention in scene.mentions
        if reading.span.holds(mention.start, mention.end)
        or not (before or any(span.holds(mention.start, mention.end) for span in others))
        or (not before and not scene.mentions_in(reading.span))
    ]
    if before is None:
        return replace(scene, mentions=mentions)
    return replace(
        scene, mentions=mentions, earlier=lambda: chain([before], scene.earlier()), last_answer=lambda: before.answer
    )
