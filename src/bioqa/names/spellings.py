"""The name tokens that a typed word may stand for: itself, a nickname's full form, or a near miss."""

import functools
from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

# What each liberty costs a match. A typo costs this for each edit.
NICKNAME_COST, TYPO_COST = 1.0, 1.5
# Shorter words lie one edit from too many names, and two edits need a long word.
_ONE_TYPO_FROM, _TWO_TYPOS_FROM = 4, 7


@functools.cache
def _nicknames() -> dict[str, frozenset[str]]:
    from nicknames import NickNamer

    table = NickNamer()
    short, full = table.nickname_lookup, table.canonical_lookup
    return {name: frozenset(short.get(name, set()) | full.get(name, set())) for name in {*short, *full}}


def is_given_name(token: str) -> bool:
    return token in _nicknames()


def nicknames_of(token: str) -> frozenset[str]:
    """Both ways: "bob" gives "robert", and "robert" gives "bob"."""
    return _nicknames().get(token, frozenset())


def near_misses(token: str, known: Sequence[str]) -> dict[str, float]:
    """The known tokens that this one could be a mistyping of, each with its cost."""
    if len(token) < _ONE_TYPO_FROM - 1:
        return {}
    found = process.extract(
        token, known, scorer=OSA.distance, score_cutoff=2 if len(token) > _ONE_TYPO_FROM else 1, limit=200
    )
    return {name: edits * TYPO_COST for name, edits, _ in found if _is_likely(token, name, edits)}


def _is_likely(typed: str, name: str, edits: int) -> bool:
    if edits == 2:
        return len(typed) >= _TWO_TYPOS_FROM or sorted(typed) == sorted(name)
    return edits == 1 and max(len(name), len(typed)) >= _ONE_TYPO_FROM
