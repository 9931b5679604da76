"""Questions about several people: who they are, and what is asked of each."""

from dataclasses import replace
from itertools import pairwise

from bioqa.domain.dialogue import Request
from bioqa.domain.query import PERSON, Kind, Query, Time
from bioqa.lang.english import FUNCTION_WORDS, word_set
from bioqa.lang.questions import has_question_word, in_the_singular, opens_with_auxiliary
from bioqa.lang.terms import words
from bioqa.schema import Person
from bioqa.understand.parse import Reading
from bioqa.understand.scene import Scene, Unresolved
from bioqa.understand.subjects import candidates, how_taken, ids_of, references, template
from bioqa.understand.wording import standard_question, worded

_COMPARING = word_set(
    "compare compared comparison contrast both each either common share shared differ different difference "
    "differences same similar similarities versus vs between respectively side"
)
_LEAVING_OUT = word_set("other apart besides except aside excluding beyond outside not")
_TOGETHER = word_set("time together overlap overlapped while")
# What may stand between two people who are compared: "'s work and".
_LONGEST_JOINT = 3


def about_several(scene: Scene, reading: Reading, query: Query) -> Request:
    found = [one for one in references(scene, reading) if one.label != "description"]
    named = [mention for mention in scene.mentions if mention.people]
    people: list[Person] = []
    taken: tuple[tuple[str, str], ...] = ()
    for one in found:
        if one.mention and not one.mention.people:
            return Request(replace(query, kind="summary", mentioned=one.typed))
        if one.label == "pronoun" and len(named) > 1:
            continue
        fitting = candidates(scene, reading, one)
        is_group = one.is_plural or (one.label == "position" and "other" not in one.typed)
        people += fitting if is_group else [scene.one_of(fitting, one.typed)]
        taken += () if is_group else how_taken(one.typed, people[-1])
    outside = [mention for mention in named if not reading.span.holds(mention.start, mention.end)]
    people += [scene.one_of(mention.people, mention.typed) for mention in outside]
    if len(ids_of(people)) < 2:
        people = [*(scene.confined or scene.focus), *people]
    if not people:
        raise Unresolved("nobody")
    run = found[:1] + [b for a, b in pairwise(found) if len(words(_between(reading, a.end, b.start))) <= _LONGEST_JOINT]
    text = template(reading, run[0].start, run[-1].end) if run else query.text
    return Request(side_by_side(replace(query, text=text, person_ids=ids_of(people))), taken=taken)


def _between(reading: Reading, start: int, end: int) -> str:
    return reading.span.text[start - reading.span.start : end - reading.span.start]


def side_by_side(query: Query) -> Query:
    """A query about several people, with the question that is put to each one's bio."""
    kept = [word for word in query.text.split() if _COMPARING.isdisjoint(words(word))]
    text = in_the_singular(" ".join(kept))
    kind: Kind = "explain"
    if query.kind in ("fact", "items", "yesno", "explain"):
        kind = query.kind
    elif opens_with_auxiliary(text) and query.kind == "compare":
        kind = "yesno"
    elif has_question_word(text) and words(text)[0] != "how" and query.attribute != "research":
        kind = "fact"
    each = replace(query, kind=kind, text=text, person_ids=(), each=None, fallback=None)
    is_whole = has_question_word(text) and PERSON in text and query.kind != "common"
    if not ((is_whole and kind != "explain") or query.topic) and (standard := standard_question(each)):
        each = replace(each, kind="explain" if query.attribute == "research" else "fact", text=standard)
    elif FUNCTION_WORDS.issuperset(words(text.replace(PERSON, ""))) or query.kind in ("summary", "intro", "timeline"):
        each = replace(each, kind="summary")
    if "ever" in words(query.text) and _TOGETHER.isdisjoint(words(query.text)):
        query = replace(query, time=Time())
    if query.kind == "common" and _LEAVING_OUT.isdisjoint(words(query.text)):
        query = replace(query, organisation="", place="")
    return replace(query, kind="common" if query.kind == "common" else "compare", each=worded(each))
