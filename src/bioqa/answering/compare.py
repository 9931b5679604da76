"""A comparison: the same question put to each person's bio, side by side. It draws no conclusion of its own."""

import re
from dataclasses import dataclass, replace
from itertools import zip_longest

from bioqa.answering import cues
from bioqa.answering.fact import find_fact
from bioqa.answering.inquiry import Inquiry
from bioqa.answering.planning.forms import PERSON, YES_OR_NO, in_the_singular
from bioqa.answering.planning.paraphrase import plainly
from bioqa.answering.planning.plan import Plan
from bioqa.answering.query import analyse
from bioqa.answering.reply import Reply, ref
from bioqa.answering.summary import outline
from bioqa.answering.yesno import find_support
from bioqa.schema import Answer, Person
from bioqa.store import StoredPassage

_MOST_COMPARED, _MOST_CITED = 12, 6
# Under both of these, a bio's best passage is not about the question.
_LEAST_COSINE, _LEAST_COVERAGE = 0.15, 0.3
_COMPARING = re.compile(
    r"\b(?:compare|comparison|both|each|either|in common|share[ds]?|differ\w*|the same|similar\w*|versus|vs|between)\b",
    re.I,
)
_WANTS_A_FACT = re.compile(r"(?:\w+ )?(?:wh(?:at|ich|ere|en|o)|how (?:many|long|much))\b", re.I)


@dataclass
class _Side:
    person: Person
    answer: str
    passages: list[StoredPassage]
    otherwise: str = "no direct answer; see the nearest passages"

    @property
    def detail(self) -> str:
        return self.answer or (self.otherwise if self.passages else "")


def _of_one(template: str) -> str:
    """The question as it would be asked of one person."""
    return in_the_singular(" ".join(_COMPARING.sub("", template).split()))


def _side(inquiry: Inquiry, plan: Plan, person: Person, cited: int) -> _Side:
    alone = replace(plan, template=plainly(_of_one(plan.template)), people=(person,))
    if not analyse(alone.template.replace(PERSON, ""), inquiry.index):
        passages = [passage for _, passage in outline(inquiry, person)][:cited]
        return _Side(person, person.headline, passages, otherwise="see the passages")
    evidence = inquiry.gather(alone)
    hits = [hit for hit in evidence.hits if not cues.would_be_inferred(evidence.units, hit.passage)]
    passages = [hit.passage for hit in hits if hit.cosine >= _LEAST_COSINE or hit.coverage >= _LEAST_COVERAGE]
    answer, best, least = "", None, inquiry.settings.caution
    if YES_OR_NO.match(alone.template):
        if (support := find_support(inquiry, alone, evidence)) and support.is_enough(least):
            answer, best = "Yes", support.passage
    elif _WANTS_A_FACT.match(alone.template):
        finding = find_fact(inquiry, alone, evidence)
        if finding and finding.probability >= least:
            answer, best = finding.answer, finding.passage
    passages = [best, *(passage for passage in passages if passage is not best)] if best else passages
    return _Side(person, answer, passages[:cited])


def compare(inquiry: Inquiry, plan: Plan) -> Answer:
    people = plan.people[:_MOST_COMPARED]
    sides = [_side(inquiry, plan, person, max(1, _MOST_CITED // len(people))) for person in people]
    reply = Reply(plan)
    for rank in zip_longest(*(side.passages for side in sides)):
        reply.cite(*filter(None, rank))
    for side in sides:
        reply.row(ref(side.person), side.detail, side.passages)
        told = f"{side.detail} {reply.cite(*side.passages)}" if side.passages else "the bio doesn't say."
        reply.lines.append(f"{side.person.name}: {told}")
    if len(plan.people) > len(people):
        reply.lines.append(f"These are the first {len(people)} of {len(plan.people)} people.")
    if not reply.citations:
        return reply.finish("not_found")
    direct = [f"{side.person.name}: {side.answer}" for side in sides if side.passages and side.answer]
    return reply.finish("answered", "; ".join(direct) or "See each person's passages")
