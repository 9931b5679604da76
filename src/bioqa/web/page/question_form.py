"""A labelled question as the fields of a form, and back."""

from collections.abc import Mapping

from pydantic import ValidationError

from bioqa.errors import InputError
from bioqa.evaluation import Question
from bioqa.evaluation.sets.rows import join_wordings, split_wordings
from bioqa.web.page.wiring import Call

KINDS = {
    "fact": "A fact about one person",
    "items": "Several things about one person",
    "explain": "An explanation",
    "who": "A list of people",
    "yesno": "Yes or no",
    "compare": "A comparison",
    "common": "What people have in common",
    "tally": "A count, or the most common",
    "summary": "A summary of one person",
    "ambiguous": "It should ask which person",
    "unanswerable": "The bios don't say",
    "": "Only finding the right person",
}
_FIELDS = ("question", "kind", "people", "answers", "evidence", "history")


def to_form(question: Question) -> dict[str, str]:
    answers = list(map(join_wordings, question.items)) if question.kind == "items" else question.answers
    lists = {"answers": answers, "evidence": question.evidence, "history": question.history}
    return {
        "question": " ".join(question.question.split()),
        "kind": "fact" if question.kind == "followup" else question.kind or "",
        "people": "; ".join(question.people),
        **{name: "\n".join(" ".join(text.split()) for text in texts) for name, texts in lists.items()},
    }


def submitted(call: Call, shown: Question) -> Question:
    """The question that was shown, with what the owner changed in its form."""
    form = {name: call.get(name, str, "").strip() for name in _FIELDS}
    changed = {name for name, text in to_form(shown).items() if text != form[name]}
    labels = shown.model_dump() | {name: form[name].splitlines() for name in changed & {"evidence", "history"}}
    if "question" in changed:
        labels["question"] = form["question"]
    if "people" in changed:
        labels |= {"people": form["people"].split(";"), "person_ids": []}
    if changed & {"kind", "answers", "history"}:
        labels |= _answer_labels(form)
    try:
        return Question.model_validate(labels)
    except ValidationError as error:
        reason = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise InputError("question", f"The question was not saved: {reason}.") from None


def _answer_labels(form: Mapping[str, str]) -> dict[str, object]:
    kind, answers = form["kind"], form["answers"].splitlines()
    if kind == "items":
        return {"kind": kind, "answers": [], "items": list(map(split_wordings, answers))}
    if kind == "unanswerable" and answers:
        kind = ""  # The bios do say after all, and the answer tells which kind of question it is.
    return {"kind": "followup" if kind == "fact" and form["history"] else kind, "answers": answers, "items": []}
