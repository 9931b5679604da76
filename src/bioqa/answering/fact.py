"""A fact: a few words of a passage, given only if the passage really says them of the person asked about."""

import re
from collections.abc import Sequence

from bioqa.answering import cues, spans
from bioqa.answering.candidates import Finding, as_called, read_candidates
from bioqa.answering.claims import claim_of_answer
from bioqa.answering.inquiry import LONG_BIO, Evidence, Inquiry
from bioqa.answering.planning.forms import PERSON
from bioqa.answering.planning.plan import Plan
from bioqa.answering.retrieval import Hit
from bioqa.answering.voice import Spoken
from bioqa.answering.weights import clip, in_doubt, probability
from bioqa.lang.terms import terms

# The reader's time grows with its text, so it gets this many passages and words at most; more of a long bio.
_MOST_READ, _MOST_READ_OF_MANY = (4, 190), (6, 300)
# Candidates that stay in the running after the cheap model.
_FINALISTS = 2
_DEFINITION = re.compile(r"what (?:is|does) (?:the )?(.+?)(?: do| about| for)?\?", re.IGNORECASE)
# The reader is unsure of any one span in a description, since many would do. This much is sure enough to answer.
_DESCRIPTION = 0.7
# The entailer's log-odds under which a premise is false, and the gap in cosine that settles a tie between two names.
_PREMISE_REFUTED, _CLEARLY_MORE_ALIKE = -2.0, 0.1


def find_fact(inquiry: Inquiry, plan: Plan, evidence: Evidence) -> Finding | None:
    """The likeliest answer, however unlikely. None if the passages hold nothing of the right type."""
    hits = _to_read(evidence)
    if all(cues.would_be_inferred(evidence.units, hit.passage) for hit in hits):
        return None
    inquiry.read = len(hits)
    candidates = read_candidates(inquiry.models, plan, evidence, hits)
    for finding in candidates:
        finding.probability = probability("span", finding.features)
    finalists = sorted(candidates, key=lambda finding: -finding.probability)[:_FINALISTS]
    if finalists and _needs_checking(finalists[0]):
        _check(inquiry, plan, [finding for finding in finalists if _needs_checking(finding)])
    for finding in finalists:
        if _describes(plan, finding):
            finding.probability = max(finding.probability, _DESCRIPTION - 0.01 * finding.features["behind"])
        inquiry.weigh(finding.passage, plan.question(), finding.answer, finding.features, finding.probability)
    return _choose(sorted(finalists, key=lambda finding: -finding.probability))


def _to_read(evidence: Evidence) -> list[Hit]:
    """The best passages; of those, only the ones that name the step of a career asked about, if any does."""
    stages = [unit for unit in evidence.units if unit.concept and unit.concept.stage]
    hits = [hit for hit in evidence.hits if all(unit.count(hit.passage.terms) for unit in stages)] or evidence.hits
    most, most_words = _MOST_READ_OF_MANY if len(evidence.pool) > LONG_BIO else _MOST_READ
    chosen = hits[:most]
    while len(chosen) > 1 and sum(len(hit.passage.text.split()) for hit in chosen) > most_words:
        chosen.pop()
    return chosen


def _needs_checking(finding: Finding) -> bool:
    """A name in the question that the bio lacks is a paraphrase or a false premise, and only the entailer can tell."""
    unfounded = finding.features["name_missing_anywhere"] > 0 and finding.probability > 0.5
    return unfounded or in_doubt("span", finding.probability)


def _check(inquiry: Inquiry, plan: Plan, findings: Sequence[Finding]) -> None:
    """Ask the entailer whether each answer, as a claim, follows from its passage."""
    subject = plan.called or (plan.people[0].name if plan.people else "")
    pairs = [
        (Spoken([f.passage], as_called(plan)).text, claim_of_answer(plan.template, f.answer).replace(PERSON, subject))
        for f in findings
    ]
    for finding, support in zip(findings, inquiry.models.entailer.support(pairs), strict=True):
        finding.features["support"] = clip(support, 6)
        finding.probability = probability("fact", finding.features)
        if finding.features["name_missing_anywhere"] and support < _PREMISE_REFUTED:
            finding.probability /= 4


def _describes(plan: Plan, finding: Finding) -> bool:
    """Whether "What does X do?" is answered from the entry that is headed X, all of which describes it."""
    asked = _DEFINITION.fullmatch(plan.template)
    title = terms(finding.passage.section.rpartition(" > ")[2])
    headed = bool(asked and (name := terms(asked[1])) and title[: len(name)] == name)
    return headed and len(finding.answer.split()) > 2 and finding.features["repeats"] < 0.5


def _choose(findings: Sequence[Finding]) -> Finding | None:
    """The likeliest. But of two names that both pass, the one that is clearly more like the thing asked for."""
    if len(findings) > 1 and all(f.probability > 0.5 and spans.looks_named(f.answer) for f in findings):
        first, second = (finding.features["unlike_noun"] for finding in findings[:2])
        return findings[1] if first - second > _CLEARLY_MORE_ALIKE else findings[0]
    return findings[0] if findings else None
