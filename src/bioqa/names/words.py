"""A question as words that remember how and where they were typed."""

import re
from dataclasses import dataclass

from bioqa.lang.letters import CJK, fold

_WORD = re.compile(rf"(?P<word>[{CJK}]+|(?:[^\W_{CJK}][\u0300-\u036f]*)+)(?P<owns>['’]s\b|(?<=s)['’](?!\w))?")
_SENTENCE_END = re.compile(r"[.?!:]\s")


@dataclass(frozen=True)
class Word:
    text: str
    token: str
    start: int
    end: int
    """Without a possessive ending."""
    possessive: bool
    gap: str
    """What stands between the word before and this one."""
    capital: bool
    """A capital that the writer chose, in a text that is not all capitals."""
    opens: bool
    """It begins a sentence, so a capital says little."""


def split_words(text: str) -> list[Word]:
    found: list[Word] = []
    shouting, position = text.isupper(), 0
    for match in _WORD.finditer(text):
        word, gap = match["word"], text[position : match.start()]
        abbreviated = bool(found) and len(found[-1].text) <= 4 and found[-1].capital and gap.startswith(".")
        opens = not found or (bool(_SENTENCE_END.search(gap)) and not abbreviated)
        capital = word[0].isupper() and not shouting
        found.append(Word(word, fold(word), *match.span("word"), bool(match["owns"]), gap, capital, opens))
        position = match.end()
    return found
