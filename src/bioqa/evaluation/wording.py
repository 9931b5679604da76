"""When one piece of text holds another, whatever their case, accents and punctuation."""

import re
from collections import Counter
from difflib import SequenceMatcher

from bioqa.lang.letters import fold

Words = tuple[str, ...]

_ARTICLES = frozenset({"a", "an", "the"})
_NEGATIONS = frozenset({"no", "not", "never", "without", "none", "nor", "neither", "cannot"})
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Kana and Han: each character counts as a word.
_WORD = re.compile(rf"\d+(?:\.\d+)*|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+(?:\+\+|#)?")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_FIELD_NAME = re.compile(r"\b[a-z_]+:(?=\s)")
# Words that may stand between two of the evidence's: fields are indexed as sentences, with "at" or "and" put in.
_MAX_GAP = 2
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


def evidence_words(evidence: str) -> Words:
    """Without the `key:` of any field, since evidence is often copied from a file's front matter."""
    return words(_FIELD_NAME.sub(" ", evidence)) or words(evidence)


def states(text: Words, evidence: Words) -> bool:
    """Whether the evidence's words all stand in the text, in order and close together, with no negation put in."""
    ends = {at for at, word in enumerate(text) if evidence and word == evidence[0]}
    for wanted in evidence[1:]:
        ends = {
            at
            for end in ends
            for at in range(end + 1, min(end + 2 + _MAX_GAP, len(text)))
            if text[at] == wanted and _NEGATIONS.isdisjoint(text[end + 1 : at])
        }
    return bool(ends)


def holds_evidence(passage: Words, evidence: Words) -> bool:
    """Whether the passage states the evidence, or starts or ends with half of it: a label may span two passages."""
    if states(passage, evidence):
        return True
    run = SequenceMatcher(None, passage, evidence, autojunk=False).find_longest_match()
    return 0 < len(evidence) <= 2 * run.size and (run.a == 0 or run.a + run.size == len(passage))
