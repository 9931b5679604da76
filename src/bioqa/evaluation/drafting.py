"""A starter set, made from the bios' own sentences. It never asks bioqa, whose answers would only agree with it."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from bioqa.evaluation.question import Question, QuestionKind
from bioqa.evaluation.system import Bios
from bioqa.evaluation.wording import holds, words
from bioqa.schema import Person

TAG = "machine-made"
_SEED = 0  # The same corpus always gives the same draft.

_WORD = r"(?:(?:St|[A-Z])\.[ -]?)*+[A-ZÀ-ÖØ-Þ][\w&'’-]+"
_NAME = rf"(?:the )?(?P<answer>(?>{_WORD}(?: (?:of |for |de |van |der |von |the )*{_WORD})*))"
_PLACE = rf"{_NAME}(?! and [A-Z])"  # "Art and Design School" may be one place or two.
_TITLE = r"(?:(?:Professor|Prof|Dr)\.? )*"
_SUBJECT = r"(?: in [\w ]{1,40}?)?"
_ADVISED = r"(?i:advised by|supervised by|supervision of|(?:advis[eo]r|supervisor) is)"
_MASTERS = r"(?:master['’]s degree|MSc|M\.S\.|MBA)"
_NO_DATE = r"(?!\w+,? \d)"  # "Born in March 1980" names no place.
# A question, and the wording of a sentence that answers it.
_FACTS = {
    "Who advised {name}?": rf"{_ADVISED} {_TITLE}{_NAME}",
    "Where did {name} study for a PhD?": rf"(?:Ph\.?D\.?|doctorate){_SUBJECT} (?:from|at) {_PLACE}",
    "Where did {name} study for a master's degree?": rf"{_MASTERS}{_SUBJECT} (?:from|at) {_PLACE}",
    "Where did {name} intern?": rf"[Ii]ntern(?:ed|ship)? at {_PLACE}",
    "Where did {name} graduate?": rf"[Gg]raduated from {_PLACE}",
    "Where was {name} born?": rf"[Bb]orn in {_NO_DATE}{_PLACE}",
    "Where does {name} live?": rf"(?:lives?|based) in {_PLACE}",
}
# A question that few bios answer, and the word whose absence shows that this one does not.
_MISSING = {
    "What is {name}'s blood type?": "blood",
    "What is {name}'s salary?": "salary",
    "What car does {name} drive?": "car",
}
# Two or three long words between a preposition and a break are nearly always a noun phrase.
_TOPIC = re.compile(
    r"\b(?:on|in|of|for|about|using) (\w[\w-]{4,}(?: \w[\w-]{4,}){1,2})(?=[,.;:]| (?:and|at|in|with|for) )"
)


def draft_questions(bios: Bios, count: int) -> list[Question]:
    """Up to `count` questions, spread over as many people as they can be."""
    people = bios.people()
    namesakes = Counter(person.name for person in people)
    chosen = random.Random(_SEED).sample(people, min(count, len(people)))
    each = [
        _about(bios, person, turn) if namesakes[person.name] == 1 else _about_namesake(person, namesakes[person.name])
        for turn, person in enumerate(chosen)
    ]
    drafts = {draft.question: draft for draft in chain.from_iterable(zip_longest(*each)) if draft}
    return [
        draft.model_copy(update={"id": f"draft-{number}"})
        for number, draft in enumerate(islice(drafts.values(), count), 1)
    ]


def _about(bios: Bios, person: Person, turn: int) -> Iterator[Question]:
    passages = [" ".join(passage.quote.split()) for passage in bios.passages(person.id)]
    missing, word = list(_MISSING.items())[turn % len(_MISSING)]
    others = [_draft("Tell me about {name}.", person, "summary")]
    if not holds(words(" ".join(passages)), (word,)):
        others.insert(turn % 2, _draft(missing, person, "unanswerable"))
    drafts = [*_facts(person, passages), *islice(_topics(person, passages), 2), *others]
    # Every fifth person starts with another kind, so that a short draft of a large corpus has some.
    return iter(drafts[::-1] if turn % 5 == 4 else drafts)


def _about_namesake(person: Person, namesakes: int) -> Iterator[Question]:
    yield Question(question=f"Who is {person.name}?", kind="ambiguous", people=[person.name] * namesakes, tags=[TAG])


def _facts(person: Person, passages: Sequence[str]) -> Iterator[Question]:
    for template, pattern in _FACTS.items():
        found = [match for passage in passages for match in re.finditer(pattern, passage)]
        if found:
            answers = list(dict.fromkeys(match["answer"] for match in found))
            yield _draft(template, person, "fact", answers=answers, evidence=[found[0][0]])


def _topics(person: Person, passages: Sequence[str]) -> Iterator[Question]:
    """Retrieval questions, each about the longest phrase of one passage."""
    for passage in passages:
        if topic := max(_TOPIC.findall(passage), key=len, default=""):
            yield _draft(f"What does the bio of {{name}} say about {topic}?", person, None, evidence=[topic])


def _draft(
    template: str, person: Person, kind: QuestionKind | None, answers: Sequence[str] = (), evidence: Sequence[str] = ()
) -> Question:
    return Question(
        question=template.format(name=person.name),
        kind=kind,
        people=[person.name],
        answers=list(answers),
        evidence=list(evidence),
        tags=[TAG],
    )
