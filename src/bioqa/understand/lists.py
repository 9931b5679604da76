"""The conditions of a list or of a yes-or-no question, with the people in them linked."""

from collections.abc import Sequence
from dataclasses import replace

from bioqa.domain.dialogue import Request
from bioqa.domain.query import CAREER_RELATIONS, Condition, Query
from bioqa.lang.lexicon import CAREER_TERMS, EVERYONE_TERMS, RELATION_TERMS, is_content
from bioqa.lang.terms import stem, words
from bioqa.schema import Person
from bioqa.understand.clauses import Clause
from bioqa.understand.parse import Reading
from bioqa.understand.scene import Scene, Unresolved
from bioqa.understand.subjects import Reference, candidates, ids_of, references


def grouped(clauses: Sequence[Clause]) -> tuple[tuple[Condition, ...], ...]:
    groups: list[tuple[Condition, ...]] = []
    for clause in clauses:
        if clause.alternative and groups:
            groups[-1] += (clause.condition,)
        else:
            groups.append((clause.condition,))
    return tuple(groups)


def about_people(scene: Scene, reading: Reading, query: Query) -> Request:
    """A list, a count, a tally or a request for advice."""
    clauses = [linked(scene, reading, clause) for clause in reading.clauses]
    clauses = [replace(clause, condition=_fit_for_the_record(clause.condition)) for clause in clauses]
    conditions = grouped(clauses) or (_of_keywords(query) if query.kind in ("who", "count") else ())
    free = [
        one
        for one in references(scene, reading)
        if not any(clause.span.holds(one.start, one.end) for clause in reading.clauses)
    ]
    among = scene.confined
    if query.kind != "advice" and any(one.is_plural or one.label == "position" for one in free):
        among = among or tuple(_listed_before(scene))
    besides = [person.id for one in free if one.mention for person in one.mention.people]
    if not {"else", "other"}.isdisjoint(words(query.text)) and not any(c.condition.name for c in clauses):
        besides += scene.previous.focus
    return Request(replace(query, conditions=conditions, person_ids=ids_of(among), besides=tuple(besides)))


def _fit_for_the_record(condition: Condition) -> Condition:
    """A condition of careers that gives the record nothing to look up is searched for by its words."""
    if condition.relation not in CAREER_RELATIONS:
        return condition
    if (
        condition.value.isupper()
        and stem(condition.value.lower()) in RELATION_TERMS["studied"]
        and not condition.organisation
    ):
        return Condition("has", condition.value, condition.value, negated=condition.negated)  # A named degree: an MBA.
    slots = (
        condition.value,
        condition.organisation,
        condition.place,
        condition.stage,
        condition.time.edge and condition.time.years,
    )
    is_linked = condition.name if condition.relation == "advised" else condition.person_id
    is_general = any(stem(word) in CAREER_TERMS for word in words(condition.text)) and not condition.name
    return condition if any(slots) or is_linked or is_general else replace(condition, relation="does")


def _listed_before(scene: Scene) -> list[Person]:
    if len(scene.focus) > 1:
        return scene.focus
    return next((scene.people(state.listed) for state in scene.earlier() if len(state.listed) > 1), [])


def _of_keywords(query: Query) -> tuple[tuple[Condition, ...], ...]:
    """Where the parser marked no condition. Only a question with nothing to look for is about everyone."""
    found = [Condition("topic", text, text) for text in (query.topic, query.place) if text]
    found += [Condition("affiliated", text, organisation=text) for text in (query.organisation,) if text]
    left = " ".join(word for word in words(query.text) if is_content(word) and stem(word) not in EVERYONE_TERMS)
    return tuple((condition,) for condition in found or ([Condition("topic", left, left)] if left else []))


def linked(scene: Scene, reading: Reading, clause: Clause, *, names_only: bool = False) -> Clause:
    """With the other person whom it speaks of, and with what "there" and "it" stand for."""
    condition = _with_things(scene, reading, clause)
    found = references(scene, reading, clause.span)
    others = [one for one in found if one.mention] or [
        one for one in found if not names_only and _is_another(condition, one)
    ]
    if not others:
        return replace(clause, condition=condition)
    other = others[0]
    people = candidates(scene, reading, other)
    if not people and other.mention:
        return replace(clause, condition=replace(condition, name=other.typed))
    if not people and condition.relation not in CAREER_RELATIONS:
        return replace(clause, condition=condition)
    if not people:
        raise Unresolved("nobody")
    person = scene.one_of(people, other.typed)
    said = [person.name if word == other.typed else word for word in condition.text.split()]
    text = " ".join(said) if other.label == "pronoun" else condition.text.replace(other.typed, person.name)
    return replace(clause, condition=replace(condition, text=text, name=person.name, person_id=person.id))


def _is_another(condition: Condition, reference: Reference) -> bool:
    """In "Who got her PhD in 2020?" the pronoun is the person sought."""
    if reference.is_plural:
        return False
    if condition.relation in ("advised", "peer") or condition.time.when == "overlap" or reference.label == "position":
        return True
    return reference.typed.lower() != "his" and not (
        condition.stage or condition.time.years or condition.organisation or condition.place
    )


def _with_things(scene: Scene, reading: Reading, clause: Clause) -> Condition:
    condition = clause.condition
    for mark in reading.marked("there", "it"):
        if not clause.span.holds(mark.start, mark.end) or scene.mentions_in(clause.span):
            continue
        if mark.label == "there" and not condition.organisation and (place := scene.place_before()):
            condition = replace(condition, text=condition.text.replace(mark.text, f"at {place}"), organisation=place)
        elif mark.label == "it" and not condition.value and (topic := scene.topic_before()):
            head, _, tail = condition.text.rpartition(mark.text)
            condition = replace(condition, text=f"{head}{topic}{tail}", value=topic)
    return condition
