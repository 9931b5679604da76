"""What an abbreviation stands for in the bios."""

import re
from collections.abc import Iterable, Sequence

from bioqa.lang.lexicon import Phrase
from bioqa.lang.terms import terms
from bioqa.store import Snapshot

_MOST_SCANNED = 100
_BETWEEN = r"[\s-]+(?:(?:of|for|and|the|at)\s+)*"


def spelled_out(names: Iterable[str], index: Snapshot) -> dict[str, list[Phrase]]:
    """Each abbreviation's forms: the words before it in brackets, or else capitalised words with its initials."""
    short = {name: bare.lower() for name in names if _is_abbreviation(bare := name.removesuffix("s"))}
    using = index.containing_each([[terms(name), [letters]] for name, letters in short.items()], _MOST_SCANNED)
    full, unexplained = {}, []
    for (name, letters), texts in zip(short.items(), _texts(using, index), strict=True):
        full[name] = _found(rf"(?i)\b({_initials(letters)})\s*\({letters}s?\)", texts)
        # Three capitals match by chance too often to overrule a bio that uses the abbreviation itself.
        if not full[name] and (len(letters) > 3 or not texts):
            unexplained += [(name, letters), (name, f"{letters[0]}o{letters[1:]}")]  # As in "University of ...".
    alike = index.with_initials([spelling for _, spelling in unexplained], _MOST_SCANNED)
    for (name, _), texts in zip(unexplained, _texts(alike, index), strict=True):
        full[name] |= _found(rf"\b({_initials(short[name])})", texts)
    return {name: [(letters,), *sorted(full[name])] for name, letters in short.items()}


def _is_abbreviation(word: str) -> bool:
    return word.isupper() and word.lower().isalpha() and 3 <= len(word.lower()) <= 6


def _initials(letters: str) -> str:
    return _BETWEEN.join(rf"{letter.upper()}[a-z]+" for letter in letters)


def _texts(lists: Sequence[Sequence[int]], index: Snapshot) -> list[list[str]]:
    texts = {passage.id: passage.text for passage in index.passages([id for ids in lists for id in ids])}
    return [[texts[id] for id in ids] for ids in lists]


def _found(pattern: str, texts: Iterable[str]) -> set[Phrase]:
    return {tuple(terms(match[1])) for text in texts if (match := re.search(pattern, text))}
