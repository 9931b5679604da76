"""Moves that only make sense after another turn. Each becomes an ordinary query."""

from dataclasses import replace

from bioqa.domain.dialogue import DialogueState, Request
from bioqa.domain.query import CAREER_RELATIONS, LISTS, PERSON, Condition, Kind, Query, Time
from bioqa.lang.english import QUESTION_WORDS
from bioqa.lang.questions import inverted_clause
from bioqa.lang.terms import words
from bioqa.understand.parse import Reading
from bioqa.understand.scene import Scene, Unresolved
from bioqa.understand.subjects import about_one, ids_of, references
from bioqa.understand.wording import standard_question, time_phrase

_LEADING = ("and", "but", "also", "so", "ok", "oh", "then")
_SUMMARY = Query("summary", f"Who is {PERSON}?")


def switched(scene: Scene, reading: Reading) -> Request:
    """The last question, for someone else. With no question before it, or after a list, it is about that person."""
    previous = scene.previous.query
    subject = about_one(scene, reading, replace(reading.query, kind="summary"))
    if previous is None or not references(scene, reading):
        return replace(subject, query=_for(subject.query, _SUMMARY))
    if previous.kind in LISTS:
        is_new = (
            previous.conditions
            and subject.query.person_ids
            and subject.query.person_ids[0] not in scene.previous.listed
        )
        previous = _as_yes_or_no(previous) if is_new else _SUMMARY
    return replace(subject, query=_for(subject.query, _of_one(previous)))


def _of_one(query: Query) -> Query:
    return query.each if query.each and query.kind in ("compare", "common") else query


def _for(subject: Query, question: Query) -> Query:
    text = question.text.replace(question.mentioned, PERSON) if question.mentioned else question.text
    return replace(
        question,
        text=text.replace(PERSON, subject.mentioned or PERSON),
        person_ids=subject.person_ids,
        described=subject.described,
        called=subject.called,
        mentioned=subject.mentioned,
        trail=(),
        seen=(),
        fallback=None,
    )


def _as_yes_or_no(listing: Query) -> Query:
    predicate = " and ".join(" or ".join(condition.text for condition in group) for group in listing.conditions)
    return Query("yesno", f"{PERSON} {predicate}?", conditions=listing.conditions)


def continued(scene: Scene, reading: Reading) -> Request:
    """More of the last answer, or the rest of the last list."""
    wants_people = words(reading.query.text)[:1] != ["what"] and reading.query.kind == "else"
    wants_people &= not {"anything", "something"} & set(words(reading.query.text))
    lists = (state for state in scene.earlier() if state.query and state.query.kind in LISTS)
    state = next(lists, scene.previous) if wants_people else scene.previous
    if state.query is None:
        raise Unresolved("nothing_earlier")
    if state.query.kind in LISTS:
        return Request(_rest_of_list(state.query, state))
    if len(state.focus) != 1:
        raise Unresolved("nothing_earlier")
    seen = (*state.query.seen, *state.seen)
    kind: Kind = "summary" if state.query.kind in ("summary", "intro", "timeline") else "explain"
    return Request(replace(state.query, kind=kind, person_ids=state.focus, seen=seen, fallback=None))


def _rest_of_list(query: Query, state: DialogueState) -> Query:
    shown = state.listed[: state.on_screen[1]] if state.on_screen else state.listed
    kind = "who" if query.kind == "count" else query.kind
    return replace(query, kind=kind, besides=(*query.besides, *shown), fallback=None)


def changed(scene: Scene, reading: Reading, part: Query) -> Request | None:
    """The last question with a part changed. None if there is no question to change."""
    previous = scene.previous.query
    if previous is None:
        return None
    if previous.kind in LISTS and not references(scene, reading) and (listing := _changed_list(previous, part)):
        return Request(listing)
    subject = about_one(scene, reading, part)
    if any(one.mention for one in references(scene, reading)) or subject.obstacle:
        return replace(subject, query=_for(subject.query, _changed_question(_of_one(previous), subject.query)))
    question = _changed_question(_of_one(previous), subject.query)
    return Request(replace(question, person_ids=ids_of(scene.confined or scene.focus), described=(), seen=()))


def _changed_list(listing: Query, part: Query) -> Query | None:
    fresh, new = replace(listing, besides=(), fallback=None), part.organisation or part.place or part.topic
    if listing.kind == "advice":
        return replace(fresh, text=new, topic=new) if new else None
    last = listing.conditions[-1][-1] if listing.conditions else Condition("topic", "")
    old = (last.value if part.topic else "") or last.organisation or last.place or last.value
    if new:
        slots = (part.topic, part.organisation, part.place), (last.value, last.organisation, last.place)
        value, organisation, place = (
            given or ("" if held == old else held) for given, held in zip(*slots, strict=True)
        )
        text = last.text.replace(old, new) if old else new
        condition = replace(last, text=text, value=value, organisation=organisation, place=place)
    elif (part.stage or part.time.years) and last.relation in CAREER_RELATIONS:
        condition = replace(last, text="", stage=part.stage or last.stage, time=_changed_time(last.time, part.time))
    else:
        return None
    text = listing.text.replace(old, new) if old and new else f"{listing.text} {part.text}"
    return replace(fresh, text=text, conditions=(*listing.conditions[:-1], (condition,)))


def _changed_time(old: Time, new: Time) -> Time:
    return replace(new, edge=new.edge or old.edge) if new.when else replace(old, edge=new.edge or old.edge)


def _changed_question(old: Query, part: Query) -> Query:
    stage = next((one.stage for one in old.all_conditions if one.stage), old.stage)
    is_new_question = part.attribute not in (None, old.attribute) and part.answer_type == "anything"
    query = replace(
        old,
        answer_type=part.answer_type if part.answer_type != "anything" or is_new_question else old.answer_type,
        attribute=part.attribute or old.attribute,
        stage=part.stage or (None if part.time.when else stage),
        time=_changed_time(old.time, part.time),
        organisation=part.organisation or ("" if part.stage or part.time.when else old.organisation),
        place=part.place,
        noun=part.noun,
        topic=part.topic or old.topic,
        fallback=None,
    )
    typed = part.text.strip(" ?.!").split()
    while typed and typed[0].lower().strip(",") in _LEADING:
        typed.pop(0)
    fragment = " ".join(typed)
    is_wh = not QUESTION_WORDS.isdisjoint(words(fragment)) and "about" not in words(fragment)
    if is_wh or part.attribute or old.kind not in ("fact", "items", "explain", "yesno"):
        query = replace(query, kind="explain" if part.topic or part.attribute == "research" else "fact", conditions=())
    return replace(query, text=_changed_text(old, part, query, fragment, is_wh=is_wh))


def _changed_text(old: Query, part: Query, query: Query, fragment: str, *, is_wh: bool) -> str:
    swaps = [(a, b) for a, b in ((old.topic, part.topic), (old.organisation, part.organisation)) if a and b]
    if swaps:
        return old.text.replace(*swaps[0])
    if query.kind == "yesno" and query.stage and part.stage:
        return standard_question(replace(query, attribute="school")).replace("Where did", "Did")
    if (part.stage or part.attribute or part.time.when or (is_wh and query.stage)) and (
        standard := standard_question(query)
    ):
        return standard
    if is_wh and (clause := inverted_clause(old.text)):
        return f"{fragment} {clause.strip(' ?')}{f' the {old.noun}' if old.noun and old.noun not in clause else ''}?"
    if part.time.when:
        return f"{old.text.strip(' ?.!')}{time_phrase(query)}?"
    return f"{fragment}?" if PERSON in fragment else f"{old.text} {fragment}?"
