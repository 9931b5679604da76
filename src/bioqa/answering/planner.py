"""Planning: what kind of question this is, and whom it is about."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from bioqa.answering import forms, references
from bioqa.answering.forms import PERSON
from bioqa.answering.plan import Plan
from bioqa.answering.query import analyse, coverage, proper_names
from bioqa.answering.subjects import Subjects
from bioqa.names.link import Mention
from bioqa.names.normalise import name_tokens
from bioqa.schema import Context, Kind, Person
from bioqa.store import Snapshot

# Before a name, these make it the object of a list: "who works with <name>".
_AS_OBJECT = re.compile(
    r"\b(?:with|by|under|for|(?:students?|postdocs?|advisees?|collaborators?) of) (?:\w+\.? )?$", re.I
)
_THEIR_PEOPLE = re.compile(r"'s (?:\w+ )?(?:students?|postdocs?|advisees?|mentees?|lab|group|team)\W*$", re.I)
_INVERTED = re.compile(r"^who (?:does|did|do|has|is|was) .*\b(?:with|for|under|by|to)\W*$", re.I)
_BETWEEN_COMPARED = re.compile(r"^(?:'s)?(?: \w+)?,? ?(?:and|or|&|vs\.?|versus|than|,) ?$", re.I)
# Verbs that ask about everyone even in the middle of a conversation about one person.
_ABOUT_EVERYONE = re.compile(
    r"^(?:works?|studies|researches|does|knows|uses|has|speaks|teaches|likes|plays|builds|is (?:an?|at|in|from|interested))\b"
    r"|^(?:worked|studied|interned|went) (?:on|at|in|to)\b",
    re.I,
)
_TRAIL = 4


class Planner:
    """Plans one question. The earlier turn is worked out only if this one leans on it."""

    def __init__(self, index: Snapshot, subjects: Subjects, previous: Callable[[], Context]) -> None:
        self._index, self._subjects, self._previous = index, subjects, previous

    def _earlier(self) -> list[Person]:
        """Those whom the previous turn was about, as far as they are still in the index."""
        return [person for id in self._previous().person_ids[:200] if (person := self._index.person(id))]

    def plan(self, question: str, confined: Sequence[Person] = ()) -> Plan:
        preamble, text = forms.split_preamble(forms.tidy(question))
        if forms.HELP.match(text):
            return Plan("help", text)
        mentions = self._subjects.mentions(text)
        if (
            preamble
            and not any(mention.people for mention in mentions)
            and (led := self._led_in(preamble, text, confined))
        ):
            return led
        return self._following(
            self._choice(text, mentions, confined)
            or self._ellipsis(text, mentions, confined)
            or self._list(text, preamble, mentions, confined)
            or self._referred(text, mentions, confined)
            or self._named(text, mentions, confined)
            or self._unnamed(text, mentions, confined)
        )

    def _following(self, plan: Plan) -> Plan:
        """The plan with what it inherits from earlier turns, if it goes on about the same person."""
        if plan.kind not in ("fact", "yesno") or len(plan.people) != 1 or plan.obstacle:
            return plan
        previous = self._previous()
        if previous.person_ids != [plan.people[0].id]:
            return plan
        asked = [] if previous.kind == "summary" else [previous.question.replace(PERSON, "")]
        template = references.with_last_answer(plan.template, previous)
        return replace(plan, template=template, trail=(*previous.trail, *asked)[-_TRAIL:])

    def _led_in(self, preamble: str, text: str, confined: Sequence[Person]) -> Plan | None:
        """A question about the people whom its lead-in names: "I'm meeting <name> tomorrow. Where is she from?"."""
        named = [
            mention
            for mention in self._subjects.mentions(preamble)
            if mention.people and not _is_a_place(preamble, mention)
        ]
        pronoun = references.PRONOUN.search(text)
        if not named or (not pronoun and forms.wanted_of_people(text, preamble)):
            return None
        template = references.with_subject(text) if pronoun else f"{preamble.replace(named[0].typed, PERSON)} {text}"
        if len(named) > 1 and all(len(mention.people) == 1 for mention in named):
            return self._about(template, [mention.people[0] for mention in named], confined, together=True)
        return self._about(template, named[0].people, confined, named[0])

    def _choice(self, text: str, mentions: Sequence[Mention], confined: Sequence[Person]) -> Plan | None:
        """A reply to "which one?", or "the second one" after a list."""
        ordinal = references.ORDINAL.search(text)
        if references.is_a_question(text) and not ordinal:
            return None
        previous, people = self._previous(), self._earlier()
        if ordinal and (chosen := references.by_position(text, people)):
            template = text[: ordinal.start()] + PERSON + text[ordinal.end() :]
            resumes = previous.kind != "who" and forms.SUMMARY.match(template)
            return self._about(previous.question if resumes else template, [chosen], confined)
        if not previous.pending or (not people and not mentions):
            return None
        people = people or list(mentions[0].people)
        named = [person for mention in mentions for person in mention.people]
        among = [person for person in people if person in named]
        if named and not among and mentions[0].words > 1:
            return None
        chosen = among[0] if len(among) == 1 else references.by_description(text, people, self._index)
        if chosen or re.match(r"the\b|.*\bone\b", text, re.I):
            return self._about(previous.question, [chosen] if chosen else people, confined)
        return None

    def _ellipsis(self, text: str, mentions: Sequence[Mention], confined: Sequence[Person]) -> Plan | None:
        """ "What about <name>?" and "and her master's?" repeat the previous question with a change."""
        opening = forms.ELLIPSIS.match(text)
        if not opening or references.is_a_question(fragment := text[opening.end() :]):
            return None
        previous = self._previous()
        if not previous.question or previous.kind == "help":
            return None
        if mentions and not re.sub(r"'s|\W", "", fragment.replace(mentions[0].typed, "")):
            template = previous.question
            if previous.kind == "who":
                template = f"Is it true that {PERSON} {previous.topic}?"
            elif PERSON not in template:
                template = PERSON
            if mentions[0].people:
                return self._about(template, mentions[0].people, confined, mentions[0])
            return self._subjects.stranger(template.replace(PERSON, mentions[0].typed), mentions[0])
        if previous.kind == "who":
            verb = re.match(r".*?\b(?:on|at|in|to|with)\b|\w+", previous.topic)
            wanted = f"{verb[0] if verb else 'works on'} {fragment.strip(' ?.!')}"
            if not references.PRONOUN.search(fragment):
                return Plan("who", f"Who {wanted}?", tuple(confined), wanted)
            return None
        people = self._earlier()
        template = references.continued(previous.question, fragment)
        return self._about(template, people, confined, together=not previous.pending) if people else None

    def _list(self, text: str, preamble: str, mentions: Sequence[Mention], confined: Sequence[Person]) -> Plan | None:
        wanted = forms.wanted_of_people(text, preamble)
        owners = [m for m in mentions if m.people and (m.words > 1 or not _is_a_place(text, m))]
        if wanted is None or self._subjects.who_is(text, mentions):
            return None
        if (
            not forms.NAMES_PEOPLE.search(text)
            and re.match(r"(?:are|is) there", text, re.I)
            and len(self._earlier()) == 1
        ):
            return None
        among_them = re.match(r"(?:which|who|how many) (?:of|among) (?:them|those|these)\b(?! people)", text, re.I)
        if among_them and not confined:
            confined = self._earlier()
        elif references.PRONOUN.search(text) and not owners and not _binds_its_own_pronoun(text, wanted):
            return None
        plan = Plan("who", text, tuple(confined), wanted)
        if owners:
            first = owners[0]
            as_object = (not first.possessive and _AS_OBJECT.search(text[: first.start])) or _THEIR_PEOPLE.match(
                text[first.end :]
            )
            if not (as_object and not _INVERTED.match(text) or wanted.endswith(f"ed by {first.typed}")):
                return None
            if len(first.people) > 1:
                return self._named(text, owners, confined)
            person = first.people[0]
            named = self._named(text, owners, confined)
            return replace(plan, topic=wanted.replace(first.typed, person.name), left_out=(person.id,), otherwise=named)
        if re.match(r"(?:and )?who else\b", text, re.I) or re.search(r"\b(?:that|this|it|there)\W*$", wanted):
            previous = self._previous()
            if previous.kind == "who" and not analyse(re.sub(r"^\w+", "", wanted), self._index):
                return replace(plan, topic=previous.topic, left_out=tuple(previous.person_ids))
            if previous.topic and previous.kind != "who":
                plan = replace(plan, topic=re.sub(r"\b(?:that|this|it|there)$", lambda _: previous.topic, wanted))
            if re.match(r"(?:and )?who else\b", text, re.I) and _ABOUT_EVERYONE.match(wanted):
                return replace(plan, left_out=tuple(previous.person_ids))
        if forms.COUNT.match(text) and proper_names(text):
            return replace(plan, otherwise=Plan("fact", text, tuple(confined)))
        if not forms.WHO.match(text) or preamble:
            return plan
        if not _ABOUT_EVERYONE.match(wanted) and not confined and self._stays_with_earlier(text, asks_who=True):
            return None
        return replace(plan, otherwise=Plan("fact", text, tuple(confined)))

    def _referred(self, text: str, mentions: Sequence[Mention], confined: Sequence[Person]) -> Plan | None:
        """A question whose subject is a pronoun."""
        pronoun = references.PRONOUN.search(text)
        if not pronoun or any(m.start < pronoun.start() and m.people and self._is_new(m) for m in mentions):
            return None
        if self._subjects.stranger_in(text[: pronoun.start()], [m for m in mentions if m.end <= pronoun.start()]):
            return None
        people = list(confined) or self._earlier()
        if not people:
            if any(m.people for m in mentions) or proper_names(text[: pronoun.start()]):
                return None
            if any(unit.known and unit.proper for unit in analyse(text, self._index)):
                return None
            return Plan("fact", references.with_subject(text), obstacle="nobody")
        together = bool(references.PLURAL_PRONOUN.match(pronoun[0]) or pronoun[0].lower() == "both of them")
        template = references.with_thing(references.with_subject(text), self._topic())
        return self._about(template, people, confined, together=together)

    def _named(self, text: str, mentions: Sequence[Mention], confined: Sequence[Person]) -> Plan | None:
        owners = [mention for mention in mentions if mention.people and self._is_new(mention)]
        if not owners:
            return None
        first, last = owners[0], owners[-1]
        gaps = [text[a.end : b.start] for a, b in zip(owners, owners[1:], strict=False)]
        compared = any(m.people != first.people for m in owners) and (
            all(_BETWEEN_COMPARED.match(gap) for gap in gaps) or bool(forms.COMPARISON.search(text))
        )
        if not compared:
            return self._about(text[: first.start] + PERSON + text[first.end :], first.people, confined, first)
        if unclear := next((mention for mention in owners if len(mention.people) > 1), None):
            chosen = [person for person in unclear.people if person in confined]
            if len(chosen) != 1:
                return self._about(text[: unclear.start] + PERSON + text[unclear.end :], unclear.people, (), unclear)
            owners = [replace(m, people=tuple(chosen)) if m is unclear else m for m in owners]
        people = tuple({m.people[0].id: m.people[0] for m in owners}.values())
        notes = " ".join(filter(None, (_note(mention, mention.people[0]) for mention in owners)))
        return Plan("compare", text[: first.start] + PERSON + text[last.end :], people, note=notes)

    def _unnamed(self, text: str, mentions: Sequence[Mention], confined: Sequence[Person]) -> Plan:
        if self._stays_with_earlier(text) and not confined:
            template = references.with_thing(text, self._topic())
            if stranger := self._subjects.stranger_in(text, mentions):
                return replace(stranger, people=tuple(self._earlier()))
            return self._about(template, self._earlier(), ())
        if stranger := self._subjects.stranger_in(text, mentions):
            return replace(stranger, people=tuple(confined))
        if references.THING.search(text) and self._topic():
            text = references.with_thing(text, self._topic())
        if len(confined) == 1:
            return self._about(text, confined, ())
        if not references.is_a_question(text) and self._subjects.is_a_topic(text):
            return Plan("who", text, tuple(confined), forms.about(text.strip(" ?.!")))
        return Plan(_kind(text, named=False), text, tuple(confined), next(iter(proper_names(text)), ""))

    def _topic(self) -> str:
        previous = self._previous()
        return next(iter(proper_names(f"who {previous.topic}")), "") if previous.kind == "who" else previous.topic

    def _is_new(self, mention: Mention) -> bool:
        """A lone name that the present subject's own bio holds is somebody in their story, not a new subject."""
        if mention.words > 1 or len(earlier := self._earlier()) != 1 or earlier[0] in mention.people:
            return True
        return not self._subjects.tells_of_a_namesake(earlier[0], mention)

    def _stays_with_earlier(self, text: str, *, asks_who: bool = False) -> bool:
        """Whether a question that names nobody goes on about the one person of the previous turn."""
        earlier = self._earlier()
        if len(earlier) != 1 or self._previous().pending:
            return False
        bio = [passage.terms for passage in self._index.passages_of([earlier[0].id])]
        units = analyse(text, self._index)
        if any(unit.proper and unit.known and not coverage([unit], bio) for unit in units):
            return False
        if asks_who:
            return bool(re.search(r"\b(?:the|that|this|it|else|some|any)\b", text)) or coverage(units, bio) > 0.99
        return references.is_a_question(text) or not units or bool(re.match(r"any|more|and\b", text, re.I))

    def _about(
        self,
        template: str,
        people: Sequence[Person],
        confined: Sequence[Person],
        mention: Mention | None = None,
        *,
        together: bool = False,
    ) -> Plan:
        """A question about one of `people`, or about them all if they are meant `together`."""
        kind = _kind(template, named=True)
        if confined and not (people := [person for person in people if person in confined]):
            called = mention.typed if mention else ""
            return Plan(kind, template, called=called, obstacle="nobody", note="That person is not among those chosen.")
        if len(people) > 1 and together:
            return Plan("compare", template, tuple(people))
        if len(people) > 1:
            previous = self._previous()
            recent = [person for person in people if person.id in previous.person_ids and not previous.pending]
            told = references.by_qualifier(template, people, self._index)
            people = [told[0]] if told else recent if len(recent) == 1 and mention else people
            template = told[1] if told else template
        if len(people) > 1:
            return Plan(kind, template, tuple(people), called=mention.typed if mention else "", obstacle="namesakes")
        topic = next(iter(proper_names(template.replace(PERSON, "they"))), "")
        called = mention.typed if mention and mention.exact and mention.typed in people[0].name.split() else ""
        return Plan(kind, template, tuple(people), topic, called, note=_note(mention, people[0]) if mention else "")


def _kind(template: str, *, named: bool) -> Kind:
    if named and forms.SUMMARY.search(template):
        return "summary"
    return "yesno" if forms.YES_OR_NO.match(template) else "fact"


def _note(mention: Mention, person: Person) -> str:
    same = name_tokens(mention.typed) == name_tokens(person.name)
    return "" if same else f"Taking “{mention.typed}” to mean {person.name}."


def _is_a_place(text: str, mention: Mention) -> bool:
    """In a list, a lone name after "at" or "in" is a place or a topic, whoever else bears it."""
    return not mention.possessive and (
        not mention.exact or bool(re.search(r"\b(?:at|in|to|from|of|on|an?|the|about) $", text[: mention.start]))
    )


def _binds_its_own_pronoun(text: str, wanted: str) -> bool:
    """ "Who got their PhD in Oslo?" asks for people; "Who is their boss?" asks about somebody."""
    pronouns = {found.lower() for found in references.PRONOUN.findall(text)}
    if pronouns != {"their"} and not re.search(r"\bhow\b", wanted):
        return False
    return not re.match(r"(?:is|was|supervis\w+|advis\w+|fund\w+|publish\w+) their\b", wanted, re.I)
