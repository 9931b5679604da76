"""Which questions of a set still fit the index. The others are set aside, so that they move no figure."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from pydantic import Field

from bioqa.evaluation.labels import Labeller, Labels, StaleLabelError
from bioqa.evaluation.question import Question, QuestionSet, RowNote
from bioqa.names.normalise import name_tokens

_POSSESSIVE = re.compile(r"['’]s\b")


class StaleNote(RowNote):
    scored: bool = Field(description="Part of the label still holds, so the question counts.")


class Fit(NamedTuple):
    current: list[Labels]
    stale: list[StaleNote]
    """One for each question that the bios have outdated, wholly or in part."""


def check_labels(labeller: Labeller, question_set: QuestionSet) -> Fit:
    fit, orphans = Fit([], []), _orphans(labeller, question_set.questions)
    for question in question_set.questions:
        line = question_set.lines.get(question.id, 0)
        try:
            if question.id in orphans:
                raise StaleLabelError(orphans[question.id])
            labels = labeller.labels(question)
        except StaleLabelError as error:
            fit.stale.append(StaleNote(line=line, id=question.id, reason=str(error), scored=False))
            continue
        fit.current.append(labels)
        if labels.people and (missing := labeller.missing_evidence(labels)):
            reason = f'the evidence "{missing[0]}" is not in the bio, though the rest of the label holds'
            fit.stale.append(StaleNote(line=line, id=question.id, reason=reason, scored=True))
    return fit


def _orphans(labeller: Labeller, questions: Sequence[Question]) -> dict[str, str]:
    """Why each question that labels nobody belongs with people who have gone. Declining it would be a free mark."""
    gone = [labeller.gone(question) for question in questions]
    lost = {name for names in gone for name in names}
    named = {name for question in questions for name in question.people or question.person_ids}
    # Whether all of a row's people have gone; None for a row that labels nobody.
    left = [
        len(names) >= len(labelled) if (labelled := question.people or question.person_ids) else None
        for question, names in zip(questions, gone, strict=True)
    ]
    before, after = _nearest(left), _nearest(left[::-1])[::-1]
    orphans = {}
    for at, question in enumerate(questions):
        if left[at] is not None:
            continue
        asked = " ".join([*question.history, question.question])
        if name := next((name for name in sorted(lost) if _mentions(labeller, asked, name)), None):
            orphans[question.id] = f'it asks about "{name}", who is not a person in the index'
        elif 2 * len(lost) > len(named) and False not in (before[at], after[at]):
            orphans[question.id] = "it stands among questions about people who are not in the index"
    return orphans


def _nearest(rows: Sequence[bool | None]) -> list[bool | None]:
    """For each row, the last value up to it that is not None."""
    nearest = list(rows)
    for at in range(1, len(nearest)):
        if nearest[at] is None:
            nearest[at] = nearest[at - 1]
    return nearest


def _mentions(labeller: Labeller, text: str, name: str) -> bool:
    """By the whole name, or by a capitalised part of it that stands alone and that nobody in the index shares."""
    parts = {token for token in name_tokens(name) if len(token) > 1}
    first, *rest = _POSSESSIVE.sub("", text).split() or [""]
    if parts and parts <= {token for word in (first, *rest) for token in name_tokens(word)}:
        return True
    # The first word is capitalised whatever it is, so it is no part of the name that follows.
    runs = [first, *(" ".join(run) for proper, run in groupby(rest, key=lambda word: word[0].isupper()) if proper)]
    names = (set(name_tokens(run)) for run in runs)
    return any(said and said <= parts and not all(map(labeller.roster.knows, said)) for said in names)
