"""Which kind of question a reading is: the likeliest that its names allow. The parser knows nothing of the index."""

from bioqa.domain.query import Kind, Query
from bioqa.lang.english import FUNCTION_WORDS, QUESTION_WORDS
from bioqa.lang.lexicon import EVERYONE_TERMS
from bioqa.lang.questions import has_question_word
from bioqa.lang.terms import terms, words
from bioqa.search.terms import analyse, coverage
from bioqa.understand.parse import Reading
from bioqa.understand.scene import Scene
from bioqa.understand.subjects import Reference, references

OF_A_PERSON: tuple[Kind, ...] = ("summary", "intro", "timeline")
# What a question may be taken for, where it cannot be what the parser thought.
_ORDINARY: tuple[Kind, ...] = ("fact", "items", "explain", "yesno", "who")
# A second kind with this much probability is tried when the first finds nothing.
_LEAST_SECOND_CHANCE, _LIKELY_EXPLAINED = 0.03, 0.1


def kind_of(scene: Scene, reading: Reading) -> Kind:
    found = references(scene, reading)
    if reading.query.kind == "timeline" and reading.query.topic:
        return "explain"
    ranked = [reading.query.kind, *(kind for kind, _ in reading.kinds if kind in _ORDINARY)]
    possible = (kind for kind in ranked if _is_possible(scene, reading, found, kind))
    kind = next(possible, reading.query.kind)
    owners = [one for one in found if one.mention and one.mention.people]
    is_bare_name = len(owners) == 1 and FUNCTION_WORDS.issuperset(words(reading.span.text.replace(owners[0].typed, "")))
    if is_bare_name and kind in ("unclear", "who", "fragment", "thanks", "help"):
        return "switch"
    if is_bare_name and kind == "explain" and not reading.query.attribute:
        return "summary"
    if kind in (*OF_A_PERSON, "switch") and not (scene.mentions or found) and _names_a_thing(scene, reading):
        return "fragment" if kind == "switch" else "explain"
    return kind


def _is_possible(scene: Scene, reading: Reading, found: list[Reference], kind: Kind) -> bool:
    has_owner = any(one.mention and one.mention.people for one in found)
    if kind in ("compare", "common"):
        named = len({mention.typed for mention in scene.mentions})
        if named > 1 or "compare" in words(reading.span.text) or any(one.label == "position" for one in found):
            return True
        pointed = [one for one in found if one.is_plural or one.typed.lower() in ("he", "she", "him", "her")]
        return (bool(pointed) or not named) and named + len(scene.focus) > 1
    if kind == "tally" and any(one.label == "pronoun" and not one.is_plural for one in found):
        return False
    if kind in ("tally", "else", "more"):
        return not has_owner and (kind != "tally" or bool(reading.query.attribute) or not reading.query.topic)
    if kind in ("who", "count"):
        if reading.query.noun and reading.query.attribute:
            return False
        types = ("anything", "someone") if has_owner else ("anything", "someone", "number")
        has_subject = has_owner or any(one.label == "pronoun" and "of" not in words(reading.span.text) for one in found)
        return reading.query.answer_type in types and bool(reading.clauses or not has_subject)
    if kind == "unsupported":
        is_of_a_bio = (has_owner and len(found) == 1) or _is_in_the_bio_at_hand(scene, reading)
        return not (is_of_a_bio and QUESTION_WORDS.intersection(words(reading.span.text)[:1]))
    if kind == "switch":
        return reading.query.attribute is None
    return True


def _is_in_the_bio_at_hand(scene: Scene, reading: Reading) -> bool:
    sought = analyse(reading.span.text, scene.index)
    if len(scene.focus) != 1 or not any(term.proper for term in sought):
        return False
    return coverage(sought, [passage.terms for passage in scene.index.passages_of([scene.focus[0].id])]) > 0.99


def _names_a_thing(scene: Scene, reading: Reading) -> bool:
    named = " ".join(mark.text for mark in reading.marked("person", "value", "org"))
    return any(term.known for term in analyse(named, scene.index))


def second_kind(scene: Scene, reading: Reading, query: Query) -> Kind | None:
    """ "Who funded X?" may want the people here, or a name that stands in one bio."""
    chances, is_named = dict(reading.kinds), any(mention.people for mention in scene.mentions)
    if query.kind in ("who", "count") and reading.query.kind == query.kind and has_question_word(query.text):
        is_linked = any(c.name and c.relation not in ("does", "advised") for c in query.all_conditions)
        is_likely = (
            is_named or chances.get("fact", 0) + chances.get("items", 0) > _LEAST_SECOND_CHANCE or len(scene.focus) == 1
        )
        is_of_a_thing = query.kind == "count" and any(c.relation == "does" for c in query.all_conditions)
        return "fact" if (is_likely or is_of_a_thing) and not is_linked else None
    if query.kind == "fact" and not query.person_ids and query.answer_type == "someone":
        return "who"
    counted = terms(query.text)[2:3] if query.answer_type == "number" and not query.person_ids else []
    if query.kind == "fact" and not EVERYONE_TERMS.isdisjoint(counted):
        return "count"
    return (
        "explain"
        if query.kind in ("fact", "items", "yesno") and chances.get("explain", 0) > _LIKELY_EXPLAINED
        else None
    )
