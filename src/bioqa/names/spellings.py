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
    most = 2 if len(token) >= _TWO_TYPOS_FROM else 1
    found = process.extract(token, known, scorer=OSA.distance, score_cutoff=most, limit=40)
    return {
        name: edits * TYPO_COST for name, edits, _ in found if edits and max(len(name), len(token)) >= _ONE_TYPO_FROM
    }
