"""The topics that a bio states as its person's own, in the bio's words."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from bioqa.lang.sentences import sentences
from bioqa.lang.terms import terms
from bioqa.lang.topics import CLAUSE_WORDS, HEADING, INTRODUCTION, JOINERS, SUBJECTS_IN_ING, VAGUE_WORDS, VERBS
from bioqa.store import StoredPassage

_MOST_WORDS = 4  # "Natural language processing" is a topic; much more is a description.
_MOST_WORDS_OF_AN_ITEM = 20
_TOKEN = re.compile(r"\w[\w'’+#-]*|[^\w\s]")
_DETERMINERS = frozenset({"a", "an", "the", "both", "also", "more"})


def stated_topics(passages: Iterable[StoredPassage]) -> dict[str, str]:
    """Each topic by its keyword terms, in reading order."""
    found: dict[str, str] = {}
    for passage in passages:
        for listed in _lists(passage):
            for topic in _topics(listed):
                found.setdefault(" ".join(terms(topic)), topic)
    return found


def _lists(passage: StoredPassage) -> Iterator[str]:
    heading = passage.section.rpartition(" > ")[2]
    is_under_heading = bool(HEADING.fullmatch(heading))
    if not is_under_heading and not INTRODUCTION.search(passage.text):
        return
    for line in passage.text.splitlines():
        for start, end in sentences(line) if line.strip() not in ("", heading) else ():
            if introduction := INTRODUCTION.search(line, start, end):
                yield line[introduction.end() : end]
            elif is_under_heading and not line.endswith(".") and len(line.split()) <= _MOST_WORDS_OF_AN_ITEM:
                yield line[start:end].partition(":")[2] or line[start:end]


def _topics(listed: str) -> Iterator[str]:
    phrase: list[str] = []
    for token in [*takewhile(_is_of_the_list, _TOKEN.findall(listed)), ","]:
        if token[0].isalnum() and token.lower() not in JOINERS:
            phrase += [] if token.lower() in _DETERMINERS else [token]
            continue
        if _is_topic(phrase):
            yield " ".join(phrase)
        if token == "at" and phrase:  # An organisation follows.
            return
        phrase = []


def _is_of_the_list(token: str) -> bool:
    return token.lower() not in CLAUSE_WORDS or (token.isupper() and len(token) > 1)


def _is_topic(phrase: list[str]) -> bool:
    lowered = [word.lower() for word in phrase]
    if not 0 < len(phrase) <= _MOST_WORDS or VAGUE_WORDS.issuperset(lowered) or phrase[0][0].isdigit():
        return False
    is_doing = len(phrase) > 1 and lowered[0].endswith("ing") and lowered[0] not in SUBJECTS_IN_ING
    is_deed = is_doing or lowered[0] in VERBS
    is_cut_short = lowered[-1].endswith(("al", "ive", "ous", "ble", "ed", "ic", "ful", "ent")) and len(phrase) == 1
    return not is_deed and not is_cut_short and len(" ".join(phrase)) > 1
