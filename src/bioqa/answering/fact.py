"""A fact: a few words of a passage, given only if the passage really says them of the person asked about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bioqa.answering import cues, spans
from bioqa.answering.claims import claim_of_answer
from bioqa.answering.forms import PERSON
from bioqa.answering.inquiry import Evidence, Inquiry
from bioqa.answering.plan import Plan
from bioqa.answering.query import coverage
from bioqa.answering.retrieval import Hit, reading_order
from bioqa.answering.voice import Spoken
from bioqa.answering.weights import Features, clip, in_doubt, probability
from bioqa.names.normalise import name_tokens
from bioqa.store import StoredPassage
from bioqa.terms import terms

# The reader's time grows with its text, and it does no better with more than this.
_MOST_READ, _MOST_WORDS_READ = 4, 190
# Different answers weighed, and how many of them the entailer checks.
_CANDIDATES, _CHECKED = 3, 2
_BEFORE_OR_AFTER = re.compile(r"\b(?:before|after|besides|apart from) (.+)", re.IGNORECASE)
_DEFINITION = re.compile(r"what (?:is|does) (?:the )?(.+?)(?: do| about| for)?\?", re.IGNORECASE)
# The reader is unsure of any one span in a description, since many would do. This much is sure enough to answer.
_DESCRIPTION = 0.7
_OWNED_OR_COUNTED = re.compile(r"\}'s (\w+(?: \w+)?)|how many (\w+(?: \w+)?)", re.IGNORECASE)


@dataclass
class Finding:
    answer: str
    passage: StoredPassage
    start: int
    end: int
    features: Features
    probability: float = 0.0


def _to_read(evidence: Evidence) -> list[Hit]:
    """The best passages; of those, only the ones that name the step of a career asked about, if any does."""
    stages = [unit for unit in evidence.units if unit.concept and unit.concept.stage]
    hits = [hit for hit in evidence.hits if all(unit.count(hit.passage.terms) for unit in stages)] or evidence.hits
    chosen, length = [], 0
    for hit in hits[:_MOST_READ]:
        length += len(hit.passage.text.split())
        if chosen and length > _MOST_WORDS_READ:
            break
        chosen.append(hit)
    return chosen


def find_fact(inquiry: Inquiry, plan: Plan, evidence: Evidence) -> Finding | None:
    """The likeliest answer, however unlikely. None if the passages hold nothing of the right type."""
    hits = _to_read(evidence)
    if not hits or all(cues.would_be_inferred(evidence.units, hit.passage) for hit in hits):
        return None
    inquiry.read = len(hits)
    names = {plan.people[0].id: plan.called} if plan.called and len(plan.people) == 1 else {}
    question = plan.question(plan.called or None)
    candidates = _candidates(inquiry, plan, evidence, hits, question, names)
    for finding in candidates:
        finding.probability = probability("span", finding.features)
    candidates.sort(key=lambda finding: -finding.probability)
    checked = [finding for finding in candidates[:_CHECKED] if in_doubt("span", finding.probability)]
    if candidates and candidates[0] in checked:
        _check(inquiry, plan, checked, names)
    for finding in candidates[:_CHECKED]:
        if _describes(plan, finding):
            finding.probability = max(finding.probability, _DESCRIPTION - 0.01 * finding.features["behind"])
        inquiry.weigh(finding.passage, plan.question(), finding.answer, finding.features, finding.probability)
    return max(candidates[:_CHECKED], key=lambda finding: finding.probability, default=None)


def _check(inquiry: Inquiry, plan: Plan, findings: Sequence[Finding], names: dict[str, str]) -> None:
    """Ask the entailer whether each answer, as a claim, follows from its passage."""
    subject = plan.called or (plan.people[0].name if plan.people else "")
    pairs = [
        (Spoken([f.passage], names).text, claim_of_answer(plan.template, f.answer).replace(PERSON, subject))
        for f in findings
    ]
    for finding, support in zip(findings, inquiry.models.entailer.support(pairs), strict=True):
        finding.features["support"] = clip(support, 6)
        finding.probability = probability("fact", finding.features)


def _candidates(
    inquiry: Inquiry, plan: Plan, evidence: Evidence, hits: Sequence[Hit], question: str, names: dict[str, str]
) -> list[Finding]:
    text = Spoken(sorted((hit.passage for hit in hits), key=reading_order), names)
    by_id = {hit.passage.id: hit for hit in hits}
    kind = spans.asked_type(question)
    read = inquiry.models.reader.spans(question[:1].upper() + question[1:], text.text)
    found: list[Finding] = []
    for span in read:
        if not (place := text.locate(span.start, span.end)) or not place[0].text[place[1] : place[2]].strip(
            " \n\t,;:.-–—"
        ):
            continue
        passage = place[0]
        start, end = spans.widen(passage.text, *place[1:])
        answer = " ".join(passage.text[start:end].split())
        if any(f.passage is passage and f.start < end and start < f.end for f in found):
            continue
        if kind == "number" and passage.text[start - 1 : start] == "#":
            continue
        sentence = cues.sentence_around(passage.text, start, end)
        if not _is_admissible(plan, kind, answer, passage, sentence) or cues.would_be_inferred(evidence.units, passage):
            continue
        hit = by_id[passage.id]
        features = cues.word_cues(evidence.units, [passage], evidence.pool) | {
            "margin": clip(span.margin, 12),
            "strength": span.score,
            "behind": min(found[0].features["strength"] - span.score, 10) if found else 0.0,
            "overruled": min(read[0].score - (found[0].features["strength"] if found else span.score), 10),
            "rerank": hit.rerank or 0.0,
            "cosine": hit.cosine,
            "rank_gap": hits[0].score - hit.score,
            "sentence_coverage": coverage(evidence.units, [" ".join(terms(sentence))]),
            "repeats": spans.repeats(answer, question),
            "unnamed": float(kind in ("person", "place") and not spans.looks_named(answer)),
            "wrong_time": cues.wrong_time(question, sentence),
            "wrong_stage": float((stage := cues.wrong_stage(evidence.units, passage.text, start, end)) == 1),
            "right_stage": float(stage == -1),
            "noun_missing": _noun_missing(plan, evidence, passage),
            "no_subject": float(not plan.people),
            "length": min(len(answer.split()), 12) / 12,
        }
        found.append(Finding(answer, passage, start, end, features))
        if len(found) == _CANDIDATES:
            break
    noun = spans.asked_noun(question)
    vectors = inquiry.models.embedder.passages([noun, *(f.answer for f in found)]) if noun and len(found) > 1 else None
    for position, finding in enumerate(found):
        rivals = [other.features["strength"] for other in found if other is not finding]
        finding.features["lead"] = max(0.0, min(finding.features["strength"] - max(rivals, default=-10), 10))
        likeness = vectors[1:] @ vectors[0] if vectors is not None else [0.0] * len(found)
        finding.features["unlike_noun"] = float(max(likeness) - likeness[position])
    return found


def _describes(plan: Plan, finding: Finding) -> bool:
    """Whether "What does X do?" is answered from the entry that is headed X, all of which describes it."""
    asked = _DEFINITION.fullmatch(plan.template)
    title = terms(finding.passage.section.rpartition(" > ")[2])
    headed = bool(asked and (name := terms(asked[1])) and title[: len(name)] == name)
    return headed and len(finding.answer.split()) > 2 and finding.features["repeats"] < 0.5


def _noun_missing(plan: Plan, evidence: Evidence, passage: StoredPassage) -> float:
    """1 where the question asks of something that the person has, or counts something, and the passage names no such thing."""
    found = _OWNED_OR_COUNTED.search(plan.template)
    nouns = [unit for unit in evidence.units if found and unit.text.lower() in (found[1] or found[2]).lower()]
    return float(bool(nouns) and not any(unit.count(passage.terms) for unit in nouns))


def _is_admissible(plan: Plan, kind: spans.AnswerType, answer: str, passage: StoredPassage, sentence: str) -> bool:
    if len(answer.split()) > spans.MOST_WORDS or not spans.fits(kind, answer, plan.template):
        return False
    if (beside := _BEFORE_OR_AFTER.search(plan.template)) and spans.repeats(answer, beside[1]) > 0.6:
        return False
    own_name = {*name_tokens(passage.person), "i", "my", "me", "he", "she", "they", "s", "m", "am"}
    if own_name.issuperset(name_tokens(answer)) and not re.search(r"\bname\b", plan.template):
        return False
    return not plan.stranger or _is_about(plan.stranger, sentence, passage)


def _is_about(stranger: str, sentence: str, passage: StoredPassage) -> bool:
    """Whether a sentence tells of the stranger, rather than of the bio's owner with the stranger in passing."""
    found = re.search(re.escape(stranger), sentence, re.IGNORECASE)
    if not found or passage.structured or re.search(r"\b(?:I|[Mm]y|[Ww]e)\b", sentence):
        return False
    before, after = sentence[: found.start()], sentence[found.end() :]
    in_passing = re.search(r"(?:\b(?:by|with|under|of|for|to|and)|:) (?:[A-Z][\w-]*\.? )*$", before)
    return not in_passing and bool(re.match(r"(?:['’]s|,)? (?:\([^)]*\) )?(?!and\b|et\b)[a-z]", after))
