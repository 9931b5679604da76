"""Replies that give no answer: the bios don't say, the person has no bio, or it is unclear who is meant."""

from collections.abc import Sequence
from dataclasses import replace

from bioqa.answering.inquiry import Inquiry
from bioqa.answering.planning.plan import Plan
from bioqa.answering.reply import Reply, flat, ref, series
from bioqa.answering.retrieval import Hit, reading_order
from bioqa.answering.suggest import examples
from bioqa.lang.terms import terms
from bioqa.schema import Answer, Context, Person

_MOST_MENTIONS, _MOST_CHOICES_SHOWN, _WORDS_TO_TELL_APART = 3, 12, 24


def not_said(inquiry: Inquiry, plan: Plan, hits: Sequence[Hit], confidence: float) -> Answer:
    if plan.stranger:
        return no_bio(inquiry, plan)
    reply = Reply(plan)
    reply.lines.append(f"{plan.people[0].name}'s bio doesn't say." if len(plan.people) == 1 else "The bios don't say.")
    if hits:
        reply.lines.append(f"The nearest passage, which is not an answer: {reply.cite(hits[0].passage)}")
    return reply.finish("not_found", confidence=confidence)


def no_bio(inquiry: Inquiry, plan: Plan) -> Answer:
    reply, index = Reply(plan), inquiry.index
    mentions = sorted(index.passages(index.containing([terms(plan.stranger)], limit=200)), key=reading_order)
    allowed = {person.id for person in plan.people}
    mentions = [passage for passage in mentions if not allowed or passage.person_id in allowed]
    shown = list({passage.person_id: passage for passage in reversed(mentions)}.values())[::-1][:_MOST_MENTIONS]
    inquiry.ranked = inquiry.ranked or [Hit(passage, 0.0, 0.0, 0.0) for passage in shown]
    if shown:
        owners = series([f"{passage.person} {reply.cite(passage)}" for passage in shown])
        reply.lines.append(f"{plan.stranger} has no bio here, but is mentioned by {owners}.")
    else:
        reply.lines.append(f"There is no bio of {plan.stranger} here.")
        if plan.near:
            reply.lines.append(f"The closest names are {series([person.name for person in plan.near])}.")
    possible = [] if shown else [ref(person) for person in plan.near]
    return reply.finish("not_found", people=[], possible=possible, context=plan.context())


def _tell_apart(inquiry: Inquiry, person: Person, others: Sequence[Person]) -> str:
    """Their headline, unless a namesake has the same one; then the opening of their bio."""
    if person.headline and sum((o.name, o.headline) == (person.name, person.headline) for o in others) == 1:
        return person.headline
    opening = " ".join(flat(passage.text) for passage in inquiry.index.passages_of([person.id])[:1]).split()
    return " ".join(opening[:_WORDS_TO_TELL_APART]) + ("…" if len(opening) > _WORDS_TO_TELL_APART else "")


def which_one(inquiry: Inquiry, plan: Plan) -> Answer:
    reply, shown = Reply(plan), plan.people[:_MOST_CHOICES_SHOWN]
    reply.lines.append(f"Which {plan.called or 'person'} do you mean?")
    openings = {p.person_id: p for p in reversed(inquiry.index.passages_of([person.id for person in plan.people]))}
    for number, person in enumerate(plan.people, 1):
        opening = [openings[person.id]] if person.id in openings else []
        if number <= len(shown):
            detail = _tell_apart(inquiry, person, plan.people)
            reply.row(ref(person), detail, opening)
            reply.lines.append(f"{number}. {person.name}: {detail} {reply.cite(*opening)}")
        reply.cite(*opening)
    if len(plan.people) > len(shown):
        reply.lines.append("There are more. Give more of the name, or a place or role that tells them apart.")
    return reply.finish("ambiguous")


def about_whom(plan: Plan) -> Answer:
    reply = Reply(replace(plan, note=""))
    reply.lines.append(plan.note or "Who do you mean? Give me a name.")
    context = plan.context().model_copy(update={"pending": not plan.note})
    return reply.finish("not_found" if plan.note else "ambiguous", context=context)


def not_from_silence(plan: Plan) -> Answer:
    reply = Reply(replace(plan, note="A bio's silence does not show that something is untrue. Ask who does, instead."))
    reply.lines.append("The bios don't say.")
    return reply.finish("not_found", people=[])


def too_many(inquiry: Inquiry, plan: Plan) -> Answer:
    reply = Reply(
        replace(plan, note=f"There are {inquiry.index.status.people:,} people: see the directory for them all.")
    )
    return reply.finish("not_found")


def help_reply(inquiry: Inquiry, plan: Plan) -> Answer:
    reply, count = Reply(plan), inquiry.index.status.people
    reply.lines.append(
        f"I answer questions from the bios of {count:,} {'person' if count == 1 else 'people'}, and quote the passage "
        "behind each answer. Ask about one person, ask who works on something, or compare two people."
    )
    reply.lines += [f"- {question}" for question in examples(inquiry.index, 3)]
    return reply.finish("not_found", context=Context())
