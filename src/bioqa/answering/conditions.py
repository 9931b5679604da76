"""What a list asks of people: its conditions, and whether a passage meets one in so many words."""

import re
from dataclasses import dataclass

from bioqa.answering import cues
from bioqa.answering.lexicon import ABBREVIATIONS, FRAME_TERMS
from bioqa.answering.query import Unit, analyse
from bioqa.answering.relations import Relation, asked_relation
from bioqa.lang.english import FUNCTION_WORDS
from bioqa.lang.terms import stem, terms, words
from bioqa.store import Snapshot, StoredPassage

_VERB = r"(?:is|was|has|had|does|did|can|\w+ed|works|uses|knows|speaks|plays|studies|teaches|went|got|holds|likes)\b"
_SECOND_CONDITION = re.compile(
    rf",? (?:and also|and who|who also|(?<=\w )who(?= {_VERB}| became)|but also|and(?= {_VERB})"
    rf"|but(?= (?:\w+ )?not ))(?: also)? "
)
_BOTH = re.compile(r"(.*?) both (.+?) and (.+)")
_EITHER = re.compile(
    r"(.*\b(?:on|in|at|about|from|knows|uses|speaks|plays|studies)) (?:either )?(\S+(?: \S+)?) or (\S+(?: \S+)?)"
)
_OR_ANOTHER_VERB = re.compile(rf"(\w+s an? .+?) or (\w+s|{_VERB}.*)")
_NEGATED = re.compile(r"^(?:(is|was|has|does|did) )?(?:not|never) (.+)")
_ABOUT = re.compile(
    r"^(?:(?:has|is|was|does|did) )?(?:an? |been |done )?(?:work\w*|research\w*|expert|interested|into"
    r"|speciali[sz]\w+|focus\w*"
    r"|studies|knows|uses|background|expertise|published|written)\b(?: (?:on|in|about|something|related to))* "
)


# A clause with one of these before the match does not say that it happened.
_DID_NOT_HAPPEN = re.compile(
    r"\b(?:not|never|unsuccessful\w*|declined|candidate for|nominated|honorary|hopes? to)\b", re.I
)
_NO_LONGER = re.compile(r"\b(?:former|alumn\w+|was an?)\b", re.I)
# A clause that ties somebody else to the place or thing.
_SOMEBODY_ELSE = re.compile(
    r"\b(?:collaborat\w+|(?:son|daughter|father|mother|wife|husband|brother|sister) of)\b", re.I
)
# With capitals, since "law school" means any.
_SCHOOL = re.compile(r"(?:the )?((?:[A-Z][\w.'-]* )+(?i:college|university|school|academy|institute))")
_PLACE = re.compile(r"\b(?:born|raised|grew up|live[sd]?|based|died) (?:in|at|near) ([A-Z]\S*(?: [A-Z]\S*)*)")
# Only in running text: a line of a CV may set a subject straight before the school's name.
_START_OF_A_NAME = r"(?:\b(?:at|from|attended|and|the)|,) (?:(?!The )[A-Z][a-z]+ ){1,2}"


@dataclass(frozen=True)
class Condition:
    predicate: str
    topic: str
    """The predicate without its framing words: what is searched for."""
    units: list[Unit]
    relation: Relation | None
    negated: bool

    @property
    def phrase(self) -> str:
        """The terms from the first unit to the last, which a passage may hold just so."""
        typed = words(self.topic)
        content = [i for i, word in enumerate(typed) if word not in FUNCTION_WORDS and stem(word) not in FRAME_TERMS]
        return " ".join(stem(word) for word in typed[content[0] : content[-1] + 1]) if content else ""

    @property
    def rarity(self) -> float:
        """The rarest condition is searched for among everyone, and the others only among those who meet it."""
        return max((unit.weight for unit in self.units), default=0.0)

    @property
    def claim(self) -> str:
        """The predicate with its abbreviations spelled out, for the entailer."""
        return re.sub(r"\b[A-Z]{2,4}\b", lambda short: _with_full_form(short[0]), self.predicate)

    @property
    def is_literal(self) -> bool:
        """Whether it turns on a proper name, so that only those who have the name can meet it."""
        return any(unit.proper for unit in self.units)

    def clause_in(self, passage: StoredPassage) -> str | None:
        """The clause of a passage that holds the whole topic word for word."""
        forms = [" ".join(form) for form in self.units[0].forms] if len(self.units) == 1 else [self.phrase]
        if not any(f" {form} " in f" {passage.terms} " for form in forms):
            return None
        clauses = [c for c in cues.sentences(passage.text) if any(f" {f} " in f" {' '.join(terms(c))} " for f in forms)]
        heading = passage.section.rpartition(" > ")[2]
        return max((f"{heading}: {clause}" for clause in clauses), key=self.is_stated_by, default=heading)

    def is_stated_by(self, clause: str) -> bool:
        """Whether a clause that holds the topic ties its owner to it in the way asked."""
        if _DID_NOT_HAPPEN.search(clause) or _SOMEBODY_ELSE.search(clause) or _names_another(self.topic, clause):
            return False
        if (place := _PLACE.search(self.topic)) and not _spells(place[1], clause):
            return False
        if self.predicate.startswith("is a") and _NO_LONGER.search(clause) and not _NO_LONGER.search(self.predicate):
            return False
        return self.relation is None or bool(self.relation.stated.search(clause))


def _names_another(topic: str, clause: str) -> bool:
    """Whether the clause has a school's name only as the end of another's, as "North Elm College" has "Elm College"."""
    if not (school := _SCHOOL.fullmatch(topic)):
        return False
    name = f"(?i:{re.escape(school[1])})"
    rest, longer = re.subn(_START_OF_A_NAME + name, "", clause)
    return longer > 0 and not re.search(name, rest)


def _spells(place: str, clause: str) -> bool:
    """Unstemmed, since "Wells" and "Well" are two places. "St Mary's" and "St Marys" are one."""
    held = {*words(clause), *words(re.sub("['’]", "", clause))}
    return any(held.issuperset(words(form)) for form in (place, re.sub("['’]", "", place)))


def _with_full_form(short: str) -> str:
    return f"{ABBREVIATIONS[short.lower()]} ({short})" if short.lower() in ABBREVIATIONS else short


def alternatives(wanted: str) -> list[str]:
    """ "works in banking or law" as "works in banking" and "works in law"."""
    if found := _OR_ANOTHER_VERB.fullmatch(wanted):
        return [found[1], found[2]]
    found = _EITHER.fullmatch(wanted)
    return [f"{found[1]} {found[2]}", f"{found[1]} {found[3]}"] if found else [wanted]


def parse_conditions(wanted: str, index: Snapshot) -> list[Condition]:
    """Each must hold, in any of a person's passages."""
    both = _BOTH.fullmatch(wanted)
    parts = [f"{both[1]} {both[2]}", f"{both[1]} {both[3]}"] if both else _SECOND_CONDITION.split(wanted)[:4]
    conditions = []
    for position, part in enumerate(parts):
        negated = _NEGATED.match(part) if position else None
        predicate = f"{negated[1] or 'is'} {negated[2]}" if negated else part
        relation = asked_relation(predicate)
        topic = relation.asked.sub("", predicate).strip() if relation else _ABOUT.sub("", predicate)
        units = analyse(f"the {topic}", index)
        conditions.append(Condition(predicate, topic or predicate, units, relation, bool(negated)))
    return conditions
