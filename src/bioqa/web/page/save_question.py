"""Saves a question from the conversation into the question set, with the labels that the owner confirms."""

from pydantic import ValidationError

from bioqa.errors import BioQAError, InputError
from bioqa.evaluation import Question, append_question, default_set
from bioqa.schema import Answer
from bioqa.web.page.wiring import Call, Changes, Wiring
from bioqa.web.render import render

KINDS = {
    "fact": "A fact about one person",
    "who": "A list of people",
    "yesno": "Yes or no",
    "compare": "A comparison",
    "summary": "A summary of one person",
    "ambiguous": "It should ask which person",
    "unanswerable": "The bios don't say",
}
KINDS_WITH_ANSWER = ("fact", "yesno")
HISTORY_KEPT = 3  # A follow-up leans on no more than the last few questions.


def kind_of(answer: Answer) -> str:
    if answer.status == "ambiguous":
        return "ambiguous"
    return answer.kind if answer.status == "answered" and answer.kind in KINDS else "unanswerable"


def wire_save_question(wiring: Wiring) -> None:
    def save_question(call: Call) -> Changes:
        call.require_owner()
        turn = call.visit.turn(call.get("turn", int))
        answer = turn.answer
        earlier = [other.answer.question for other in call.visit.turns if other.number < turn.number][-HISTORY_KEPT:]
        if "question" not in call.data:
            follows = turn.leans_on_context and not turn.scoped
            form = render(
                "save_question", turn=turn, kinds=KINDS, kind=kind_of(answer), earlier=earlier, follows=follows
            )
            return wiring.effects(dialog=form)

        question, kind, expected = (call.get(name, str, "").strip() for name in ("question", "kind", "answer"))
        if not question or kind not in KINDS:
            raise InputError("question", "Give the question and its kind.")
        names = [name.strip() for name in call.get("people", str, "").split(";") if name.strip()]
        unchanged = names == [person.name for person in answer.people]
        history = earlier if call.get("follows", bool, False) else []
        labelled = {
            "question": question,
            "kind": "followup" if kind == "fact" and history else kind,
            "history": history,
            "people": names,
            "person_ids": [person.id for person in answer.people] if unchanged else [],
            "answers": [expected] if expected and kind in KINDS_WITH_ANSWER else [],
        }
        corpus = wiring.keeper.settings.corpus
        if not corpus.is_dir():
            raise BioQAError("A question set is kept in the corpus folder, and this corpus is a single file.")
        path = default_set(corpus) or corpus / "questions.jsonl"
        try:
            append_question(path, Question.model_validate(labelled))
        except ValidationError as error:
            reason = error.errors()[0]["msg"].removeprefix("Value error, ")
            raise InputError("question", f"The question was not saved: {reason}.") from None
        return wiring.effects(dialog="", notice=f"Saved to {path.name}.")

    wiring.on(["save_question"], save_question)
