"""When one piece of text holds another, whatever their case, accents and punctuation."""

import re
from collections import Counter
from difflib import SequenceMatcher

from bioqa.names.normalise import fold

Words = tuple[str, ...]

_ARTICLES = frozenset({"a", "an", "the"})
_NEGATIONS = frozenset({"no", "not", "never", "without", "none", "nor", "neither", "cannot"})
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Kana and Han: each character counts as a word.
_WORD = re.compile(rf"\d+(?:\.\d+)*|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+(?:\+\+|#)?")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_CONTRACTED_NOT = re.compile(r"n['’]t\b")


def words(text: str) -> Words:
    """The words that carry meaning. A number is one word, so that 1.5 does not hold 5."""
    found = _WORD.findall(_CONTRACTED_NOT.sub(" not", _THOUSANDS.sub("", fold(text))))
    return tuple(word for word in found if word not in _ARTICLES) or tuple(found)


def holds(text: Words, part: Words) -> bool:
    """Whether `part` stands in `text`, whole and in order."""
    return bool(part) and f" {' '.join(part)} " in f" {' '.join(text)} "


def is_most_of(answer: Words, label: Words) -> bool:
    """Whether the answer is over half of the label, with all its numbers and negations, and nothing else."""
    left_out = Counter(label) - Counter(answer)
    return (
        2 * len(answer) > len(label)
        and not Counter(answer) - Counter(label)
        and not any(word in _NEGATIONS or word[0].isdigit() for word in left_out)
    )


def holds_evidence(text: Words, evidence: Words) -> bool:
    """Whether the text holds the evidence, or starts or ends with half of it: a label may span two passages."""
    if not set(evidence) & set(text):
        return False
    run = SequenceMatcher(None, text, evidence, autojunk=False).find_longest_match()
    at_edge = run.a == 0 or run.a + run.size == len(text)
    return run.size == len(evidence) or (at_edge and 2 * run.size >= len(evidence))
