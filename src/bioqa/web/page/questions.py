"""The list of test questions in the Evaluate tab, in which the owner edits and deletes them."""

from dataclasses import dataclass

import gradio as gr

from bioqa.errors import BioQAError, NotFoundError
from bioqa.evaluation import Question, QuestionSet, default_set, load_set
from bioqa.evaluation.labels import Labeller
from bioqa.evaluation.sets.writing import revise_rows
from bioqa.evaluation.staleness import check_labels
from bioqa.web.links import fingerprint
from bioqa.web.page.paging import Paging
from bioqa.web.page.question_form import KINDS, submitted, to_form
from bioqa.web.page.wiring import Call, Changes, Wiring, view
from bioqa.web.render import count, render

QUESTIONS_A_PAGE = 10


@dataclass(frozen=True)
class QuestionRow:
    line: int
    question: Question | None
    """None for a row that cannot be read."""
    problem: str = ""
    is_set_aside: bool = False


def stamp(questions: QuestionSet) -> int:
    """Differs once a row does, so that a page drawn earlier cannot change the wrong line."""
    return fingerprint(questions.model_dump_json())


class QuestionList:
    def __init__(self, wiring: Wiring, tab: gr.Tab) -> None:
        self._wiring = wiring
        self._indexer = wiring.indexer
        self._list = view("questions")
        wiring.on([tab.select, "refresh_owner", "questions_changed", "questions_page"], self.draw, changes=[self._list])
        wiring.on(["edit_question"], self.edit)
        wiring.on(["delete_questions"], self.delete)

    def draw(self, call: Call) -> Changes:
        call.require_owner()
        try:
            questions = self._load()
            rows = self._rows(questions)
        except BioQAError:  # The panel above or a banner says why.
            return {self._list: ""}
        call.visit.questions_page = call.get("page", int, call.visit.questions_page)
        paging = Paging(call.visit.questions_page, QUESTIONS_A_PAGE, len(rows))
        set_aside = [row.line for row in rows if row.is_set_aside]
        html = render(
            "questions", rows=paging.of(rows), paging=paging, set_aside=set_aside, stamp=stamp(questions), kinds=KINDS
        )
        moved = self._wiring.effects(show="#questions", focus="#questions ul") if "page" in call.data else {}
        return {self._list: html, **moved}

    def edit(self, call: Call) -> Changes:
        call.require_owner()
        questions, line = self._as_drawn(call), call.get("line", int)
        question = _by_line(questions).get(line)
        if question is None:
            raise NotFoundError(f"No question starts on line {line}.")
        if "question" not in call.data:
            data = {"line": line, "stamp": stamp(questions)}
            form = render("question_form", form=to_form(question), kinds=KINDS, do="edit_question", data=data)
            return self._wiring.effects(dialog=form)
        if question.people and Labeller(self._indexer.qa).gone(question):
            question = question.model_copy(update={"person_ids": []})  # The form shows the names alone.
        revise_rows(questions, {line: submitted(call, question)})
        return self._wiring.effects(dialog="", notice="The question is saved.", then=["questions_changed"])

    def delete(self, call: Call) -> Changes:
        call.require_owner()
        questions, lines = self._as_drawn(call), call.get("lines", list[int])
        if not call.get("confirmed", bool, False):
            by_line = _by_line(questions)
            texts = [by_line[line].question if line in by_line else f"Line {line}" for line in lines]
            question = render("confirm_delete", lines=lines, texts=texts, stamp=stamp(questions), path=questions.path)
            return self._wiring.effects(dialog=question)
        revise_rows(
            questions,
            dict.fromkeys(set(lines) & {*questions.lines.values(), *(row.line for row in questions.bad_rows)}),
        )
        notice = f"Deleted {count(len(lines), 'question')}."
        return self._wiring.effects(dialog="", notice=notice, then=["questions_changed"], focus="#questions h2")

    def _load(self) -> QuestionSet:
        if path := default_set(self._indexer.settings.corpus):
            return load_set(path)
        raise NotFoundError("The corpus has no question set.")

    def _as_drawn(self, call: Call) -> QuestionSet:
        questions = self._load()
        if stamp(questions) != call.get("stamp", int):
            raise BioQAError(f"{questions.path.name} has changed since this list was drawn. Open the tab again.")
        return questions

    def _rows(self, questions: QuestionSet) -> list[QuestionRow]:
        """Unreadable rows first, then the newest, and last those that are set aside."""
        notes = {note.id: note for note in check_labels(Labeller(self._indexer.qa), questions).stale}
        rows = [QuestionRow(row.line, None, row.reason) for row in questions.bad_rows]
        for question in reversed(questions.questions):
            line, note = questions.lines[question.id], notes.get(question.id)
            rows.append(
                QuestionRow(line, question, note.reason, not note.scored) if note else QuestionRow(line, question)
            )
        return sorted(rows, key=lambda row: row.is_set_aside)


def _by_line(questions: QuestionSet) -> dict[int, Question]:
    return {questions.lines[question.id]: question for question in questions.questions}
