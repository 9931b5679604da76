"""Text as keyword terms. Passages and questions both go through here, so that they meet in the keyword index."""

import functools
import re
import threading

import Stemmer

from bioqa.lang.letters import CJK, fold

# Raise it when the terms of any text change: the next `index` then parses everything again.
TERMS_VERSION = 1


_WORD = re.compile(rf"[{CJK}]+|[^\W_{CJK}]+(?:\+\+|(?<=\b[cf])#)?")
_IS_CJK = re.compile(rf"[{CJK}]")
# "Ph.D.", "M.Sc." and "U.S." lose their dots, so that they equal "PhD", "MSc" and "US".
_DOTTED = re.compile(r"\b(?:ph\. ?d|[a-z]\.(?:sc|eng|phil|tech|ed)|(?:[a-z]\.)+[a-z])\b")
_POSSESSIVE = re.compile(r"['’]s\b")
_stemmer, _stemmer_lock = Stemmer.Stemmer("english"), threading.Lock()


def words(text: str) -> list[str]:
    """Folded words. Scripts without spaces give overlapping pairs of characters; "C++" and "C#" are not "C"."""
    plain = _DOTTED.sub(lambda found: found[0].replace(".", "").replace(" ", ""), _POSSESSIVE.sub("", fold(text)))
    found: list[str] = _WORD.findall(plain)
    if plain.isascii():
        return found
    return [
        piece
        for word in found
        for piece in ([word[i : i + 2] for i in range(max(1, len(word) - 1))] if _IS_CJK.match(word) else [word])
    ]


@functools.lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


def terms(text: str) -> list[str]:
    return [stem(word) for word in words(text)]
