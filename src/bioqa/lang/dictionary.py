"""English words, and how often each is used."""

from functools import cache
from typing import Any


@cache
def dictionary() -> Any:
    """It takes a few tenths of a second to load, so a question should turn to it last."""
    from spellchecker import SpellChecker

    return SpellChecker()
