"""Questions to offer a visitor. Each is made from words of a bio that answer it, and no model is run."""

import re
from collections.abc import Iterator
from itertools import islice

from bioqa.schema import Person
from bioqa.store import Snapshot

_DEGREE = r"(?:Ph\.?D\.?|doctorate)"
# What a bio says, and the question that it then answers.
_PROMPTS = tuple(
    (re.compile(said), question)
    for said, question in (
        (r"\b(?:[Ii]nterned|an intern|internship) (?:at|with) [A-Z]", "Where did {} intern?"),
        (r"\b(?:advised|supervised) by (?:Prof|Dr|[A-Z])", "Who advised {}?"),
        (
            rf"\b(?:received|earned|completed|obtained|got) (?:\w+ ){_DEGREE}[^.;]{{0,50}} (?:at|from) (?:the )?[A-Z]",
            "Where did {} get a PhD?",
        ),
        (r"\b(?:research|work) focuses on|\b(?:I|[Ss]he|[Hh]e) works? on", "What does {} work on?"),
        (r"\binterests (?:are|include)|\b(?:am|is) interested in", "What is {} interested in?"),
        (r"\b[Bb]orn in [A-Z][a-z]+,", "Where was {} born?"),
        (r"\b(?:free|spare) time", "What does {} do in their spare time?"),
        (r"\b[Gg]raduated from (?:the )?[A-Z]", "Where did {} graduate from?"),
    )
)
_TOPIC = re.compile(
    r"\b(?:works? on|stud(?:y|ies)|speciali[sz]es? in|focus(?:es)? on|interested in|interests (?:are"
    r"|include)) ((?:[\w-]+ ){1,3}?[\w-]+)(?=[,.;]| and )"
)
_PEOPLE_SAMPLED = 24


def _facts(index: Snapshot, person: Person) -> Iterator[str]:
    text = " ".join(passage.text for passage in index.passages_of([person.id]))
    return (question.format(person.name) for said, question in _PROMPTS if said.search(text))


def _topics(index: Snapshot, person: Person) -> Iterator[str]:
    for passage in index.passages_of([person.id]):
        for found in _TOPIC.finditer(passage.text):
            if not re.search(r"\b(?:how|what|the|a|an|my|our|their|and|of|to)\b", found[1]):
                yield f"Who works on {found[1]}?"


def about_person(index: Snapshot, person: Person, limit: int) -> list[str]:
    questions = [*_facts(index, person), *islice(_topics(index, person), 1), f"Tell me about {person.name}"]
    return questions[:limit]


def examples(index: Snapshot, limit: int) -> list[str]:
    """A mix of kinds, about people from all through the alphabet."""
    step = max(1, index.status.people // _PEOPLE_SAMPLED)
    sampled = [person for n in range(_PEOPLE_SAMPLED) for person in index.people(limit=1, offset=n * step)]
    lists = [question for person in sampled for question in islice(_topics(index, person), 1)]
    facts = [question for person in sampled for question in islice(_facts(index, person), 1)]
    facts = list({question.split()[-1]: question for question in reversed(facts)}.values())[::-1] + facts
    summaries = [f"Tell me about {person.name}" for person in reversed(sampled)]
    return list(dict.fromkeys([*lists[:1], *facts[:2], *summaries[:1], *lists[1:], *facts[2:], *summaries]))[:limit]
