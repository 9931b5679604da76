"""The topics that a bio states as its person's own, in the bio's words."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from bioqa.lang import topics as lang
from bioqa.lang.sentences import sentences
from bioqa.lang.terms import terms
from bioqa.store import StoredPassage

_MOST_WORDS = 4  # "Natural language processing" is a topic; much more is a description.
_MOST_WORDS_OF_AN_ITEM = 20
_TOKEN = re.compile(r"\w[\w'’+#-]*|[^\w\s]")


def stated_topics(passages: Iterable[StoredPassage]) -> dict[str, str]:
    """Each topic by its keyword terms, in reading order."""
    found: dict[str, str] = {}
    for passage in passages:
        for listed in _lists(passage):
            for topic in _topics(listed):
                found.setdefault(" ".join(terms(topic)), topic)
    return found


def _lists(passage: StoredPassage) -> Iterator[str]:
    """A semicolon parts the items under a heading or after a colon. In a sentence, it ends the list."""
    heading = passage.section.rpartition(" > ")[2]
    is_under_heading = bool(lang.HEADING.fullmatch(heading))
    if not is_under_heading and not lang.LOWER_INTRODUCTION.search(passage.text.lower()):
        return
    for line in passage.text.splitlines():
        for start, end in sentences(line) if line.strip() not in ("", heading) else ():
            if introduction := lang.INTRODUCTION.search(line, start, end):
                listed = line[introduction.end() : end]
                yield listed if introduction[0].endswith(":") else listed.partition(";")[0]
            elif is_under_heading and _is_a_list(line, line[start:end]):
                yield line[start:end].partition(":")[2] or line[start:end]


def _is_a_list(line: str, sentence: str) -> bool:
    if line.endswith("."):
        return sentence.count(",") > 1 and all(map(_is_of_the_list, _TOKEN.findall(sentence)))
    return len(line.split()) <= _MOST_WORDS_OF_AN_ITEM


def _topics(listed: str) -> Iterator[str]:
    phrase: list[str] = []
    is_aside = False  # A purpose, or a verb's objects, up to the next comma.
    for token in [*takewhile(_is_of_the_list, _TOKEN.findall(listed)), ","]:
        word = token.lower()
        if word[0].isalnum() and word not in lang.JOINERS:
            phrase += [] if word in lang.DETERMINERS or _is_adverb(word) else [token]
            continue
        found = [] if is_aside else _whole_or_parts(phrase[:-1] if _ends_in_a_participle(phrase) else phrase)
        yield from found
        if word == "at" and phrase:  # An organisation follows.
            return
        is_verb = bool(phrase) and phrase[0].lower() in lang.VERBS
        is_aside = word != "," and (is_aside or is_verb or (word == "to" and bool(found)))
        phrase = []


def _whole_or_parts(phrase: list[str]) -> list[str]:
    """ "Freedom of information" is one topic. "Applications of game theory" gives only its last part."""
    parts = [part.split() for part in f" {' '.join(phrase)} ".split(" of ")]
    is_whole = len(phrase) <= _MOST_WORDS and all(map(_is_topic, parts))
    return [" ".join(words) for words in ([phrase] if is_whole else filter(_is_topic, parts))]


def _is_of_the_list(token: str) -> bool:
    return token.lower() not in lang.CLAUSE_WORDS or (token.isupper() and len(token) > 1)


def _ends_in_a_participle(phrase: list[str]) -> bool:
    last = phrase[-1] if phrase[1:] else ""
    return last.islower() and last.endswith(lang.PARTICIPLE_ENDING) and not last.endswith(lang.NOUN_ENDINGS_IN_ED)


def _is_adverb(word: str) -> bool:
    return word.endswith("ly") and word not in lang.NOUNS_IN_LY


def _is_topic(phrase: list[str]) -> bool:
    words = [word.lower() for word in phrase]
    if not 0 < len(words) <= _MOST_WORDS or lang.VAGUE_WORDS.issuperset(words) or words[0][0].isdigit():
        return False
    first, is_alone = words[0], len(words) == 1
    is_doing = not is_alone and first.endswith("ing") and first not in lang.SUBJECTS_IN_ING
    is_cut_short = is_alone and first.endswith(lang.ADJECTIVE_ENDINGS) and not first.endswith(lang.NOUN_ENDINGS)
    return not (is_doing or first in lang.VERBS or is_cut_short) and len(" ".join(words)) > 1
