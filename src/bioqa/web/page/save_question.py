"""Saves a question from the conversation into the question set, with the labels that the owner confirms."""

import gradio as gr

from bioqa.errors import BioQAError
from bioqa.evaluation import Question, append_question, default_set
from bioqa.evaluation.sets.loading import DEFAULT_NAMES
from bioqa.schema import Answer
from bioqa.web.page.keepsake import Keepsake, unpacked
from bioqa.web.page.question_form import KINDS, submitted, to_form
from bioqa.web.page.wiring import Call, Changes, Wiring
from bioqa.web.render import render

HISTORY_KEPT = 3  # A follow-up leans on no more than the last few questions.
EVIDENCE_KEPT = 2  # The best quotes of an explanation; the rest are seldom needed for it.
_KIND_OF_SHAPE = {"items": "items", "several": "items", "explanation": "explain", "tally": "tally", "common": "common"}


def wire_save_question(wiring: Wiring, conversation: gr.BrowserState) -> None:
    def save_question(call: Call) -> Changes:
        """With no turn, the owner writes the question from nothing."""
        call.require_owner()
        number, kept = call.get("turn", int, 0), unpacked(call.values[conversation])
        draft = _draft(kept, number) if number else Question.model_construct(question="", kind="fact")
        if number and kept.turn(number).whole:
            raise BioQAError("This list is too long to save as a test question.")
        if "question" not in call.data:
            form = render("question_form", form=to_form(draft), kinds=KINDS, do="save_question", data={"turn": number})
            return wiring.effects(dialog=form)
        question, corpus = submitted(call, draft), wiring.indexer.settings.corpus
        if not corpus.is_dir():
            raise BioQAError("A question set is kept in the corpus folder, and this corpus is a single file.")
        path = default_set(corpus) or corpus / DEFAULT_NAMES[0]
        append_question(path, question)
        return wiring.effects(dialog="", notice=f"Saved to {path.name}.", then=["questions_changed"])

    wiring.on(["save_question"], save_question, reads=[conversation])


def _draft(kept: Keepsake, number: int) -> Question:
    """Labels taken from the answer given. They are checked once the owner has seen them."""
    turn = kept.turn(number)
    answer, kind = turn.answer, _kind_of(turn.answer)
    earlier = [other.answer.question for other in kept.turns if other.number < number][-HISTORY_KEPT:]
    history = earlier if turn.leans_on_context and not turn.scoped else []
    verdict = "yes" if answer.answer.startswith("Yes") else "no"
    answers = {"fact": [answer.answer], "tally": [answer.answer], "yesno": [verdict]}
    answers["common"] = [item.text for item in answer.items] or [answer.answer]
    labels = {
        "question": answer.understood if turn.scoped else answer.question,
        "kind": "followup" if kind == "fact" and history else kind,
        "history": history,
        "people": [person.name for person in answer.people],
        "person_ids": [person.id for person in answer.people],
        "answers": answers.get(kind, []),
        "evidence": [citation.quote for citation in answer.citations[:EVIDENCE_KEPT] if kind == "explain"],
        "items": [[item.text] for item in answer.items if kind == "items"],
    }
    return Question.model_construct(None, **labels)


def _kind_of(answer: Answer) -> str:
    if answer.status != "answered":
        return "ambiguous" if answer.status == "ambiguous" else "unanswerable"
    return _KIND_OF_SHAPE.get(answer.shape, answer.kind if answer.kind in KINDS else "fact")
