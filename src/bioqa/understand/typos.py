"""Mistyped words: no English, in no bio, and one slip of the hand away from just one word that the bios have."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from bioqa.lang.dictionary import dictionary
from bioqa.lang.terms import stem
from bioqa.names.words import Word, split_words
from bioqa.store import Snapshot

# Shorter words have too many neighbours. A message with more strange words than this is in another language.
_LENGTHS, _MOST_STRANGE = range(6, 25), 4
_PASSAGES_SEEN = 5


@dataclass(frozen=True)
class Typo:
    word: Word
    meant: str


def typos(message: str, index: Snapshot, is_familiar: Callable[[str], bool]) -> list[Typo]:
    """`is_familiar` knows common words and names at no cost."""
    plain = [word for word in split_words(message) if _is_plain(word) and not is_familiar(word.token)]
    counts = index.frequencies([stem(word.token) for word in plain])
    strange = [word for word in plain if not counts[stem(word.token)]]
    if len(strange) > _MOST_STRANGE:
        return []
    return [Typo(word, meant) for word in strange if (meant := _meant(word, index))]


def mended(message: str, found: Sequence[Typo]) -> str:
    for typo in reversed(found):
        message = message[: typo.word.start] + typo.meant + message[typo.word.end :]
    return message


def _is_plain(word: Word) -> bool:
    """Initials and the names of products are spelled as their makers please."""
    return len(word.text) in _LENGTHS and word.text.isascii() and word.text.isalpha() and word.text[1:].islower()


def _meant(word: Word, index: Snapshot) -> str | None:
    slips, replacements = _neighbours(word.token)
    counts = index.frequencies([stem(one) for one in slips | replacements])
    near = sorted(one for one in slips | replacements if counts[stem(one)])
    if not near or word.token in dictionary():
        return None
    holding = index.containing_each([[(term,)] for term in set(map(stem, near))], _PASSAGES_SEEN)
    passages = index.passages([id for ids in holding for id in ids])
    written = [one for passage in passages for one in split_words(f"{passage.section}. {passage.text}")]
    spelled, in_lower_case = {one.token for one in written}, {stem(one.token) for one in written if one.text.islower()}
    # One letter in place of another often makes a different name, so that is mended in common words alone.
    real = [
        one for one in near if (one in spelled or one in dictionary()) and (one in slips or stem(one) in in_lower_case)
    ]
    if len(set(map(stem, real))) != 1:
        return None
    return word.text[0] + max(real, key=lambda one: (one in spelled, dictionary()[one]))[1:]


def _neighbours(word: str) -> tuple[set[str], set[str]]:
    """With a letter dropped, added or swapped with the next; and with one replaced. The first letter stays."""
    cuts = [(word[:place], word[place:]) for place in range(1, len(word) + 1)]
    slips = {head + tail[1:] for head, tail in cuts} | {head + tail[1:2] + tail[:1] + tail[2:] for head, tail in cuts}
    slips |= {head + letter + tail for head, tail in cuts for letter in ascii_lowercase}
    return slips, {head + letter + tail[1:] for head, tail in cuts for letter in ascii_lowercase}
