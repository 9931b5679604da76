"""The one spelling in which names are compared."""

import re
import unicodedata

from anyascii import anyascii

# Titles that stand before a name and are no part of it.
HONORIFICS = frozenset(
    "dr prof professor doctor mr mrs ms miss mx sir dame rev reverend hon ing dipl assoc asst habil phd".split()
)
# Letters that follow a name. Those that are also names (Ma, Ba, Do, Ed, Meng) are absent.
DEGREES = frozenset("phd dphil md msc bsc mba mph mphil pharmd dds dvm jd esq frs frcp obe mbe cbe cpa rn".split())
# These tell a father from a son, so they are part of the name.
GENERATIONS = frozenset("jr sr ii iii iv".split())

# Han, kana and Hangul, as the inside of a regular expression's character class.
CJK = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0002fa1f"

# Latin letters whose stroke or ligature Unicode does not count as an accent, and the apostrophe that is a letter.
_SPECIAL_LATIN = re.compile("[\u00df-\u00f6\u00f8-\u02af\u02bc\u1e00-\u1eff]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_DOTTED_DEGREE = re.compile(r"\b(?:ph\. ?d|d\.phil|[mb]\.sc)\b|, ?(?:[a-z]\.){1,3}d\b\.?$")
# The range holds the vowel signs of Indic and Thai scripts, which `\w` leaves out.
_WORD = re.compile(f"[{CJK}]+|(?:[^\\W_{CJK}]|[\u0900-\u0963\u0966-\u0e4e])+")


def fold(text: str) -> str:
    """`text` without case or accents. Other scripts are kept."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold()))
    return _SPECIAL_LATIN.sub(lambda letter: anyascii(letter[0]).lower(), unicodedata.normalize("NFC", bare))


def name_tokens(name: str) -> tuple[str, ...]:
    """The folded words of a name, without the titles before it and the degrees after it."""
    words = _WORD.findall(_DOTTED_DEGREE.sub(" ", fold(name)))
    start, end = 0, len(words)
    while end - start > 1 and words[end - 1] in DEGREES:
        end -= 1
    while end - start > 1 and words[start] in HONORIFICS:
        start += 1
    return tuple(words[start:end])
