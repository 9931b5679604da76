"""The members of a list that a sentence spells out."""

import re

from bioqa.answer.spans import looks_named
from bioqa.lang.english import FUNCTION_WORDS, PREPOSITIONS
from bioqa.lang.sentences import Range, clauses
from bioqa.lang.terms import words

_SEPARATOR = re.compile(r"(?<!\d),(?: (?:and|or|as well as))? ?|(?<=\d), (?:and )?| (?:and|&|as well as|[•·|/]) |; ")
_BRACKETED = re.compile(r"\([^()]*\)")
_LONGEST_MEMBER, _LONGEST_UNNAMED = 9, 4
_INSIDE_A_NAME = ("of", "for", "on", "de", "van", "the")


def members_around(text: str, start: int, end: int) -> list[Range]:
    """The list of which a span is a part, or which it is. A span that is in none comes back alone."""
    first, last = next(((a, b) for a, b in clauses(text) if a <= start < b), (start, end))
    last = max(last, end)
    for bracket in _BRACKETED.finditer(text, first, last):
        if bracket.start() < start and end < bracket.end():
            first, last = bracket.start() + 1, bracket.end() - 1
    pieces = _pieces(text, first, last)
    touched = [n for n, (a, b) in enumerate(pieces) if a < end and start < b]
    if not touched:
        return [(start, end)]
    low, high = touched[0], touched[-1]
    found = [(max(a, start), min(b, end)) for a, b in pieces[low : high + 1]]
    is_named = _opens_with_a_capital(text[slice(*found[0])])
    if not words(_BRACKETED.sub("", text[end : pieces[high][1]])):
        for piece in pieces[high + 1 :]:
            if not (member := _head(text, piece, is_named=is_named)):
                break
            found.append(member)
            if words(_BRACKETED.sub("", text[member[1] : piece[1]])):
                break
    if FUNCTION_WORDS.issuperset(words(text[pieces[low][0] : start])) and is_named:
        for piece in reversed(pieces[:low]):
            if not (member := _tail(text, piece)):
                break
            found.insert(0, member)
            if member[0] > piece[0] + len("the "):
                break
    return found


def _pieces(text: str, first: int, last: int) -> list[Range]:
    """Between the separators outside brackets. "And" inside a name such as "School of Art and Design" is none."""
    masked = _BRACKETED.sub(lambda bracket: "_" * len(bracket[0]), text[first:last])
    pieces, position = [], 0
    for cut in _SEPARATOR.finditer(masked):
        before = masked[position : cut.start()].split()[-3:]
        if cut[0] == " and " and "of" in before[:-1] and before[-1].istitle() and masked[cut.end() :][:1].isupper():
            continue
        pieces.append((first + position, first + cut.start()))
        position = cut.end()
    return [*pieces, (first + position, first + len(masked.rstrip(".")))]


def _opens_with_a_capital(text: str) -> bool:
    content = [word for word in text.split() if word.lower() not in FUNCTION_WORDS]
    return bool(content) and looks_named(content[0])


def _head(text: str, piece: Range, *, is_named: bool) -> Range | None:
    """The member with which a piece begins."""
    tokens = _BRACKETED.split(text[slice(*piece)])[0].split()
    size = 0
    for position, token in enumerate(tokens):
        if looks_named(token) if is_named else token.lower() not in PREPOSITIONS:
            size = position + 1
        elif not (is_named and (token in _INSIDE_A_NAME or (position == 0 and token in ("a", "an")))):
            break
    member = " ".join(tokens[:size])
    is_clause = not is_named and (size > _LONGEST_UNNAMED or not FUNCTION_WORDS.isdisjoint(words(member)[:1]))
    if not 0 < size <= _LONGEST_MEMBER or is_clause or FUNCTION_WORDS.issuperset(words(member)):
        return None
    start = text.find(member, *piece)
    return (start, start + len(member)) if start >= 0 else None


def _tail(text: str, piece: Range) -> Range | None:
    """The name with which a piece ends."""
    tokens = _BRACKETED.split(text[slice(*piece)])[0].split()
    size = 0
    for position, token in enumerate(reversed(tokens), 1):
        if looks_named(token) and not token.endswith(":"):
            size = position
        elif token not in ("of", "de", "van"):
            break
    member = " ".join(tokens[len(tokens) - size :])
    start = text.rfind(member, *piece)
    return (start, start + len(member)) if 0 < size <= _LONGEST_MEMBER and start >= 0 else None
