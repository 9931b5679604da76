"""Where sentences end, and where a sentence that is too long can be cut."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bioqa.lang.english import HONORIFICS
from bioqa.lang.letters import CJK

Range = tuple[int, int]

# A full stop after one of these does not end a sentence, unless a word of OPENERS follows.
ABBREVIATIONS = frozenset(
    """adm al ala apr approx ariz ark assoc asst aug ave blvd brig bros calif capt cf co col colo comput conf conn corp
    dec del dept dipl dr drs ed eds eng esq est etc feb fig fla ft ga gen gov hon ill inc ind ing inst int intl jan jr
    jul jun kans ky la lt ltd maj mar mass md messrs mich minn miss mo mont mr mrs ms mt natl nebr nev no nov oct okla
    oreg pa ph pp pres proc prof profs rd rep rev sci sen sep sept sgt sr st ste tenn tex trans univ va vol vs vt wash
    wis wyo""".split()
)
# Words that are capitalised only because a sentence starts with them.
OPENERS = frozenset(
    """After Although As At Before Currently During From He Her His However I In It My Our Previously Prior She Since
    The Their These They This We When While""".split()
)
CHARS_PER_WORD = 12  # Text without spaces counts as a word for each so many characters, twice English's average.
WORDS_PER_CJK_CHAR = 0.7  # Most Chinese and Japanese words have one or two characters.

_END = re.compile(r"""[.!?…]["'”’)\]]{0,3} (?=["'“‘(\[¿¡]?(\w{1,12}))|[。！？][”’」』）]{0,3} ?""")
_UP_TO_A_BREAK = re.compile(r"[^\s;](?:[^\n;]|;(?! ))*")
_CJK_CHAR = re.compile(f"[{CJK}]")
# Ever weaker places to cut: clauses, phrases, words.
_CUTS = (re.compile(r"; |； ?| [•|·] "), re.compile(r"(?<!\d), (?!\d)|: |[，、：] ?| [—–] "), re.compile(" "))


def size(text: str) -> float:
    """The length of a line in words, or its equivalent in a script without spaces."""
    words: float = text.count(" ") + 1
    if not text.isascii():
        words += WORDS_PER_CJK_CHAR * _CJK_CHAR.subn("", text)[1]
    return max(words, len(text) / CHARS_PER_WORD)


def sentences(line: str) -> list[Range]:
    ends = [end.end() for end in _END.finditer(line) if _ends_sentence(line, end)]
    return _ranges(line, [0, *ends, len(line)])


def clauses(text: str) -> list[Range]:
    """The sentences of any text, cut further at the ends of lines and at semicolons."""
    return [
        (part.start() + start, part.start() + end)
        for part in _UP_TO_A_BREAK.finditer(text)
        for start, end in sentences(part[0])
    ]


def pieces(line: str, clause_above: float, limit: float) -> Iterator[Range]:
    """The line's sentences. One longer than `clause_above` comes as its clauses, and none is longer than `limit`."""
    for start, end in sentences(line):
        if size(line[start:end]) <= clause_above:
            yield start, end
        else:
            yield from _cut(line, start, end, limit, 0)


def _ends_sentence(line: str, end: re.Match[str]) -> bool:
    following = end[1]
    if following is None:
        return True
    if following[0].islower():
        return False
    if end[0] not in (". ", ".) "):
        return True
    word = line[max(0, end.start() - 20) : end.start()].rpartition(" ")[2].lstrip("([\"'“‘")
    last = word.rpartition("-")[2]
    if following in OPENERS:
        return last.lower() not in HONORIFICS
    is_initial = len(last) == 1 and last.isalpha()
    is_dotted = "." in last and all(part.isalpha() and len(part) <= 4 for part in last.split("."))
    is_numbering = word.isdigit() and len(word) == end.start() <= 2
    return not (is_initial or is_dotted or is_numbering or last.lower() in ABBREVIATIONS)


def _cut(line: str, start: int, end: int, limit: float, strength: int) -> Iterator[Range]:
    if strength == len(_CUTS):
        step = int(limit / 2)
        yield from ((at, min(at + step, end)) for at in range(start, end, step))
        return
    cuts = [cut.end() for cut in _CUTS[strength].finditer(line, start, end)]
    if strength == 0:
        cuts = [
            at for before, at in pairwise([start, *cuts]) if line.rfind("(", before, at) <= line.rfind(")", before, at)
        ]
    for first, last in _ranges(line, [start, *cuts, end]):
        if last - first <= limit or size(line[first:last]) <= limit:
            yield first, last
        else:
            yield from _cut(line, first, last, limit, strength + 1)


def _ranges(line: str, cuts: list[int]) -> list[Range]:
    trimmed = ((start, end - (line[end - 1] == " ")) for start, end in pairwise(cuts) if end > start)
    return [(start, end) for start, end in trimmed if end > start]
