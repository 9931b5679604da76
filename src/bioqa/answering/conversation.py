"""Answering one question of a conversation, working out earlier turns only as far as it leans on them."""

import dataclasses
import functools
import time
from collections.abc import Sequence
from typing import Any

from bioqa.answering.inquiry import Inquiry
from bioqa.answering.planning.plan import Plan
from bioqa.answering.planning.planner import plan_question
from bioqa.answering.planning.references import LAST_ANSWER
from bioqa.answering.planning.subjects import Subjects
from bioqa.answering.planning.turn import Turn
from bioqa.answering.respond import respond
from bioqa.answering.retrieval import Hit
from bioqa.models.toolkit import Toolkit
from bioqa.schema import Answer, Context, Person
from bioqa.settings import Settings
from bioqa.store import Snapshot

# Turns that count. A run of "and then?" can lean on a name given this long ago.
REMEMBERED = 16
_PASSAGES_SHOWN = 10


class Conversation:
    def __init__(self, index: Snapshot, models: Toolkit, settings: Settings, history: Sequence[str | Context]) -> None:
        self._index, self._models, self._settings = index, models, settings
        self._history = list(history[-REMEMBERED:])
        self._subjects = Subjects(index, models)
        self._recalling = 0.0

    def ask(self, question: str, confined: Sequence[Person], *, explain: bool) -> Answer:
        began = time.perf_counter()
        turn = Turn(self._index, self._subjects, lambda: self._recall(question), tuple(confined))
        plan = plan_question(turn, question)
        inquiry = Inquiry(self._index, self._models, self._settings)
        answer = respond(inquiry, plan)
        answer.question = question
        if plan.kind == "compare":
            inquiry.ranked.sort(key=lambda hit: -hit.score)
        answer.passages = [hit.passage.passage() for hit in inquiry.ranked[:_PASSAGES_SHOWN]]
        answer.explanation = _explanation(plan, inquiry) if explain else None
        answer.elapsed_ms = round(1000 * (time.perf_counter() - began - self._recalling), 1)
        return answer

    def _recall(self, question: str) -> Context:
        began = time.perf_counter()
        context = self._context_after(len(self._history), with_answer=bool(LAST_ANSWER.search(question)))
        self._recalling += time.perf_counter() - began
        return context

    def _context_after(self, turns: int, *, with_answer: bool = False) -> Context:
        if turns == 0:
            return Context()
        turn, before = self._history[turns - 1], functools.cache(lambda: self._context_after(turns - 1))
        if isinstance(turn, str):
            plan = plan_question(Turn(self._index, self._subjects, before), turn)
            settled = plan.kind == "help" or (plan.kind != "who" and bool(plan.people) and not with_answer)
            inquiry = Inquiry(self._index, self._models, self._settings)
            turn = plan.context() if settled else respond(inquiry, plan).context
        return before() if turn.kind == "help" else turn


def _explanation(plan: Plan, inquiry: Inquiry) -> dict[str, Any]:
    def scored(hit: Hit) -> dict[str, Any]:
        scores = {field.name: getattr(hit, field.name) for field in dataclasses.fields(hit) if field.name != "passage"}
        return hit.passage.passage().model_dump() | {k: round(v, 3) for k, v in scores.items() if v is not None}

    return {
        "plan": {
            "kind": plan.kind,
            "question": plan.question(),
            "topic": plan.topic,
            "person_ids": [person.id for person in plan.people],
            "without_a_bio": plan.stranger,
            "obstacle": plan.obstacle,
        },
        "retrieved": [scored(hit) for hit in inquiry.retrieved],
        "read": inquiry.read,
        "weighed": inquiry.weighed,
    }
