"""Whom a question is about, and its text with `{person}` in their place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bioqa.domain.dialogue import Request
from bioqa.domain.query import PERSON, Query
from bioqa.lang.english import FUNCTION_WORDS, PLURAL_PRONOUNS, word_set
from bioqa.lang.lexicon import is_content
from bioqa.lang.questions import in_the_singular
from bioqa.lang.terms import words
from bioqa.names.link import Mention
from bioqa.names.normalise import name_tokens
from bioqa.schema import Person
from bioqa.search.terms import analyse, coverage
from bioqa.understand.parse import Reading
from bioqa.understand.scene import Scene, Unresolved, positions
from bioqa.understand.tags import Span

# A name after one of these is set aside: "Besides <name>, who advises <name>?".
_ASIDE = word_set("besides except than from unlike")


@dataclass(frozen=True)
class Reference:
    """Words that stand for a person: a name, a pronoun, a position in a list or a description."""

    label: str
    start: int
    end: int
    typed: str
    mention: Mention | None = None

    @property
    def is_plural(self) -> bool:
        return self.label == "pronoun" and not PLURAL_PRONOUNS.isdisjoint(words(self.typed))


def references(scene: Scene, reading: Reading, within: Span | None = None) -> list[Reference]:
    """In order. A description takes in the names inside it."""
    span = within or reading.span
    marks = [mark for mark in reading.marked("pronoun", "position") if span.holds(mark.start, mark.end)]
    marks = [mark for mark in marks if mark.label == "pronoun" or "other" in words(mark.text) or positions(mark.text)]
    named = [Reference("name", m.start, m.end, m.typed, m) for m in scene.mentions_in(span)]
    found = named + [
        Reference(mark.label, mark.start, mark.end, mark.text)
        for mark in marks
        if not any(mark.holds(name.start, name.end) for name in named)
    ]
    if within is None and (mark := description(scene, reading)):
        found = [other for other in found if not mark.holds(other.start, other.end)]
        found.append(Reference("description", mark.start, mark.end, mark.text))
    return sorted(found, key=lambda reference: reference.start)


def description(scene: Scene, reading: Reading) -> Span | None:
    """The words that describe the subject, with all their conditions. Beside a name they only add to it."""
    marks = reading.marked("description")
    if not marks:
        return None
    inside = [
        c.span for c in reading.clauses if reading.query.kind != "yesno" or marks[0].holds(c.span.start, c.span.end)
    ]
    start, end = min(one.start for one in (*marks, *inside)), max(one.end for one in (*marks, *inside))
    text = reading.span.text[start - reading.span.start : end - reading.span.start]
    owners = [mention for mention in scene.mentions_in(reading.span) if mention.people]
    is_named = any(not any(one.holds(owner.start, owner.end) for one in inside) for owner in owners)
    return (
        None
        if is_named or not any(map(is_content, words(text)))
        else replace(marks[0], start=start, end=end, text=text)
    )


def candidates(scene: Scene, reading: Reading, reference: Reference) -> list[Person]:
    """Everyone whom a name, position or pronoun may mean."""
    if reference.mention:
        return list(reference.mention.people)
    if reference.typed in scene.chosen:
        return scene.people([scene.chosen[reference.typed]])
    if reference.label == "position":
        return scene.at_position(reference.typed)
    if led_in := _named_in_the_chat(scene, reading):
        return [scene.one_of(mention.people, mention.typed) for mention in led_in]
    return list(scene.confined) or scene.focus


def _named_in_the_chat(scene: Scene, reading: Reading) -> list[Mention]:
    """ "I'm meeting <name> tomorrow. Where is she from?"."""
    return [
        mention for mention in scene.mentions if mention.people and not reading.span.holds(mention.start, mention.end)
    ]


def how_taken(typed: str, person: Person) -> tuple[tuple[str, str], ...]:
    return () if name_tokens(typed) == name_tokens(person.name) else ((typed, person.name),)


def template(reading: Reading, start: int, end: int) -> str:
    """The question's text with a stretch of it as the subject."""
    text, offset = reading.span.text, reading.span.start
    before, typed, after = (
        text[: max(0, start - offset)],
        text[max(0, start - offset) : end - offset],
        text[end - offset :],
    )
    following = words(after)[:1]
    owns = typed.lower() in ("his", "their") or (
        typed.lower() == "her" and bool(following) and following[0] not in {*FUNCTION_WORDS, "next"}
    )
    return in_the_singular(before + PERSON + ("'s" if owns else "") + after.replace("’s", "'s"))


def about_one(scene: Scene, reading: Reading, query: Query) -> Request:
    """A question with its subject settled. It has several only where a plural means them all."""
    found = references(scene, reading)
    subject = _subject(scene, reading, found)
    if subject is None:
        return _unnamed(scene, reading, query)
    via = next((mark for mark in reading.marked("via") if mark.holds(subject.start, subject.end)), None)
    if via and _asks_for_the_adviser(reading, via):
        via, query = None, replace(query, attribute="adviser")
    stretch = via or subject
    query = replace(query, text=template(reading, stretch.start, stretch.end), of_adviser=via is not None)
    if subject.label == "description" and subject.typed not in scene.chosen:
        return Request(replace(query, called=subject.typed, person_ids=ids_of(scene.confined)))
    if subject.label == "description":
        person = scene.one_of(scene.people([scene.chosen[subject.typed]]), subject.typed)
        return Request(replace(query, described=(), person_ids=(person.id,)), taken=how_taken(subject.typed, person))
    query = replace(query, described=())
    if subject.mention and not subject.mention.people:
        around = scene.confined or (scene.focus if _stays(scene, reading.span.text) else ())
        return Request(replace(query, text=reading.span.text, mentioned=subject.typed, person_ids=ids_of(around)))
    people = candidates(scene, reading, subject)
    if not people and _names_a_thing(scene, reading.span.text):
        return Request(replace(query, text=reading.span.text))
    if scene.confined and not any(person in scene.confined for person in people):
        raise Unresolved("outside", subject.typed, scene.confined)
    if len(people) > 1 and (subject.is_plural or (subject.label == "position" and "other" not in subject.typed)):
        return Request(replace(query, person_ids=ids_of(people)))
    return _about(scene, query, subject, people)


def _asks_for_the_adviser(reading: Reading, via: Span) -> bool:
    """In "Which chemist was her supervisor?" the adviser is the answer, and not the subject."""
    before, _, after = (words(part) for part in reading.span.text.partition(via.text))
    return (
        not after and (not before or before[0] in ("who", "which", "name")) and reading.query.kind in ("fact", "items")
    )


def _told_apart(scene: Scene, text: str, people: Sequence[Person]) -> tuple[Person, str] | None:
    """The namesake whom "<name> the vet" or "the lawyer <name>" picks out, and what is left to ask."""
    before, _, after = (part.split() for part in text.partition(PERSON))
    if after[:1] in (["the"], ["from"]) and (person := scene.names.by_description(" ".join(after[:2]), people)):
        return person, " ".join([*before, PERSON + "'s" * after[:2][-1].endswith("'s"), *after[2:]])
    if before[-2:-1] in (["the"], ["The"]) and (person := scene.names.by_description(before[-1], people)):
        return person, " ".join(before[:-2]) + " " + text[text.index(PERSON) :]
    return None


def _about(scene: Scene, query: Query, subject: Reference, people: Sequence[Person]) -> Request:
    if len(people) > 1 and subject.mention and (told := _told_apart(scene, query.text, people)):
        people, query = [told[0]], replace(query, text=told[1])
    try:
        person = scene.one_of(people, subject.typed, query.text.replace(PERSON, "they"))
    except Unresolved as unresolved:
        return Request(query, unresolved.obstacle)
    is_part = subject.mention is not None and subject.mention.exact and subject.typed in person.name.split()
    query = replace(query, person_ids=(person.id,), called=subject.typed if is_part else "")
    return Request(query, taken=() if len(scene.confined) == 1 else how_taken(subject.typed, person))


def _subject(scene: Scene, reading: Reading, found: Sequence[Reference]) -> Reference | None:
    """The first who can be one. Someone with a bio goes before someone without, and a name before a stray pronoun."""
    owners = [one for one in found if one.mention and one.mention.people and not _is_in_the_story(scene, one.mention)]
    if len(owners) > 1 and not _ASIDE.isdisjoint(words(reading.span.text[: owners[0].start - reading.span.start])[-1:]):
        return owners[1]
    for one in found:
        if one in owners or one.label in ("description", "position"):
            return one
        if one.label == "pronoun" and (not owners or candidates(scene, reading, one)):
            return one
        if one.mention and not one.mention.people and not owners and not _is_beside_a_pronoun(one, found):
            return one
    return None


def _is_beside_a_pronoun(name: Reference, found: Sequence[Reference]) -> bool:
    """In "When did Oduya meet her?" the bio to read is hers."""
    return any(one.start > name.start and one.typed.lower() == "him" for one in found)


def _is_in_the_story(scene: Scene, mention: Mention) -> bool:
    return mention.words == 1 and len(scene.focus) == 1 and scene.names.is_in_the_story_of(scene.focus[0].id, mention)


def _unnamed(scene: Scene, reading: Reading, query: Query) -> Request:
    """A question about whoever the chat around it or the turn before was about, or else about a thing."""
    query = replace(query, described=())
    if led_in := _named_in_the_chat(scene, reading):
        person = scene.one_of(led_in[0].people, led_in[0].typed)
        return Request(replace(query, person_ids=(person.id,)), taken=how_taken(led_in[0].typed, person))
    if len(scene.confined) == 1 or _stays(scene, query.text):
        return Request(replace(query, person_ids=ids_of(scene.confined or scene.focus)))
    if query.kind in ("summary", "intro", "timeline") and not query.topic:
        outside = [mention for mention in scene.mentions if not mention.people]
        if not outside:
            raise Unresolved("nobody")
        return Request(replace(query, mentioned=outside[0].typed))
    return Request(replace(query, person_ids=ids_of(scene.confined) if len(scene.confined) == 1 else ()))


def _stays(scene: Scene, text: str) -> bool:
    """Whether a question that names no owner goes on about the one person of the previous turn."""
    if scene.confined or len(scene.focus) != 1:
        return False
    bio = [passage.terms for passage in scene.index.passages_of([scene.focus[0].id])]
    return all(coverage([term], bio) for term in analyse(text, scene.index) if term.proper and term.known)


def _names_a_thing(scene: Scene, text: str) -> bool:
    return any(term.proper and term.known for term in analyse(text, scene.index))


def ids_of(people: Sequence[Person]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(person.id for person in people))
