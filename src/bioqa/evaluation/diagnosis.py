"""Which stage lost a question: the first one, from the person to the answer, that did not pass on what was needed."""

from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel

from bioqa.evaluation.labels import Labels
from bioqa.evaluation.wording import holds, holds_evidence, words
from bioqa.schema import Answer

Stage = Literal["unresolved", "not_retrieved", "ranked_low", "misread", "declined", "not_declined"]
STAGES: dict[Stage, str] = {
    "unresolved": "the person was not resolved",
    "not_retrieved": "the evidence was not retrieved",
    "ranked_low": "the evidence was ranked low",
    "misread": "the evidence was misread",
    "declined": "wrongly declined",
    "not_declined": "answered, though the bios don't say",
}
# A question with no answer label fails when it misses hit@5, the figure that `--fail-under` takes for such a set.
RETRIEVAL_CUTOFF = 5
# The kinds whose answer draws on every labelled person.
_ABOUT_SEVERAL = ("who", "compare", "common")


class _Plan(BaseModel):
    person_ids: list[str] = []


class _Candidate(BaseModel):
    person_id: str
    text: str = ""


class _Trace(BaseModel):
    """The parts of `Answer.explanation` that tell the stages apart."""

    plan: _Plan = _Plan()
    retrieved: list[_Candidate] = []
    read: int | None = None


def diagnose(labels: Labels, answer: Answer) -> Stage:
    """For an answer that did not get full marks."""
    question = labels.question
    if question.kind == "ambiguous":
        return "unresolved"
    if question.kind == "unanswerable":
        return "not_declined"
    if question.kind == "tally":  # It is counted over everyone, and no passage holds the count.
        return "misread" if answer.status == "answered" else "declined"
    trace = _Trace.model_validate(answer.explanation or {})
    ranked = [_Candidate(person_id=passage.person_id, text=passage.text) for passage in answer.passages]
    if answer.status == "ambiguous" or _resolved_wrongly(labels, trace, searched=bool(ranked or trace.retrieved)):
        return "unresolved"
    if question.kind == "yesno" and question.verdict == "no":
        return "misread"
    answered = answer.status == "answered"
    cited = [_Candidate(person_id=citation.person_id, text=citation.quote) for citation in answer.citations]
    if not _covers(labels, [*trace.retrieved, *ranked, *cited]):
        return "not_retrieved"
    if not question.is_markable:
        return "ranked_low"
    if question.kind in _ABOUT_SEVERAL:
        return "declined" if not answered else "misread" if _covers(labels, cited) else "ranked_low"
    if not _covers(labels, ranked[: trace.read or None] + (cited if answered else [])):
        return "ranked_low"
    return "misread" if answered else "declined"


def _resolved_wrongly(labels: Labels, trace: _Trace, *, searched: bool) -> bool:
    """It was taken to be about other people, or about a stranger, for whom nothing is searched."""
    planned = set(trace.plan.person_ids)
    if not planned:
        return labels.question.kind != "who" and not searched
    return not _includes(labels, planned)


def _covers(labels: Labels, candidates: Iterable[_Candidate]) -> bool:
    """An answer in several parts needs every part."""
    relevant = [found for found in candidates if labels.is_relevant(found.person_id, found.text)]
    texts = [words(found.text) for found in relevant]
    if labels.question.kind == "items":
        return all(any(holds(text, wording) for text in texts for wording in item) for item in labels.items)
    if labels.question.kind == "explain":
        return all(any(holds_evidence(text, evidence) for text in texts) for evidence in labels.evidence)
    return _includes(labels, {found.person_id for found in relevant})


def _includes(labels: Labels, person_ids: set[str]) -> bool:
    """A list or a comparison needs everyone; any other question, one of the labelled people."""
    needed = all if labels.question.kind in _ABOUT_SEVERAL else any
    return needed(ids & person_ids for ids in labels.people)
