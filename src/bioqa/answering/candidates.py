"""Candidate answers to a fact: the reader's spans that are admissible, each with the scores that will decide it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bioqa.answering import cues, spans
from bioqa.answering.inquiry import Evidence
from bioqa.answering.planning.plan import Plan
from bioqa.answering.query import coverage
from bioqa.answering.retrieval import Hit, reading_order
from bioqa.answering.voice import Spoken
from bioqa.answering.weights import Features, clip
from bioqa.lang.terms import terms
from bioqa.models.toolkit import Toolkit
from bioqa.names.normalise import name_tokens
from bioqa.store import StoredPassage

_CANDIDATES = 3
# Gaps between the reader's scores count up to here.
_WIDEST_GAP = 10.0
_BEFORE_OR_AFTER = re.compile(r"\b(?:before|after|besides|apart from) (.+)", re.IGNORECASE)
# How a flag in structured fields is worded. It answers no question by itself.
_BOILERPLATE = frozenset({"a", "former", "member", "alumni"})
_OWNER_WORDS = frozenset({"i", "my", "me", "he", "she", "they", "s", "m", "am"})


@dataclass
class Finding:
    answer: str
    passage: StoredPassage
    start: int
    end: int
    features: Features
    probability: float = 0.0


def as_called(plan: Plan) -> dict[str, str]:
    """The subject's name for "I" in passages, where the question uses only a part of it."""
    return {plan.people[0].id: plan.called} if plan.called and len(plan.people) == 1 else {}


def read_candidates(models: Toolkit, plan: Plan, evidence: Evidence, hits: Sequence[Hit]) -> list[Finding]:
    """In the reader's order."""
    question = plan.question(plan.called or None)
    text = Spoken(sorted((hit.passage for hit in hits), key=reading_order), as_called(plan))
    read = models.reader.spans(question, text.text)
    by_id = {hit.passage.id: hit for hit in hits}
    found: list[Finding] = []
    for span in read:
        if len(found) == _CANDIDATES:
            break
        if not (place := text.locate(span.start, span.end)):
            continue
        passage, (start, end) = place[0], spans.widen(place[0].text, *place[1:])
        finding = Finding(" ".join(passage.text[start:end].split()), passage, start, end, {})
        repeated = any(f.passage is passage and f.start < end and start < f.end for f in found)
        if repeated or not _is_admissible(plan, evidence, finding):
            continue
        best = found[0].features["strength"] if found else span.score
        finding.features = _word_features(plan, evidence, finding) | {
            "margin": clip(span.margin, 12),
            "strength": span.score,
            "behind": min(best - span.score, _WIDEST_GAP),
            "overruled": min(read[0].score - best, _WIDEST_GAP),
            "cosine": by_id[passage.id].cosine,
        }
        found.append(finding)
    _set_against_each_other(models, spans.asked_noun(question), found)
    return found


def _word_features(plan: Plan, evidence: Evidence, finding: Finding) -> Features:
    question, passage, units = plan.question(plan.called or None), finding.passage, evidence.units
    sentence = cues.sentence_around(passage.text, finding.start, finding.end)
    unnamed = spans.asked_type(question) in ("person", "place") and not spans.looks_named(finding.answer)
    return cues.word_cues(units, [passage], evidence.pool) | {
        "sentence_coverage": coverage(units, [" ".join(terms(sentence))]),
        "repeats": spans.repeats(finding.answer, question),
        "unnamed": float(unnamed or spans.is_only_a_location(question, finding.answer)),
        "wrong_time": cues.wrong_time(question, sentence),
        "wrong_stage": float(cues.is_of_another_stage(units, passage.text, finding.start, finding.end)),
    }


def _set_against_each_other(models: Toolkit, noun: str, found: Sequence[Finding]) -> None:
    """Add each one's lead over different answers, and how much less it is like the thing asked for than the best."""
    likeness = [0.0] * len(found)
    if noun and len(found) > 1:
        vectors = models.embedder.passages([noun, *(finding.answer for finding in found)])
        likeness = (vectors[1:] @ vectors[0]).tolist()
    for finding, own in zip(found, likeness, strict=True):
        rivals = [other.features["strength"] for other in found if not _agree(other.answer, finding.answer)]
        lead = finding.features["strength"] - max(rivals, default=-_WIDEST_GAP)
        finding.features |= {"lead": max(0.0, min(lead, _WIDEST_GAP)), "unlike_noun": max(likeness) - own}


def _agree(one: str, other: str) -> bool:
    return max(spans.repeats(one, other), spans.repeats(other, one)) == 1


def _is_admissible(plan: Plan, evidence: Evidence, finding: Finding) -> bool:
    answer, passage = finding.answer, finding.passage
    if not 0 < len(answer.split()) <= spans.MOST_WORDS or cues.would_be_inferred(evidence.units, passage):
        return False
    if not spans.fits(plan.question(), answer, before=passage.text[: finding.start]):
        return False
    if (beside := _BEFORE_OR_AFTER.search(plan.template)) and spans.repeats(answer, beside[1]) > 0.6:
        return False
    if set(name_tokens(answer)) <= {*name_tokens(passage.person), *_OWNER_WORDS} and "name" not in terms(plan.template):
        return False
    if passage.structured and _BOILERPLATE.issuperset(name_tokens(answer)):
        return False
    sentence = cues.sentence_around(passage.text, finding.start, finding.end)
    return not plan.stranger or (not passage.structured and cues.tells_of(plan.stranger, sentence))
