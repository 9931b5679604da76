"""Questions that name people who have a bio: one subject, or several to compare."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bioqa.answering.planning import forms
from bioqa.answering.planning.forms import PERSON
from bioqa.answering.planning.plan import Plan
from bioqa.answering.planning.turn import Turn, how_taken
from bioqa.names.link import Mention

_BETWEEN_COMPARED = re.compile(r"^(?:'s)?(?: \w+)?,? ?(?:and|or|&|vs\.?|versus|than|,) ?$", re.I)


def named(turn: Turn, text: str, mentions: Sequence[Mention]) -> Plan | None:
    owners = [mention for mention in mentions if mention.people and turn.is_new(mention)]
    if not owners:
        return None
    joined = all(_BETWEEN_COMPARED.match(text[a.end : b.start]) for a, b in pairwise(owners))
    if any(m.people != owners[0].people for m in owners) and (joined or forms.COMPARISON.search(text)):
        return _compared(turn, text, owners)
    return turn.about(_template(text, owners[0], owners[0]), owners[0].people, owners[0])


def _template(text: str, first: Mention, last: Mention) -> str:
    return text[: first.start] + PERSON + text[last.end :]


def _compared(turn: Turn, text: str, owners: Sequence[Mention]) -> Plan:
    people, notes = {}, []
    for mention in owners:
        fitting = [person for person in mention.people if person in turn.confined] or mention.people
        if len(fitting) > 1:
            template = _template(text, mention, mention)
            return Plan("compare", template, tuple(fitting), called=mention.typed, obstacle="namesakes")
        people[fitting[0].id] = fitting[0]
        notes.append(how_taken(mention.typed, fitting[0]))
    template, note = _template(text, owners[0], owners[-1]), " ".join(filter(None, notes))
    compared = tuple(people.values())
    if len(compared) == 2 and forms.YES_OR_NO.match(text) and (together := forms.TOGETHER.search(template)):
        one, other = (
            Plan("yesno", template.replace(together[0], f"with {b.name}"), (a,), note=note)
            for a, b in (compared, compared[::-1])
        )
        return replace(one, otherwise=other)
    return Plan("compare", template, compared, note=note)
