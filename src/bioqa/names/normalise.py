"""The one spelling in which names are compared."""

import re

from bioqa.lang.english import HONORIFICS
from bioqa.lang.letters import CJK, fold

# Letters that follow a name. Those that are also names (Ma, Ba, Do, Ed, Meng) are absent.
DEGREES = frozenset("phd dphil md msc bsc mba mph mphil pharmd dds dvm jd esq frs frcp obe mbe cbe cpa rn".split())
# These tell a father from a son, so they are part of the name.
GENERATIONS = frozenset("jr sr ii iii iv".split())

_DOTTED_DEGREE = re.compile(r"\b(?:ph\. ?d|d\.phil|[mb]\.sc)\b|, ?(?:[a-z]\.){1,3}d\b\.?$")
# The range holds the vowel signs of Indic and Thai scripts, which `\w` leaves out.
_WORD = re.compile(f"[{CJK}]+|(?:[^\\W_{CJK}]|[\u0900-\u0963\u0966-\u0e4e])+")


def name_tokens(name: str) -> tuple[str, ...]:
    """The folded words of a name, without the titles before it and the degrees after it."""
    words = _WORD.findall(_DOTTED_DEGREE.sub(" ", fold(name)))
    start, end = 0, len(words)
    while end - start > 1 and words[end - 1] in DEGREES:
        end -= 1
    while end - start > 1 and words[start] in HONORIFICS:
        start += 1
    return tuple(words[start:end])
