"""Signs, in the words alone, that a passage is or is not about what was asked."""

import re
from collections.abc import Sequence

from bioqa.answering.query import Unit, coverage
from bioqa.answering.weights import Features
from bioqa.store import StoredPassage

_ASKS_NOW = re.compile(r"\b(?:now|nowadays|current(?:ly)?|these days|at present|today|still)\b", re.I)
_ASKS_BEFORE = re.compile(r"\b(?:before|previous(?:ly)?|former(?:ly)?|earlier|prior|used? to|in the past)\b", re.I)
_PRESENT_TENSE = re.compile(r"\b(?:does|is|are)\b", re.I)
_SAYS_NOW = re.compile(r"\b(?:now|current(?:ly)?|present|since|am|is|are|I['’]m|works|leads|lives)\b", re.I)
_SAYS_BEFORE = re.compile(
    r"\b(?:before|previous(?:ly)?|former(?:ly)?|earlier|prior|used to|was|were|worked|spent|received|did|obtained"
    r"|completed|earned|graduated)\b|\b\d{4} ?[-–—] ?\d{4}\b",
    re.I,
)
_SENTENCE_END = re.compile(r"(?<=[a-z)\d]{2}[a-z)\d][.!?])(?<!Prof\.)(?<!prof\.)\s+(?=[A-Z])|\n|; ")


def sentence_around(text: str, start: int, end: int) -> str:
    """The sentence or clause in which a span stands."""
    breaks = [found.span() for found in _SENTENCE_END.finditer(text)]
    first = max((after for _, after in breaks if after <= start), default=0)
    return text[first : min((before for before, _ in breaks if before >= end), default=len(text))]


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence.strip()]


def wrong_time(question: str, sentence: str) -> float:
    """1 where the question asks about now and the sentence tells of the past, or the reverse; half for a hint."""
    now, before = bool(_SAYS_NOW.search(sentence)), bool(_SAYS_BEFORE.search(sentence))
    if _ASKS_BEFORE.search(question):
        return float(now and not before)
    if before and not now:
        return 1.0 if _ASKS_NOW.search(question) else 0.5 if _PRESENT_TENSE.search(question) else 0.0
    return 0.0


def would_be_inferred(units: Sequence[Unit], passage: StoredPassage) -> bool:
    """Whether the question asks about age, health, religion or the like, and the passage does not speak of it."""
    return any(unit.concept and unit.concept.strict and not unit.count(passage.terms) for unit in units)


def word_cues(units: Sequence[Unit], passages: Sequence[StoredPassage], pool: Sequence[StoredPassage]) -> Features:
    """How much of the question some passages hold, and how much the whole of what was searched does."""
    here = [passage.terms for passage in passages]
    anywhere = [passage.terms for passage in pool]

    def missing(chosen: Sequence[Unit], held: Sequence[str]) -> float:
        return 1 - coverage(chosen, held) if chosen else 0.0

    names, concepts = [unit for unit in units if unit.proper], [unit for unit in units if unit.concept]
    return {
        "coverage": coverage(units, here),
        "coverage_anywhere": coverage(units, anywhere),
        "name_missing": missing(names, here),
        "name_missing_anywhere": missing(names, anywhere),
        "concept_missing": missing(concepts, here),
        "concept_missing_anywhere": missing(concepts, anywhere),
    }
