"""The order in which readings of a question are tried."""

from collections.abc import Sequence
from dataclasses import replace

from bioqa.answering.planning import followups, forms, predicates, references
from bioqa.answering.planning.forms import PERSON
from bioqa.answering.planning.lists import is_a_place, listing
from bioqa.answering.planning.named import named
from bioqa.answering.planning.plan import Plan
from bioqa.answering.planning.turn import Turn, first_name_in, kind_of
from bioqa.names.link import Mention


def plan_question(turn: Turn, question: str) -> Plan:
    preamble, text = forms.split_preamble(forms.tidy(question))
    if forms.HELP.match(text):
        return Plan("help", text)
    if forms.EVERYONE.match(text):
        return Plan("who", text, turn.confined)
    mentions = turn.subjects.mentions(text)
    plan = (
        _led_in(turn, preamble, text, mentions)
        or followups.choice(turn, text, mentions)
        or followups.ellipsis(turn, text, mentions)
        or followups.detail(turn, text)
        or listing(turn, text, preamble, mentions)
        or followups.pronoun(turn, text, mentions)
        or named(turn, text, mentions)
        or _unnamed(turn, text, mentions)
    )
    if len(plan.people) == 1 and (again := _compared_again(turn, plan)):
        return again
    return followups.inherit(turn, plan)


def _compared_again(turn: Turn, plan: Plan) -> Plan | None:
    """A comparison that had to ask which of two namesakes was meant, now that it is settled."""
    if (turn.previous.pending, turn.previous.kind, turn.previous.question) != (True, "compare", plan.template):
        return None
    text = plan.template.replace(PERSON, plan.people[0].name)
    return named(replace(turn, confined=plan.people), text, turn.subjects.mentions(text))


def _led_in(turn: Turn, preamble: str, text: str, mentions: Sequence[Mention]) -> Plan | None:
    """A question about the people whom its lead-in names: "I'm meeting <name> tomorrow. Where is she from?"."""
    if not preamble or any(mention.people for mention in mentions):
        return None
    led = [m for m in turn.subjects.mentions(preamble) if m.people and not is_a_place(preamble, m)]
    pronoun = references.PRONOUN.search(text)
    if not led or (not pronoun and predicates.wanted_of_people(text, preamble)):
        return None
    template = references.with_subject(text) if pronoun else f"{preamble.replace(led[0].typed, PERSON)} {text}"
    if len(led) > 1 and all(len(mention.people) == 1 for mention in led):
        return turn.about(template, [mention.people[0] for mention in led], together=True)
    return turn.about(template, led[0].people, led[0])


def _unnamed(turn: Turn, text: str, mentions: Sequence[Mention]) -> Plan:
    """A question that names no owner: about a stranger, the previous subject, a project, or a topic."""
    stays = turn.stays_with_earlier(text)
    if stranger := turn.subjects.stranger_in(text, mentions):
        return replace(stranger, people=tuple(turn.earlier) if stays else turn.confined)
    if references.THING.search(text):
        text = references.with_thing(text, turn.earlier_topic)
    if stays or len(turn.confined) == 1:
        return turn.about(text, turn.confined or turn.earlier)
    if not forms.is_a_question(text) and turn.subjects.is_a_topic(text):
        return Plan("who", text, turn.confined, predicates.about(text.strip(" ?.!")))
    return Plan(kind_of(text, named=False), text, turn.confined, first_name_in(text))
