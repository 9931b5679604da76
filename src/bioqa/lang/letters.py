"""Scripts, and text without its case or accents."""

import re
import unicodedata

from anyascii import anyascii

# Han, kana and Hangul, as the inside of a regular expression's character class.
CJK = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0002fa1f"

# Latin letters whose stroke or ligature Unicode does not count as an accent, and the apostrophe that is a letter.
_SPECIAL_LATIN = re.compile("[\u00df-\u00f6\u00f8-\u02af\u02bc\u1e00-\u1eff]")
_ACCENTS = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """`text` without case or accents. Other scripts are kept."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold()))
    return _SPECIAL_LATIN.sub(lambda letter: anyascii(letter[0]).lower(), unicodedata.normalize("NFC", bare))
