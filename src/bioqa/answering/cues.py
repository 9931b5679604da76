"""Signs, in the words alone, that a passage is or is not about what was asked."""

import re
from collections.abc import Sequence

from bioqa.answering.lexicon import CONCEPTS, Concept, Phrase, phrases
from bioqa.answering.query import Unit, coverage
from bioqa.answering.weights import Features
from bioqa.lang.sentences import clauses
from bioqa.lang.terms import terms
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

_STAGES = [concept for concept in CONCEPTS if concept.stage]
# These suggest a step, unless something nearby names one.
_VAGUE = phrases(
    "college, graduated, graduated from, major, degree, degree in, studied, father, mother, dad, mum, mom, parent, "
    "born, thesis, dissertation, placement"
)


def _bounds(text: str, start: int, end: int) -> tuple[list[int], int]:
    """Where each clause starts, up to the one in which a span begins; and where the span's last clause ends."""
    ranges = clauses(text)
    starts = [first for first, _ in ranges if first <= start] or [0]
    return starts, min((last for _, last in ranges if last >= end), default=len(text))


def sentence_around(text: str, start: int, end: int) -> str:
    """The sentence or clause in which a span stands."""
    starts, closing = _bounds(text, start, end)
    return text[starts[-1] : closing]


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in clauses(text)]


def is_of_another_stage(units: Sequence[Unit], text: str, start: int, end: int) -> bool:
    """Whether a span stands nearer to another step of a career than to the one asked about."""
    asked = [unit.concept for unit in units if unit.concept and unit.concept.stage]
    if not asked:
        return False
    starts, closing = _bounds(text, start, end)
    behind, ahead, above = text[starts[-1] : end], text[end:closing], text[starts[-3:][0] : starts[-1]]
    # A step is named before its place, date or adviser; or later in the same line; or in the two lines above.
    for stretch, nearest in ((behind, -1), (ahead, 0), (above, -1)):
        found = _stages_in(terms(stretch))
        named = [concept for form, concept in found if form not in _VAGUE]
        if steps := named or [concept for _, concept in found if concept in asked]:
            return steps[nearest] not in asked
    return False


def _stages_in(stretch: list[str]) -> list[tuple[Phrase, Concept]]:
    return [
        (form, concept)
        for position in range(len(stretch))
        for concept in _STAGES
        for form in concept.stated_as
        if tuple(stretch[position : position + len(form)]) == form
    ]


def tells_of(name: str, sentence: str) -> bool:
    """Whether a sentence is about this person, rather than about the bio's owner with them in passing."""
    found = re.search(re.escape(name), sentence, re.IGNORECASE)
    if not found or re.search(r"\b(?:I|[Mm]y|[Ww]e)\b", sentence):
        return False
    before, after = sentence[: found.start()], sentence[found.end() :]
    in_passing = re.search(r"(?:\b(?:by|with|under|of|for|to|and)|:) (?:[A-Z][\w-]*\.? )*$", before)
    return not in_passing and bool(re.match(r"(?:['’]s|,)? (?:\([^)]*\) )?(?!and\b|et\b)[a-z]", after))


def wrong_time(question: str, sentence: str) -> float:
    """1 where the question asks about now and the sentence tells of the past, or the reverse; half for a hint."""
    now, before = bool(_SAYS_NOW.search(sentence)), bool(_SAYS_BEFORE.search(sentence))
    if _ASKS_BEFORE.search(question):
        return float(now and not before)
    if before and not now:
        return 1.0 if _ASKS_NOW.search(question) else 0.5 if _PRESENT_TENSE.search(question) else 0.0
    return 0.0


def sentence_coverage(units: Sequence[Unit], passages: Sequence[StoredPassage]) -> float:
    """How much of a question the best single sentence holds: a PhD here and a place there are not a PhD there."""
    lines = [f"{passage.section} {line}" for passage in passages for line in sentences(passage.text)]
    return max((coverage(units, [" ".join(terms(line))]) for line in lines), default=0.0)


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
        "left_elsewhere": max(0.0, coverage(units, anywhere) - coverage(units, here)),
        "name_missing": missing(names, here),
        "name_missing_anywhere": missing(names, anywhere),
        "concept_missing": missing(concepts, here),
        "concept_missing_anywhere": missing(concepts, anywhere),
    }
