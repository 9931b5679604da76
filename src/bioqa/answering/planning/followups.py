"""Questions that lean on the turn before. Each function gives a plan, or None if the question is not of its sort."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bioqa.answering.planning import forms, references
from bioqa.answering.planning.forms import PERSON
from bioqa.answering.planning.plan import Plan
from bioqa.answering.planning.turn import Turn, how_taken
from bioqa.answering.query import analyse, proper_names
from bioqa.names.link import Mention

# Earlier questions on one subject that a vague follow-up is searched with.
_TRAIL = 4
_BARE_QUESTION = re.compile(
    r"(?:and )?((?:(?:in|at|with|for|on|under) )?(?:when|where|why|whom?|how long|(?:what|which)(?: \w+)?))\W*", re.I
)
_CLAUSE = re.compile(rf"\b(?:did|does|was|is|has) {re.escape(PERSON)} .+", re.I)


def choice(turn: Turn, text: str, mentions: Sequence[Mention]) -> Plan | None:
    """A reply to "which one?", or "the second one" after a list."""
    ordinal = references.ORDINAL.search(text)
    if forms.is_a_question(text) and not ordinal and not (mentions and mentions[0].typed == text.strip(" ?.!")):
        return None
    previous = turn.previous
    if ordinal and (chosen := references.by_position(text, turn.earlier)):
        template = text[: ordinal.start()] + PERSON + text[ordinal.end() :]
        resumes = previous.kind != "who" and forms.SUMMARY.match(template)
        return turn.about(previous.question if resumes else template, [chosen])
    named = [person for mention in mentions for person in mention.people]
    people = turn.earlier or named
    among = [person for person in people if person in named]
    if not previous.pending or not people or (named and not among and mentions[0].words > 1):
        return None
    chosen = among[0] if len(among) == 1 else references.by_description(text, people, turn.index)
    if chosen or not turn.earlier or re.match(r"the\b|.*\bone\b", text, re.I):
        return turn.about(previous.question, [chosen] if chosen else people)
    return None


def ellipsis(turn: Turn, text: str, mentions: Sequence[Mention]) -> Plan | None:
    """The previous question with a change: "what about <name>?", "and her master's?"."""
    opening = forms.ELLIPSIS.match(text)
    if not opening or forms.is_a_question(fragment := text[opening.end() :]) or not turn.previous.question:
        return None
    previous = turn.previous
    if mentions and not re.sub(r"'s|\W", "", fragment.replace(mentions[0].typed, "")):
        template = previous.question if PERSON in previous.question else PERSON
        if previous.kind == "who" and previous.topic:
            template = f"Is it true that {PERSON} {previous.topic}?"
        if mentions[0].people:
            return turn.about(template, mentions[0].people, mentions[0])
        return turn.subjects.stranger(template.replace(PERSON, mentions[0].typed), mentions[0])
    if previous.kind == "who":
        verb = re.match(r".*?\b(?:on|at|in|to|with)\b|\w+", previous.topic)
        wanted = f"{verb[0] if verb else 'works on'} {fragment.strip(' ?.!')}"
        return None if references.PRONOUN.search(fragment) else Plan("who", f"Who {wanted}?", turn.confined, wanted)
    template = references.continued(previous.question, fragment)
    return turn.about(template, turn.earlier, together=not previous.pending) if turn.earlier else None


def detail(turn: Turn, text: str) -> Plan | None:
    """A bare question word, which asks for more of the previous question: "when?", "in what field?"."""
    asked = _BARE_QUESTION.fullmatch(text)
    clause = asked and len(turn.earlier) == 1 and _CLAUSE.search(turn.previous.question)
    return turn.about(f"{asked[1]} {clause[0]}", turn.earlier) if asked and clause else None


def pronoun(turn: Turn, text: str, mentions: Sequence[Mention]) -> Plan | None:
    """A question whose subject is a pronoun. Gender plays no part: it is whoever the previous turn was about."""
    found = references.PRONOUN.search(text)
    if not found:
        return None
    before = [mention for mention in mentions if mention.end <= found.start()]
    if any(m.people and turn.is_new(m) for m in before) or turn.subjects.stranger_in(text[: found.start()], before):
        return None
    template = references.with_subject(text)
    if not (people := turn.confined or turn.earlier):
        named = any(m.people for m in mentions) or proper_names(text[: found.start()])
        if named or any(unit.known and unit.proper for unit in analyse(text, turn.index)):
            return None
        return Plan("fact", template, obstacle="nobody")
    together = bool(references.PLURAL_PRONOUN.search(found[0]))
    plan = turn.about(references.with_thing(template, turn.earlier_topic), people, together=together)
    one = len(plan.people) == 1 and not plan.obstacle and not turn.confined
    return replace(plan, note=how_taken(found[0], plan.people[0])) if one else plan


def inherit(turn: Turn, plan: Plan) -> Plan:
    """The plan with what it takes from earlier turns, if it goes on about the same person."""
    if plan.kind not in ("fact", "yesno") or len(plan.people) != 1 or plan.obstacle:
        return plan
    previous = turn.previous
    if previous.person_ids != [plan.people[0].id]:
        return plan
    asked = [] if previous.kind == "summary" else [previous.question.replace(PERSON, "")]
    template = references.with_last_answer(plan.template, previous)
    return replace(plan, template=template, trail=(*previous.trail, *asked)[-_TRAIL:])
