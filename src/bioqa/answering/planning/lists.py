"""Telling a question that asks for people from one that only looks so: "Who advises X?" is a fact about X."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bioqa.answering.planning import forms, predicates, references
from bioqa.answering.planning.named import named
from bioqa.answering.planning.plan import Plan
from bioqa.answering.planning.turn import Turn
from bioqa.answering.query import analyse, proper_names
from bioqa.names.link import Mention

# Before a name or after it, these make it the object of a list: "who works with <name>", "<name>'s students".
_AS_OBJECT = re.compile(
    r"\b(?:with|by|under|for|(?:students?|postdocs?|advisees?|collaborators?) of) (?:\w+\.? )?$", re.I
)
_THEIR_PEOPLE = re.compile(r"'s (?:\w+ )?(?:students?|postdocs?|advisees?|mentees?|lab|group|team)\W*$", re.I)
_INVERTED = re.compile(r"^who (?:does|did|do|has|is|was) .*\b(?:with|for|under|by|to)\W*$", re.I)
# Verbs that ask about everyone even in the middle of a conversation about one person.
_ABOUT_EVERYONE = re.compile(
    r"^(?:works?|studies|researches|does|knows|uses|has|speaks|teaches|likes|plays|builds)\b"
    r"|^is (?:an?|at|in|from|interested)\b|^(?:worked|studied|interned|went) (?:on|at|in|to)\b",
    re.I,
)
_AMONG_THEM = re.compile(r"(?:which|who|how many) (?:of|among) (?:them|those|these)\b(?! people)", re.I)
_WHO_ELSE = re.compile(r"(?:and )?who else\b", re.I)
_POINTS_BACK = re.compile(r"\b(?:that|this|it|there)$")


def listing(turn: Turn, text: str, preamble: str, mentions: Sequence[Mention]) -> Plan | None:
    wanted = predicates.wanted_of_people(text, preamble)
    if wanted is None or turn.subjects.who_is(text, mentions):
        return None
    if (
        re.match(r"(?:are|is) there", text, re.I)
        and not predicates.NAMES_PEOPLE.search(text)
        and len(turn.earlier) == 1
    ):
        return None
    plan = Plan("who", text, turn.confined, wanted)
    if owners := [mention for mention in mentions if mention.people and not is_a_place(text, mention)]:
        return _around_an_owner(turn, plan, owners)
    if _AMONG_THEM.match(text):
        plan = replace(plan, people=turn.confined or tuple(turn.earlier))
    elif references.PRONOUN.search(text) and not _binds_its_own_pronoun(text, wanted):
        return None
    if predicates.NEGATIVE.match(wanted):
        return replace(plan, obstacle="negative")
    if (_WHO_ELSE.match(text) or _POINTS_BACK.search(wanted)) and (continued := _continued(turn, plan)):
        return continued
    if forms.WHO.match(text) and not preamble:
        if not _ABOUT_EVERYONE.match(wanted) and turn.stays_with_earlier(text, asks_who=True):
            return None
    elif not (forms.COUNT.match(text) and proper_names(text)):
        return plan
    return replace(plan, otherwise=Plan("fact", text, turn.confined))


def _around_an_owner(turn: Turn, plan: Plan, owners: Sequence[Mention]) -> Plan | None:
    """A list of those tied to somebody who has a bio, with that bio to fall back on."""
    text, first = plan.template, owners[0]
    as_object = (not first.possessive and _AS_OBJECT.search(text[: first.start])) or _THEIR_PEOPLE.match(
        text[first.end :]
    )
    if not ((as_object and not _INVERTED.match(text)) or plan.topic.endswith(f"ed by {first.typed}")):
        return None
    own = named(turn, text, owners)
    if len(first.people) > 1:
        return own
    person = first.people[0]
    return replace(plan, topic=plan.topic.replace(first.typed, person.name), left_out=(person.id,), otherwise=own)


def _continued(turn: Turn, plan: Plan) -> Plan | None:
    """The list that "who else?" or "who works on that?" asks for."""
    previous, more = turn.previous, bool(_WHO_ELSE.match(plan.template))
    besides = tuple(previous.person_ids) if more else ()
    if previous.kind == "who" and not any(unit.known for unit in analyse(plan.topic.partition(" ")[2], turn.index)):
        return replace(plan, topic=previous.topic, besides=besides)
    if not _ABOUT_EVERYONE.match(plan.topic):
        return None
    topic = _POINTS_BACK.sub(lambda found: turn.earlier_topic or previous.answer or found[0], plan.topic)
    return replace(plan, topic=topic, besides=besides)


def is_a_place(text: str, mention: Mention) -> bool:
    """A lone name after "at" or "in" is a place or a topic, whoever else bears it."""
    after_a_preposition = re.search(r"\b(?:at|in|to|from|of|on|an?|the|about) $", text[: mention.start])
    return mention.words == 1 and not mention.possessive and (not mention.exact or bool(after_a_preposition))


def _binds_its_own_pronoun(text: str, wanted: str) -> bool:
    """True of "Who got their PhD in Oslo?", which asks for people, and not of "Who is their boss?"."""
    pronouns = {found.lower() for found in references.PRONOUN.findall(text)}
    if pronouns != {"their"} and not re.search(r"\bhow\b", wanted):
        return False
    return not re.match(r"(?:is|was|supervis\w+|advis\w+|fund\w+|publish\w+) their\b", wanted, re.I)
