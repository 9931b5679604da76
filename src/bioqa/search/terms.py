"""The things that a question asks about, each with the ways in which a bio may put it."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bioqa.lang.english import FUNCTION_WORDS
from bioqa.lang.lexicon import ABBREVIATIONS, CONCEPTS, FRAME_TERMS, Concept, Phrase
from bioqa.lang.terms import stem, terms, words
from bioqa.names.words import Word, split_words
from bioqa.store import Snapshot

# These may stand inside a proper name: "University of the Arctic".
_INSIDE_A_NAME = frozenset({"of", "the", "for", "and", "de", "van", "von", "der"})
_MOST_TERMS, _MOST_SCANNED = 24, 100
_TRADES = ("icist", "ician", "ist", "ian")

_EQUIVALENTS: dict[Phrase, tuple[Phrase, ...]] = {}
for _short, _long in ABBREVIATIONS.items():
    _both = (tuple(terms(_short)), tuple(terms(_long)))
    _EQUIVALENTS |= dict.fromkeys(_both, _both)
_EQUIVALENTS[("math",)] = _EQUIVALENTS[("mathemat",)] = (("math",), ("mathemat",))
_CONCEPTS = {phrase: concept for concept in CONCEPTS for phrase in concept.asked_as}
_LONGEST_PHRASE = max(map(len, [*_EQUIVALENTS, *_CONCEPTS]))


@dataclass(frozen=True)
class SearchTerm:
    """One thing asked about: a word, a concept, or a proper name."""

    text: str
    forms: tuple[Phrase, ...]
    weight: float
    """How rare it is in the bios, and so how much finding it means."""
    known: bool
    """Whether any bio holds it."""
    proper: bool = False
    concept: Concept | None = None

    def count(self, passage_terms: str) -> int:
        padded = f" {passage_terms} "
        return sum(padded.count(f" {' '.join(form)} ") for form in self.forms)


def coverage(sought: Sequence[SearchTerm], passage_terms: Iterable[str]) -> float:
    """The share of the terms' weight that these passages hold between them."""
    joined = " | ".join(passage_terms)
    total = sum(term.weight for term in sought)
    return sum(term.weight for term in sought if term.count(joined)) / total if total else 0.0


def proper_names(text: str) -> list[str]:
    """Runs of capitalised words, and words that are spelled like the name of a product."""
    found: list[str] = []
    run: list[Word] = []
    for word in [*split_words(text), None]:
        glued = word is not None and bool(run) and word.gap in ("-", ".", "/", "&")
        joined = word is not None and bool(run) and not word.gap.strip(" .") and not (run[-1].possessive or word.opens)
        if word is not None and (glued or (joined and (_is_proper(word) or word.token in _INSIDE_A_NAME))):
            run.append(word)
            continue
        while run and not _is_proper(run[-1]) and not run[-1].gap.strip():
            run.pop()
        found += [text[run[0].start : run[-1].end] + _sign(text, run[-1].end)] if run else []
        run = [word] if word is not None and _is_proper(word) else []
    return found


def _sign(text: str, end: int) -> str:
    return next((sign for sign in ("++", "#") if text.startswith(sign, end)), "")


def _is_proper(word: Word) -> bool:
    if word.token in FUNCTION_WORDS and not (word.text.isupper() and len(word.text) > 1 and word.capital):
        return False
    return (word.capital and not word.opens) or (word.text[1:] != word.text[1:].lower() and word.capital)


def analyse(text: str, index: Snapshot) -> list[SearchTerm]:
    """The search terms of a text, in order. Framing words are left out, unless there is nothing else."""
    names = {tuple(terms(part)): part for name in proper_names(text) for part in _parts(name, index)}
    typed = words(text)
    stems = [stem(word) for word in typed]
    sought: list[SearchTerm] = []
    frames: list[SearchTerm] = []
    position = 0
    while position < len(stems) and len(sought) < _MOST_TERMS:
        longest = min(len(stems) - position, max([_LONGEST_PHRASE, *map(len, names)]))
        starts = (tuple(stems[position : position + size]) for size in range(longest, 0, -1))
        phrase = next((p for p in starts if p in names or p in _CONCEPTS or p in _EQUIVALENTS), (stems[position],))
        said = " ".join(typed[position : position + len(phrase)])
        position += len(phrase)
        if concept := _CONCEPTS.get(phrase):
            sought.append(_search_term(said, concept.stated_as, index, concept=concept))
        elif phrase in names or phrase in _EQUIVALENTS:
            said = names.get(phrase, said)
            forms = _EQUIVALENTS.get(phrase) or (phrase, *_spelled_out(said, index))
            sought.append(_search_term(said, forms, index, proper=phrase in names and phrase not in _EQUIVALENTS))
        elif said not in FUNCTION_WORDS:
            (frames if phrase[0] in FRAME_TERMS else sought).append(
                _search_term(said, (phrase, *_roots(phrase[0], index)), index)
            )
    return list({term.forms: term for term in sought or frames}.values())


def _parts(name: str, index: Snapshot) -> list[str]:
    """A run of capitals may be several names ("Bergen and Oslo", "the Oslo PhD"): split it where no bio has it."""
    if index.containing([terms(name)], limit=1):
        return [name]
    parts = re.split(r"\s+(?:and|for)\s+(?:the\s+)?|/", name)
    if len(parts) == 1:
        asked = [word for word in name.split() if tuple(terms(word)) in _CONCEPTS or word.isupper()]
        parts = re.split(rf"\s*\b({'|'.join(map(re.escape, asked))})(?!\w)\s*", name) if asked else parts
    return [part for part in parts if terms(part)]


def _search_term(
    text: str, forms: Sequence[Phrase], index: Snapshot, *, proper: bool = False, concept: Concept | None = None
) -> SearchTerm:
    holding = sum(
        min(map(index.count_containing, form), default=0) for form in (concept.asked_as if concept else forms)
    )
    known = bool(index.containing(forms, limit=1))
    weight = math.log(1 + index.status.passages / (1 + holding))
    return SearchTerm(text, tuple(forms), weight, known, proper, concept)


def _roots(term: str, index: Snapshot) -> list[Phrase]:
    """The field behind a trade, which stemming keeps apart: "geologist" finds "geology"."""
    root = next((term.removesuffix(ending) for ending in _TRADES if term.endswith(ending)), term)
    related = (root, f"{root}i", f"{root}ic") if root != term and len(root) >= 5 else ()
    return [(other,) for other in related if index.count_containing(other)]


def _spelled_out(name: str, index: Snapshot) -> list[Phrase]:
    """An abbreviation's full forms: the words before it in brackets, or else capitalised words with its initials."""
    letters = name.removesuffix("s").lower()
    if not (name.removesuffix("s").isupper() and letters.isalpha() and 3 <= len(letters) <= 6):
        return []
    between = r"[\s-]+(?:(?:of|for|and|the|at)\s+)*"
    initials = between.join(rf"{letter.upper()}[a-z]+" for letter in letters)

    def found(pattern: str, ids: list[int]) -> set[Phrase]:
        return {tuple(terms(m[1])) for passage in index.passages(ids) if (m := re.search(pattern, passage.text))}

    using = index.containing([terms(name), [letters]], limit=_MOST_SCANNED)
    full = found(rf"(?i)\b({initials})\s*\({letters}s?\)", using)
    # Three capitals match by chance too often to overrule a bio that uses the abbreviation itself.
    if not full and (len(letters) > 3 or not using):
        for spelling in (letters, f"{letters[0]}o{letters[1:]}"):  # The second is "University of ...".
            full |= found(rf"\b({initials})", index.with_initials(spelling, _MOST_SCANNED))
    return [(letters,), *sorted(full)]
