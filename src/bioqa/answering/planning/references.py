"""What a follow-up points back to: "she", "the second one", "the one in Oslo", "and her master's?"."""

import re
from collections.abc import Sequence

from bioqa.answering.lexicon import CONCEPTS
from bioqa.answering.planning.forms import PERSON, WHO, in_the_singular
from bioqa.answering.query import analyse, coverage, proper_names
from bioqa.lang.english import FUNCTION_WORDS
from bioqa.lang.terms import terms, words
from bioqa.schema import Context, Person
from bioqa.store import Snapshot

PRONOUN = re.compile(r"\b(?:he|she|they|him|her|them|his|their|th(?:is|at) person|both of them)\b", re.IGNORECASE)
PLURAL_PRONOUN = re.compile(r"\b(?:they|them|their)\b", re.IGNORECASE)
_PLACES = ("first 1st former 1", "second 2nd 2", "third 3rd 3", "fourth 4th 4", "fifth 5th 5", "sixth 6th 6")
_POSITIONS = {word: n for n, same in enumerate(_PLACES) for word in same.split()} | {"last": -1, "latter": -1}
_ANY_POSITION = "|".join(_POSITIONS)
ORDINAL = re.compile(
    rf"\bthe ({_ANY_POSITION}) (?:one|person)\b|\bthe (former|latter)\b(?= ?\W*$|'s)"
    rf"|^(?:and |what about |i mean )?(?:the |number |no\.? ?|#)?({_ANY_POSITION})\W*$",
    re.IGNORECASE,
)
_ASKED_CONCEPT = re.compile(
    r"\b(?:"
    + "|".join(sorted((w.strip() for c in CONCEPTS for w in c.asked.split(",")), key=len, reverse=True))
    + r")(?:'?s)?(?: degree)?(?!\w)",
    re.IGNORECASE,
)
THING = re.compile(r"\b(?:it|(?:that|this) (?:paper|project|tool|system|model|work|one|library|book|method))\b", re.I)

_ANOTHER_TIME = re.compile(r"^(?:before|after|earlier|previously|now|later)\b|\b(?:it|there|that|this|then)\b")
LAST_ANSWER = re.compile(r"\b(?:(before|after) (?:that|then)|there)(?=\W*$)", re.IGNORECASE)
_QUALIFIERS = (
    re.compile(rf"{re.escape(PERSON)}(?:,? the| \((?:the )?| from) ?(\w+)[,)]?"),
    re.compile(rf"\bthe (\w+) {re.escape(PERSON)}"),
)


def with_subject(text: str) -> str:
    """The text with its personal pronouns as the subject's place."""

    def replace(pronoun: re.Match[str]) -> str:
        following = words(text[pronoun.end() :])[:1]
        owning = pronoun[0].lower() in ("his", "their") or (
            pronoun[0].lower() == "her" and bool(following) and following[0] not in {*FUNCTION_WORDS, "next"}
        )
        return f"{PERSON}'s" if owning else PERSON

    return in_the_singular(PRONOUN.sub(replace, text, count=1))


def with_thing(text: str, topic: str) -> str:
    return THING.sub(lambda _: topic, text, count=1) if topic else text


def with_last_answer(text: str, previous: Context) -> str:
    """With what the previous turn answered in place of "that" or "there"."""
    found = LAST_ANSWER.search(text)
    if not found or not previous.answer or (found[1] is None and not previous.question.lower().startswith("where")):
        return text
    return f"{text[: found.start()]}{found[1] or 'in'} {previous.answer}{text[found.end() :]}"


def by_position(text: str, people: Sequence[Person]) -> Person | None:
    if found := ORDINAL.search(text):
        position = _POSITIONS[next(group for group in found.groups() if group).lower()]
        return people[position] if -len(people) <= position < len(people) else None
    return None


def by_description(text: str, people: Sequence[Person], index: Snapshot, *, proper_only: bool = False) -> Person | None:
    """The one person whose bio fits a description best, if there is one."""
    units = [unit for unit in analyse(text, index) if unit.proper or not proper_only]
    if not units or not 0 < len(people) <= 50:
        return None
    fits = []
    for person in people:
        told = " ".join(terms(" ".join([person.name, *person.aliases, person.headline])))
        bio = [told, *(passage.terms for passage in index.passages_of([person.id]))]
        fits.append((coverage(units, bio), 0.0 if proper_only else coverage(units, [told])))
    best = max(fits)
    return people[fits.index(best)] if best[0] > (0.99 if proper_only else 0.3) and fits.count(best) == 1 else None


def by_qualifier(template: str, people: Sequence[Person], index: Snapshot) -> tuple[Person, str] | None:
    """The namesake whom the question picks out ("<name> the vet", "<name> at Oslo"), and what is left to ask."""
    for qualifier in _QUALIFIERS:
        if (found := qualifier.search(template)) and (person := by_description(found[1], people, index)):
            return person, template[: found.start()] + PERSON + template[found.end() :]
    person = by_description(template.replace(PERSON, "they"), people, index, proper_only=True)
    return (person, template) if person else None


def continued(previous: str, fragment: str) -> str:
    """The previous question, changed by a fragment: "his master's" after "Where did {person} get her PhD?"."""
    fragment = fragment.strip(" ?.!")
    old, new = _ASKED_CONCEPT.search(previous), _ASKED_CONCEPT.search(fragment)
    if old and new and not WHO.match(previous):
        return previous[: old.start()] + new[0] + previous[old.end() :]
    old_names, new_names = proper_names(previous), proper_names(f"and {fragment}")
    if old_names and new_names:
        return previous.replace(old_names[-1], new_names[-1])
    if _ANOTHER_TIME.search(fragment):
        past = re.sub(r"\b(does|is)\b", lambda verb: {"does": "did", "is": "was"}[verb[0]], previous, count=1)
        asked = past if re.match(r"before|earlier|previously", fragment) else previous
        return f"{re.sub(r' (?:now|currently)', '', asked.strip(' ?.!'))} {fragment}?"
    return f"What about {with_subject(fragment)}?"
