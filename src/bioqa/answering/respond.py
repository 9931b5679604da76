"""Carrying out a plan: one function for each kind of question, which finds the evidence and words the reply."""

import re
from collections.abc import Callable
from dataclasses import replace

from bioqa.answering import declines
from bioqa.answering.compare import compare
from bioqa.answering.fact import find_fact
from bioqa.answering.inquiry import Evidence, Inquiry
from bioqa.answering.planning import forms
from bioqa.answering.planning.paraphrase import plainly
from bioqa.answering.planning.plan import Plan
from bioqa.answering.query import proper_names
from bioqa.answering.reply import Reply, flat, ref, series
from bioqa.answering.retrieval import Hit
from bioqa.answering.sections import section_entries
from bioqa.answering.summary import outline
from bioqa.answering.who import find_members
from bioqa.answering.yesno import find_support
from bioqa.schema import Answer, Kind

# Under this share of the probability that a list needs, a person is not even a possible match.
_POSSIBLE_SHARE = 0.5
_MOST_POSSIBLE, _MOST_NAMED_IN_A_LINE = 10, 8
# "Did it win anything?" wants the thing, and "Is it X or Y?" wants one of the two.
_WANTS_MORE_THAN_YES = re.compile(r"\b(?:anything|anywhere|any \w+s)\b", re.IGNORECASE)
_DONE_BY_OUTSIDERS = re.compile(
    r"(?:fund|sponsor|financ|pays|paid|acquir|bought|invest|came|attend|enrol)", re.IGNORECASE
)
# A longer topic with a name in it is more often an episode of one bio than something that several people share.
_LONGEST_PLAIN_TOPIC = 4
_SURE_OF_ANOTHER_READING = 0.75
# "List everyone" would quote every bio. Past this many, the directory serves better.
_MOST_IN_A_ROLL = 1000
_EITHER = re.compile(r"((?:is|was) \{person\}) ((?:an?|at|in|from) .+?) or ((?:an?|at|in|from) .+?)\W*", re.IGNORECASE)
_UNFINISHED = re.compile(r"\b(?:in progress|remains? pending|not (?:yet )?(?:claimed|merged)|under review)\b", re.I)


def respond(inquiry: Inquiry, plan: Plan) -> Answer:
    if plan.obstacle == "namesakes":
        return declines.which_one(inquiry, plan)
    if plan.obstacle == "nobody":
        return declines.about_whom(plan)
    if plan.obstacle == "negative":
        return declines.not_from_silence(plan)
    if plan.kind == "who" and not (plan.topic or plan.people) and inquiry.index.status.people > _MOST_IN_A_ROLL:
        return declines.too_many(inquiry, plan)
    if plan.stranger and plan.kind == "summary":
        return declines.no_bio(inquiry, plan)
    answer = _KINDS[plan.kind](inquiry, plan)
    if plan.otherwise is None or not _is_worth_another_reading(plan, answer):
        return answer
    second = replace(inquiry, retrieved=[], ranked=[], weighed=[])
    other = respond(second, plan.otherwise)
    if other.status == "not_found" or not (plan.otherwise.people or (other.confidence or 0) > _SURE_OF_ANOTHER_READING):
        return answer
    inquiry.retrieved, inquiry.ranked, inquiry.read = second.retrieved, second.ranked, second.read
    return other


def _is_worth_another_reading(plan: Plan, listed: Answer) -> bool:
    """A question shaped like a list may want a name or a number that stands in one bio: "Who funded X?"."""
    if listed.status == "not_found":
        return not listed.possible or (listed.confidence or 0) < 0.3
    storied = len(plan.topic.split()) > _LONGEST_PLAIN_TOPIC and bool(proper_names(f"who {plan.topic}"))
    return len(listed.people) == 1 and (storied or bool(_DONE_BY_OUTSIDERS.match(plan.topic)))


def _fact(inquiry: Inquiry, plan: Plan) -> Answer:
    plain = replace(plan, template=plainly(plan.template))
    evidence = inquiry.gather(plain)
    if entries := section_entries(plan, evidence) or section_entries(plain, evidence):
        reply = Reply(plan)
        reply.lines += [f"{title} {reply.cite(passage)}" for title, passage in entries]
        return reply.finish("answered", entries[0][0])
    finding = find_fact(inquiry, plain, evidence)
    if finding is None or finding.probability < inquiry.settings.caution:
        return declines.not_said(inquiry, plan, evidence.hits, finding.probability if finding else 0.0)
    reply, passage = Reply(plan), finding.passage
    source = "" if len(plan.people) == 1 and not plan.stranger else f", according to {passage.person}'s bio"
    reply.lines.append(f"{finding.answer}{source} {reply.cite(passage)}")
    if unfinished := _UNFINISHED.search(passage.text):
        reply.lines.append(f"The passage also says “{unfinished[0]}”.")
    if plan.stranger:
        reply.lines.append(f"{plan.stranger} has no bio here.")
    return reply.finish("answered", finding.answer, people=[ref(passage)], confidence=finding.probability)


def _yesno(inquiry: Inquiry, plan: Plan) -> Answer:
    evidence = inquiry.gather(plan)
    if (either := _EITHER.fullmatch(plan.template)) and (chosen := _one_of_two(inquiry, plan, evidence, either)):
        return chosen
    support = find_support(inquiry, plan, evidence)
    if support is None or not support.is_enough(inquiry.settings.caution):
        return declines.not_said(inquiry, plan, evidence.hits, support.probability if support else 0.0)
    reply, answer = Reply(plan), "Yes"
    if _WANTS_MORE_THAN_YES.search(plan.template):
        supporting = replace(evidence, hits=[hit for hit in evidence.hits if hit.passage is support.passage])
        asked = replace(
            plan, template=f"What {plan.template[0].lower()}{re.sub(r' any(thing|where)?', '', plan.template[1:])}"
        )
        if (finding := find_fact(replace(inquiry, weighed=[]), asked, supporting)) and finding.features["margin"] > 0:
            answer = f"Yes: {finding.answer}"
    reply.lines.append(f"{answer}, according to {support.passage.person}'s bio {reply.cite(support.passage)}")
    return reply.finish("answered", answer, people=[ref(support.passage)], confidence=support.probability)


def _one_of_two(inquiry: Inquiry, plan: Plan, evidence: Evidence, either: re.Match[str]) -> Answer | None:
    """ "Is she a student or a professor?" is answered by the one that the bio supports, if only one is."""
    asked = {option: replace(plan, template=f"{either[1]} {option}?") for option in (either[2], either[3])}
    supports = {option: find_support(inquiry, one, evidence) for option, one in asked.items()}
    held = [(o, s) for o, s in supports.items() if s and s.is_enough(inquiry.settings.caution)]
    if len(held) != 1:
        return None
    reply, (option, support) = Reply(plan), held[0]
    reply.lines.append(f"{option} {reply.cite(support.passage)}")
    return reply.finish("answered", option, people=[ref(support.passage)], confidence=support.probability)


def _who(inquiry: Inquiry, plan: Plan) -> Answer:
    members = find_members(inquiry, plan)
    least = inquiry.settings.caution
    sure = [member for member in members if member.probability >= least]
    maybe = [member for member in members if _POSSIBLE_SHARE * least <= member.probability < least][:_MOST_POSSIBLE]
    inquiry.ranked += [Hit(member.passages[0], 0.0, 0.0, 0.0) for member in members[:10]]
    reply = Reply(plan)
    for member in sure + maybe:
        reply.number(member.passages[0])
    for member in sure + maybe:
        reply.row(ref(member.passages[0]), "", member.passages)
    named, possibly = ([f"{m.passages[0].person} {reply.cite(*m.passages)}" for m in group] for group in (sure, maybe))
    if not sure:
        reply.lines.append(f"The bios don't say that anyone {plan.topic}.")
    elif len(sure) <= _MOST_NAMED_IN_A_LINE:
        counted = f"{len(sure)} {'people' if len(sure) > 1 else 'person'}: "
        reply.lines.append((counted if len(sure) > 1 or forms.COUNT.match(plan.template) else "") + series(named))
    else:
        reply.lines += [f"{len(sure)} people:", *(f"- {line}" for line in named)]
    if maybe:
        reply.lines.append(f"Weaker matches, not counted: {series(possibly)}")
    people = [ref(member.passages[0]) for member in sure]
    by_count = forms.COUNT.match(plan.template) or len(sure) > _MOST_NAMED_IN_A_LINE
    return reply.finish(
        "answered" if sure else "not_found",
        str(len(sure)) if sure and by_count else series([person.name for person in people]),
        people=people,
        possible=[ref(member.passages[0]) for member in maybe],
        confidence=members[0].probability if members else 0.0,
    )


def _summary(inquiry: Inquiry, plan: Plan) -> Answer:
    person, reply = plan.people[0], Reply(plan)
    parts = outline(inquiry, person)
    if not parts:
        return declines.not_said(inquiry, plan, [], 0.0)
    reply.lines.append(f"{person.name}: {person.headline}" if person.headline else person.name)
    reply.lines += [f"{label}: “{flat(passage.text)}” {reply.cite(passage)}" for label, passage in parts]
    return reply.finish("answered", person.headline or person.name)


_KINDS: dict[Kind, Callable[[Inquiry, Plan], Answer]] = {
    "fact": _fact,
    "yesno": _yesno,
    "who": _who,
    "compare": compare,
    "summary": _summary,
    "help": declines.help_reply,
}
