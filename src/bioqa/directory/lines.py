"""The few words of a passage that show why its person was found."""

import re
from collections.abc import Sequence

from bioqa.directory.values import Line
from bioqa.lang.english import FUNCTION_WORDS
from bioqa.lang.terms import terms
from bioqa.search.terms import SearchTerm
from bioqa.store import StoredPassage

# Three lines of a card, with a few words of lead-in.
_WORDS_SHOWN, _WORDS_BEFORE = 22, 6
_WORD = re.compile(r"\S+")


def line_of(passage: StoredPassage, sought: Sequence[SearchTerm]) -> Line:
    wanted = {term for one in sought for form in one.forms for term in form} - FUNCTION_WORDS
    spans = [found.span() for found in _WORD.finditer(passage.text)]
    hits = [wanted.intersection(terms(passage.text[start:end])) for start, end in spans]
    first = max(
        (place for place, hit in enumerate(hits) if hit),
        key=lambda place: len(set().union(*hits[place : place + _WORDS_SHOWN - _WORDS_BEFORE])),
        default=0,
    )
    line_start = passage.text.rfind("\n", 0, spans[first][0])
    first = next(place for place in range(max(first - _WORDS_BEFORE, 0), first + 1) if spans[place][0] > line_start)
    shown = range(first, min(first + _WORDS_SHOWN, len(spans)))
    pieces = [(passage.text[slice(*spans[place])], bool(hits[place])) for place in shown]
    start, end = spans[shown[0]][0], spans[shown[-1]][1]
    where = {"start": passage.start + start, "end": passage.start + end, "quote": passage.text[start:end]}
    before = [("…", False)] if passage.text[line_start + 1 : start].strip() else []
    after = [("…", False)] if shown.stop < len(spans) else []
    return Line(passage.citation().model_copy(update=where), [*before, *pieces, *after])
