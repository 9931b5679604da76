"""A reading as a request: its kind settled, its people found, and what it takes from earlier turns filled in."""

from dataclasses import replace

from bioqa.domain.dialogue import Request
from bioqa.domain.query import LISTS, PERSON, SMALL_TALK, Condition, Kind, Query
from bioqa.lang.english import FUNCTION_WORDS
from bioqa.lang.questions import inverted_clause
from bioqa.lang.terms import words
from bioqa.search.terms import proper_names
from bioqa.understand import followups
from bioqa.understand.comparisons import about_several, side_by_side
from bioqa.understand.kinds import OF_A_PERSON, kind_of, second_kind
from bioqa.understand.lists import about_people, grouped, linked
from bioqa.understand.parse import Reading
from bioqa.understand.scene import Scene, Unresolved
from bioqa.understand.subjects import about_one, description, references
from bioqa.understand.wording import worded

# Earlier questions on one subject that a vague follow-up is searched with.
_TRAIL = 4


def resolve(scene: Scene, reading: Reading) -> Request:
    kind = kind_of(scene, reading)
    request = _as(scene, reading, kind)
    other = second_kind(scene, reading, request.query)
    if other is None or request.obstacle or (second := _as(scene, reading, other)).obstacle:
        return request
    return replace(request, query=replace(request.query, fallback=second.query))


def _as(scene: Scene, reading: Reading, kind: Kind) -> Request:
    query = replace(reading.query, kind=kind)
    try:
        request = _resolved(scene, reading, query)
    except Unresolved as unresolved:
        return Request(query, unresolved.obstacle)
    query = request.query
    if query.kind in (*LISTS, *SMALL_TALK, "tally", "compare", "common") or request.obstacle:
        return request
    if len(query.person_ids) > 1 and not (query.described or query.mentioned):
        return replace(request, query=side_by_side(query))
    return replace(request, query=worded(_leaning(scene, reading, query)))


def _resolved(scene: Scene, reading: Reading, query: Query) -> Request:
    if query.kind in SMALL_TALK:
        return Request(query)
    if query.kind in (*LISTS, "tally"):
        return about_people(scene, reading, query)
    if query.kind in ("compare", "common"):
        return about_several(scene, reading, query)
    if query.kind in ("more", "else"):
        return followups.continued(scene, reading)
    mark = description(scene, reading)
    fitting = [clause for clause in reading.clauses if mark and mark.holds(clause.span.start, clause.span.end)]
    own = [linked(scene, reading, clause, names_only=True) for clause in reading.clauses if clause not in fitting]
    described = tuple(linked(scene, reading, clause).condition for clause in fitting)
    described = described or ((Condition("does", f"is {mark.text}"),) if mark else ())
    query = replace(query, described=described, conditions=grouped(own) if query.kind == "yesno" else ())
    if query.kind == "switch":
        return followups.switched(scene, replace(reading, query=query))
    if query.kind == "fragment":
        query = _with_landmark(scene, query)
        return followups.changed(scene, reading, query) or _first_fragment(scene, reading, query)
    return about_one(scene, reading, query)


def _first_fragment(scene: Scene, reading: Reading, query: Query) -> Request:
    """With no question before it, a fragment stands alone: about a person, or as keywords."""
    if references(scene, reading) or scene.confined:
        return about_one(scene, reading, replace(query, kind="explain" if query.topic else "fact"))
    named = " ".join(mark.text for mark in reading.marked("person"))
    if not (query.topic or query.organisation or query.place or named):
        raise Unresolved("nothing_earlier")
    return about_people(scene, reading, replace(query, kind="who", topic=query.topic or named))


def _with_landmark(scene: Scene, query: Query) -> Query:
    """In "before that", the last answer."""
    time = query.time
    if time.when not in ("before", "after") or time.years or not FUNCTION_WORDS.issuperset(words(time.landmark)):
        return query
    previous = scene.previous.query
    if previous is None or previous.attribute in ("origin", "home") or not (place := scene.place_before()):
        return replace(query, time=replace(time, landmark=""))
    head, found, _ = query.text.rpartition(f"{time.when} ")
    text = f"{head}{time.when} {place}?" if found else query.text
    return replace(query, text=text, time=replace(time, landmark=place))


def _leaning(scene: Scene, reading: Reading, query: Query) -> Query:
    """With what "it" and "there" stand for, and with the earlier questions on the same subject."""
    for mark in reading.marked("it", "there")[:1]:
        meant = scene.topic_before() if mark.label == "it" else scene.place_before()
        head, found, tail = f"{query.text} ".rpartition(f" {mark.text}")
        if meant and found and mark.label == "there":
            query = replace(query, text=f"{head} at {meant}{tail}".strip(), organisation=query.organisation or meant)
        elif meant and found and proper_names(f"the {meant}"):
            owns = "'s" if mark.text.lower() == "its" else ""
            query = replace(query, text=f"{head} {meant}{owns}{tail}".strip(), topic=query.topic or meant)
    query = _with_landmark(scene, query)
    is_named_in_full = any(mention.words > 1 and mention.people for mention in scene.mentions)
    if is_named_in_full or len(query.person_ids) != 1 or scene.previous.focus != query.person_ids:
        return query
    previous = scene.previous.query
    if previous is None or previous.kind in OF_A_PERSON:
        return query
    if query.kind == "explain" and len(words(query.text)) <= 2 and (clause := inverted_clause(previous.text)):
        query = replace(query, text=f"{query.text.strip(' ?.!')} {clause}")
    return replace(query, trail=(*previous.trail, previous.text.replace(PERSON, ""))[-_TRAIL:])
