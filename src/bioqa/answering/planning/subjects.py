"""Who or what a question's names are: people with a bio, people who are only mentioned, or things."""

import re
from collections.abc import Sequence

from bioqa.answering.lexicon import FRAME_TERMS
from bioqa.answering.planning.plan import Plan
from bioqa.answering.query import analyse, proper_names
from bioqa.lang.english import FUNCTION_WORDS, word_set
from bioqa.lang.terms import stem, terms, words
from bioqa.models.toolkit import Toolkit
from bioqa.names.link import Linker, Mention
from bioqa.names.normalise import HONORIFICS, name_tokens
from bioqa.names.spellings import is_given_name
from bioqa.schema import Person
from bioqa.store import Snapshot

# A name that holds one of these is a place, a body or a prize, whoever it is named after.
_THINGS = word_set(
    "lab laboratory group team university college school institute center centre company prize award foundation "
    "fellowship hall street park project program programme society church war act medal trust fund hospital"
)
_WHO_IS = re.compile(r"^(?:who (?:is|was)|tell me about) (?:(?:dr|prof|professor)\.? )?([^\W\d_][\w.' -]+?)\W*$", re.I)
_BEFORE_A_SUBJECT = re.compile(
    r"(?:^|\b(?:did|does|is|was|has|had|can|will|about) )(?:(?:dr|prof|professor)\.? )?$", re.I
)
# Beside a name, these make a few keywords a question about that thing, and not a search for people.
_ASKS_A_DETAIL = word_set("score speedup result size year date venue conference price cost accuracy deadline number")
_MOST_NEAR = 5


class Subjects:
    def __init__(self, index: Snapshot, models: Toolkit) -> None:
        self._index, self._models = index, models
        self._linker = Linker(index, self._is_common_word, self._stands_in_bios)

    def _is_common_word(self, word: str) -> bool:
        return word in FUNCTION_WORDS or stem(word) in FRAME_TERMS or self._models.reader.is_common_word(word)

    def _stands_in_bios(self, text: str) -> bool:
        return bool(self._index.containing([terms(text)], limit=1))

    def mentions(self, text: str) -> list[Mention]:
        return [m for m in self._linker.mentions(text) if m.people or _THINGS.isdisjoint(words(m.typed))]

    def _looks_like_a_person(self, name: str) -> bool:
        tokens = name_tokens(name)
        if not 2 <= len(tokens) <= 4 or not _THINGS.isdisjoint(tokens) or any(map(str.isdigit, name)):
            return False
        if any(
            word[1:] != word[1:].lower() and not word.startswith(("Mc", "Mac", "O'")) for word in re.split("[ -]", name)
        ):
            return False
        if not FUNCTION_WORDS.isdisjoint(token for token in tokens if len(token) > 1):
            return False
        common = [self._is_common_word(token) for token in tokens]
        return (not common[0] and (not common[-1] or name.istitle())) or (is_given_name(tokens[0]) and len(tokens) == 2)

    def who_is(self, text: str, mentions: Sequence[Mention]) -> bool:
        """Whether this is "Who is <name>?" rather than "Who is <description>?"."""
        found = _WHO_IS.match(text)
        if not found or "'s " in found[1]:
            return False
        whole = any(name_tokens(mention.typed) == name_tokens(found[1]) for mention in mentions)
        return whole or self._looks_like_a_person(found[1])

    def stranger_in(self, text: str, mentions: Sequence[Mention]) -> Plan | None:
        """The plan for a question whose subject is a person without a bio."""
        asked = _WHO_IS.match(text)
        names = [*proper_names(text), *([asked[1]] if asked else [])]
        others = [Mention(start := text.find(name), start + len(name), name, ()) for name in names]
        for mention in [*mentions, *others]:
            subject = _BEFORE_A_SUBJECT.search(text[: mention.start]) or text.startswith("'s", mention.end)
            if subject and not mention.people and self._is_somebody(mention):
                return self.stranger(text, mention)
        return None

    def _is_somebody(self, mention: Mention) -> bool:
        """Whether a name that is no owner's is a person's. For a lone word, the bios must use it as a surname."""
        if " " in mention.typed:
            return bool(mention.near) or self._looks_like_a_person(mention.typed)
        if not mention.typed.istitle() or self._is_common_word(mention.typed.lower()):
            return False
        surname = re.compile(rf"\b((?:[A-Z]\w*\.?\s+){{1,3}}){re.escape(mention.typed)}\b")
        passages = self._index.passages(self._index.containing([terms(mention.typed)], limit=20))
        before = {word for passage in passages for found in surname.findall(passage.text) for word in words(found)}
        return any(word in HONORIFICS or (is_given_name(word) and word not in FUNCTION_WORDS) for word in before)

    def stranger(self, text: str, mention: Mention) -> Plan:
        tokens = name_tokens(mention.typed)
        sharing = [person for token in reversed(tokens) for person in self._index.people_named([[token]], _MOST_NEAR)]
        near = tuple({person.id: person for person in sharing or mention.near}.values())[:_MOST_NEAR]
        return Plan("summary" if _WHO_IS.match(text) else "fact", text, stranger=mention.typed, near=near)

    def tells_of_a_namesake(self, person: Person, mention: Mention) -> bool:
        """Whether a person's bio uses this lone name, though never as the full name of anyone whom it fits."""
        bio = " | ".join(f" {passage.terms} " for passage in self._index.passages_of([person.id]))
        if not mention.exact:
            return True
        holds = [f" {' '.join(terms(name))} " in bio for name in (mention.typed, *(p.name for p in mention.people))]
        return holds[0] and not any(holds[1:])

    def is_a_topic(self, text: str) -> bool:
        """Whether a few words without a question in them are a search for people."""
        units = analyse(text, self._index)
        named = any(unit.proper for unit in analyse(f"the {text}", self._index))
        return bool(units) and not (named and not _ASKS_A_DETAIL.isdisjoint(words(text))) and len(words(text)) <= 8
