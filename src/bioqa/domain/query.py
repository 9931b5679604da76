"""A question as typed values. The parser fills it once, and no later stage reads the question's English."""

from dataclasses import dataclass
from typing import Literal

# Where the subject stands in the text that the models read.
PERSON = "{person}"

Kind = Literal[
    # About one person, or one thing that a bio tells of.
    "fact",
    "items",
    "explain",
    "yesno",
    "summary",
    "intro",
    "timeline",
    # About several people.
    "who",
    "count",
    "advice",
    "compare",
    "common",
    "tally",
    # Moves that lean on an earlier turn. Resolving turns them into one of the kinds above.
    "more",
    "else",
    "switch",
    "fragment",
    # No question about the bios.
    "thanks",
    "help",
    "unsupported",
    "unclear",
]
AnswerType = Literal[
    "anything", "someone", "body", "location", "date", "clock", "age", "duration", "number", "title", "party"
]
Attribute = Literal[
    "employer",
    "job",
    "school",
    "degree",
    "major",
    "adviser",
    "affiliation",
    "research",
    "awards",
    "publications",
    "projects",
    "talks",
    "teaching",
    "service",
    "funding",
    "skills",
    "languages",
    "hobbies",
    "home",
    "origin",
    "contact",
]
Stage = Literal["highschool", "bachelor", "master", "doctorate", "postdoc", "internship"]
Relation = Literal["does", "topic", "role", "has", "studied", "worked", "affiliated", "advised", "peer"]
When = Literal["now", "past", "first", "last", "during", "before", "after", "overlap"]
Edge = Literal["began", "ended"]
CAREER_RELATIONS: tuple[Relation, ...] = ("studied", "worked", "affiliated", "advised", "peer")


@dataclass(frozen=True)
class Time:
    """When something held, or, with an `edge`, when it began or ended."""

    when: When | None = None
    years: tuple[int, ...] = ()
    """One year, or the first and last of a range. "Before" and "after" leave the year itself out."""
    edge: Edge | None = None
    landmark: str = ""
    """What "before", "after" or "during" is measured from, where that is no year: an organisation, or other words."""
    landmark_stage: Stage | None = None


@dataclass(frozen=True)
class Condition:
    """Something that a person may meet: each one in a list, or the subject of a yes-or-no question."""

    relation: Relation
    text: str
    """As typed. Under `does` it reads as a sentence after a name."""
    value: str = ""
    """The topic, role, subject or thing: what is searched for."""
    organisation: str = ""
    place: str = ""
    stage: Stage | None = None
    time: Time = Time()
    name: str = ""
    """Another person, as typed: the adviser under `advised`; else one whose adviser, school or employer is shared."""
    person_id: str = ""
    """That person's id, if they have a bio."""
    negated: bool = False


@dataclass(frozen=True)
class Query:
    kind: Kind
    text: str = ""
    """The question without the chat around it, with `{person}` for its subject. It is for the models to read."""
    person_ids: tuple[str, ...] = ()
    """The subject; those compared; or, for a list or a tally, those to whom it is confined."""
    answer_type: AnswerType = "anything"
    attribute: Attribute | None = None
    stage: Stage | None = None
    time: Time = Time()
    noun: str = ""
    """What kind of thing is wanted: "instrument", "awards"."""
    topic: str = ""
    """The project, field or thing in question."""
    organisation: str = ""
    place: str = ""
    conditions: tuple[tuple[Condition, ...], ...] = ()
    """Every group must hold, and a group holds if any of its conditions does."""
    besides: tuple[str, ...] = ()
    """Ids that a list leaves out, having shown them before."""
