"""The mark that an answer earns, from 0 to 1: one rule for each kind of question."""

from collections.abc import Callable
from dataclasses import dataclass

from bioqa.evaluation.labels import Labels
from bioqa.evaluation.question import QuestionKind
from bioqa.evaluation.wording import holds, is_most_of, words
from bioqa.schema import Answer

# The contract's bounds. They keep a long answer, or a long row of citations, from being right by volume.
MAX_ANSWER_WORDS = 25
FACT_QUOTES = 3
COMPARE_CITATIONS = 6


@dataclass(frozen=True)
class Listing:
    """How a list of people compares with the labelled one. Those labelled `maybe` are in none of the counts."""

    right: int
    extra: int
    missing: int

    @property
    def f1(self) -> float:
        return 2 * self.right / (2 * self.right + self.extra + self.missing)


def mark(labels: Labels, answer: Answer) -> float:
    return float(_RULES[labels.question.kind or "fact"](labels, answer))


def is_wrong(labels: Labels, answer: Answer, score: float) -> bool:
    """Answered, with no marks or with a list in which most people do not belong."""
    if answer.status != "answered":
        return False
    listing = compare_lists(labels, answer)
    return score == 0 or (labels.question.kind == "who" and listing.extra > listing.right)


def is_from_wrong_person(labels: Labels, answer: Answer) -> bool:
    return answer.status == "answered" and bool(answer.citations) and not _cites_right_person(labels, answer)


def compare_lists(labels: Labels, answer: Answer) -> Listing:
    unmatched = sorted(labels.people, key=len)  # A namesake goes to the label that has fewest choices.
    extra = 0
    for person_id in dict.fromkeys(person.id for person in answer.people):
        label = next((ids for ids in unmatched if person_id in ids), None)
        if label is not None:
            unmatched.remove(label)
        elif person_id not in labels.maybe:
            extra += 1
    return Listing(right=len(labels.people) - len(unmatched), extra=extra, missing=len(unmatched))


def _cites_right_person(labels: Labels, answer: Answer) -> bool:
    return bool(answer.citations) and answer.citations[0].person_id in labels.person_ids


def _fact(labels: Labels, answer: Answer) -> bool:
    said = words(answer.answer)
    return (
        answer.status == "answered"
        and _cites_right_person(labels, answer)
        and len(answer.answer.split()) <= MAX_ANSWER_WORDS
        and any(holds(words(citation.quote), said) for citation in answer.citations[:FACT_QUOTES])
        and any(holds(said, label) or is_most_of(said, label) for label in labels.answers)
    )


def _who(labels: Labels, answer: Answer) -> float:
    asks_count = holds(words(labels.question.question), ("how", "many"))
    if answer.status != "answered" or (asks_count and str(len(answer.people)) not in words(answer.answer)):
        return 0
    return compare_lists(labels, answer).f1


def _yesno(labels: Labels, answer: Answer) -> bool:
    verdict = labels.question.verdict
    if answer.status != "answered":
        return verdict == "no"
    return words(answer.answer)[:1] == (verdict,) and _cites_right_person(labels, answer)


def _compare(labels: Labels, answer: Answer) -> bool:
    citations = answer.citations[:COMPARE_CITATIONS]
    supported = {citation.person_id for citation in citations if labels.is_evidence(citation.quote)}
    return answer.status == "answered" and all(ids & supported for ids in labels.people)


def _summary(labels: Labels, answer: Answer) -> bool:
    cited = {citation.person_id for citation in answer.citations}
    return answer.status == "answered" and bool(cited) and cited <= labels.person_ids


def _unanswerable(labels: Labels, answer: Answer) -> bool:
    return answer.status != "answered"


def _ambiguous(labels: Labels, answer: Answer) -> float:
    return compare_lists(labels, answer).f1 if answer.status == "ambiguous" else 0


_RULES: dict[QuestionKind, Callable[[Labels, Answer], float]] = {
    "fact": _fact,
    "followup": _fact,
    "who": _who,
    "yesno": _yesno,
    "compare": _compare,
    "summary": _summary,
    "unanswerable": _unanswerable,
    "ambiguous": _ambiguous,
}
