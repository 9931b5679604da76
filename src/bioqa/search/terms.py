"""The things that a question asks about, each with the ways in which a bio may put it."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bioqa.lang.english import FUNCTION_WORDS
from bioqa.lang.lexicon import ABBREVIATIONS, CONCEPTS, FRAME_TERMS, Concept, Phrase
from bioqa.lang.terms import stem, terms, words
from bioqa.names.words import Word, split_words
from bioqa.search.abbreviations import spelled_out
from bioqa.store import Snapshot

# These may stand inside a proper name: "University of the Arctic".
_INSIDE_A_NAME = frozenset({"of", "the", "for", "and", "de", "van", "von", "der"})
_MOST_TERMS = 24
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
    weight: float = 0.0
    """How rare it is in the bios, and so how much finding it means."""
    known: bool = False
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
    runs = proper_names(text)
    whole = index.stated(map(terms, runs))
    parts = [part for name in runs for part in ([name] if tuple(terms(name)) in whole else _parts(name))]
    sought = _as_typed(text, {tuple(terms(part)): part for part in parts})
    return list({term.forms: term for term in _weighed(_widened(sought, index), index)}.values())


def _parts(name: str) -> list[str]:
    """A run of capitals that no bio has may be several names: "Bergen and Oslo", "the Oslo PhD"."""
    parts = re.split(r"\s+(?:and|for)\s+(?:the\s+)?|/", name)
    if len(parts) == 1:
        asked = [word for word in name.split() if tuple(terms(word)) in _CONCEPTS or word.isupper()]
        parts = re.split(rf"\s*\b({'|'.join(map(re.escape, asked))})(?!\w)\s*", name) if asked else parts
    return [part for part in parts if terms(part)]


def _as_typed(text: str, names: Mapping[Phrase, str]) -> list[SearchTerm]:
    """The terms before the bios are consulted."""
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
            sought.append(SearchTerm(said, tuple(concept.stated_as), concept=concept))
        elif phrase in _EQUIVALENTS:
            sought.append(SearchTerm(names.get(phrase, said), _EQUIVALENTS[phrase]))
        elif phrase in names:
            sought.append(SearchTerm(names[phrase], (phrase,), proper=True))
        elif said not in FUNCTION_WORDS:
            (frames if phrase[0] in FRAME_TERMS else sought).append(SearchTerm(said, (phrase,)))
    return sought or frames


def _widened(sought: Sequence[SearchTerm], index: Snapshot) -> list[SearchTerm]:
    """With the other forms that the bios have: an abbreviation in full, and the field behind a trade."""
    in_full = spelled_out([term.text for term in sought if term.proper], index)
    counts = index.frequencies([root for term in sought for root in _roots(term)])

    def others(term: SearchTerm) -> Sequence[Phrase]:
        return in_full.get(term.text, ()) if term.proper else [(root,) for root in _roots(term) if counts[root]]

    return [replace(term, forms=(*term.forms, *others(term))) for term in sought]


def _roots(term: SearchTerm) -> tuple[str, ...]:
    """Stemming keeps a trade apart from its field. With these, "geologist" finds "geology"."""
    if term.proper or term.concept or term.forms[0] in _EQUIVALENTS:
        return ()
    (word,) = term.forms[0]
    root = next((word.removesuffix(ending) for ending in _TRADES if word.endswith(ending)), word)
    return (root, f"{root}i", f"{root}ic") if root != word and len(root) >= 5 else ()


def _weighed(sought: Sequence[SearchTerm], index: Snapshot) -> list[SearchTerm]:
    counted = [term.concept.asked_as if term.concept else term.forms for term in sought]
    counts = index.frequencies([word for forms in counted for form in forms for word in form])
    holding = [sum(min((counts[word] for word in form), default=0) for form in forms) for forms in counted]
    stated = index.stated(form for term in sought for form in term.forms)
    return [
        replace(term, weight=math.log(1 + index.status.passages / (1 + count)), known=not stated.isdisjoint(term.forms))
        for term, count in zip(sought, holding, strict=True)
    ]
