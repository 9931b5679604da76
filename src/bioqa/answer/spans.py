"""A short answer's words: whether they are of the type asked for, and what must be kept with them."""

import re

from bioqa.domain.query import AnswerType, Query
from bioqa.lang.english import FUNCTION_WORDS, word_set
from bioqa.lang.terms import terms, words

MOST_WORDS = 25
_NUMBER = (
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|sixty"
    r"|hundreds?|thousands?|millions?|dozens?|half|halved|double\w*|twice|once|several|few|many|no|none|single)\b"
)
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b"
_MUST_HOLD: dict[AnswerType, str] = {
    "age": r"^\D*\b\d{1,3}\b(?![\d.,/-]\d)|\b(?:\w+teen|\w+ty|five|six|seven|eight|nine|ten|eleven|twelve)\b",
    "duration": rf"{_NUMBER}|\b(?:years?|months?|weeks?|days?|decades?|summer|life)\b",
    "date": rf"\b\d{{3,4}}s?\b|\d[/.]\d|\d(?:st|nd|rd|th)? (?:of )?{_MONTH}|{_MONTH}\.?(?: \d|$)"
    r"|\b(?:after|before|during|when|while|since|until|ago|last|next|spring|summer|fall|autumn|winter|century"
    r"|\w+days?|night|morning|age|later|old)\b",
    "clock": r"\d[:.]\d\d|\d ?[ap]\.?m\b|\b(?:o'clock|noon|midnight|morning|evening|night)\b",
    "number": _NUMBER,
}
# Any name in a bio can pass for a party, so the words must show that it is one.
_A_PARTY = re.compile(
    r"\b(?:Part[yi]\w*|party|Democra\w+|Republican|Labou?r|Conservative|Liberal|Libertarian|Green|Progressive|Whig"
    r"|Tory|Independent|National\w*|Alliance|[A-Z]\w+ist|[A-Z][a-z]?[A-Z]{1,3})s?\b"
)
_LEADS_TO_A_PARTY = re.compile(r"\b(?:party\W+(?:is |was )?|(?:elected|stood|ran) as an? )$", re.I)
_LONGEST_PARTY = 6
_YEARS = re.compile(r"\W*(?:19|20)\d\d(?:[./][01]\d)?(?:\W+(?:(?:19|20)\d\d|[Pp]resent))?\W*")
_LEADS_TO_A_PERSON = word_set("under with by dr prof professor")
_BODIES = frozenset(terms("university institute department school college lab laboratory center centre group"))
_LOCATION = re.compile(r"[A-Z][a-z]+, [A-Z]\w+")

_CAPITALISED = r"[A-ZÀ-ÖØ-Þ][\w'’-]*"
_NAME = rf"{_CAPITALISED}(?: {_CAPITALISED})*"
_NAME_SO_FAR = re.compile(rf"(?<=[a-z,] )(?:(?!Prof|Dr\b){_CAPITALISED} ){{1,2}}$")
_MONTH_NAME = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_MONTH_SO_FAR = re.compile(rf"\b(?:\d\d? )?{_MONTH_NAME} $")
_QUALIFIER = re.compile(
    r"(?:\b(?:up to|more than|less than|fewer than|at least|at most|roughly|nearly|almost|approximately|not|never"
    r"|no longer|without|former(?:ly)?|incoming|visiting|expected(?: in)?) |[~≈<>$€£]|\d[\d.,]*\s?[–-]\s?"
    r"|\bfrom \d[\d.,]* to )$",
    re.I,
)
_QUALIFIER_OF_A_NUMBER = re.compile(r"\b(?:over|about|around|under) $", re.I)
_REST_OF_A_WORD = re.compile(r"[A-Za-zÀ-ÿ\d]+|[-–/.,]\d[\w.,]*\w|[-–/]\w+|[%×+$]+")
_REST_OF_A_NUMBER = re.compile(
    r"(?<=\d)(?: (?:to|-|–) \d(?:[\d.,]*\d)?| ?(?:[KMGT]i?B|ms|km|kg|percent|million|billion|years?|months?)\b"
    r"| (?:per|a) (?:hour|day|week|month|year)\b)"
)
_REST_OF_A_NAME = re.compile(
    rf"(?<=[a-zà-ÿ]) (?!{_MONTH_NAME} \d\d?\b)(?:(?:of|for|van|von|de|der|den) (?:the )?)?{_CAPITALISED}"
)
_MORE_NAMES = re.compile(rf"(?:, {_NAME})*,? (?:and|&) (?:(?:Prof|Dr)\.? )*{_NAME}(?=[.,;)]|$| (?:at|in|on)\b)")
_CAVEAT = re.compile(r"[^.;]{0,80}?(?:[—–,(]| but| -) ?(?:but )?not (?:an? |the )?[^.;,)]+")
_PAIRS = {"(": ")", "[": "]", "“": "”"}
_FARTHEST_CLOSING = 40


def fits(query: Query, answer: str, *, before: str = "") -> bool:
    """Whether the words could be of the type asked for at all. `before` is the text that leads up to them."""
    kind = query.answer_type
    if kind in ("number", "someone", "location", "body", "title") and _YEARS.fullmatch(answer):
        return False
    if kind == "number" and (before.endswith("#") or answer.startswith("#")):
        return False
    if query.wants_name and not looks_named(answer):
        return False
    if kind == "party":
        return _is_a_party(answer, before)
    if kind in _MUST_HOLD:
        return bool(re.search(_MUST_HOLD[kind], answer, re.I))
    if kind in ("location", "body") and not _LEADS_TO_A_PERSON.isdisjoint(words(answer)[:1]):
        return False
    if query.attribute == "adviser" and kind == "someone" and " " in answer and not _BODIES.isdisjoint(terms(answer)):
        return False
    return kind == "anything" or any(word.isalpha() and word not in FUNCTION_WORDS for word in words(answer))


def _is_a_party(answer: str, before: str) -> bool:
    marked = _A_PARTY.search(answer) or _LEADS_TO_A_PARTY.search(before)
    return bool(marked) and looks_named(answer) and len(answer.split()) <= _LONGEST_PARTY


def is_only_a_location(answer: str) -> bool:
    """Whether it is "City, Country"."""
    return bool(_LOCATION.fullmatch(answer)) and _BODIES.isdisjoint(terms(answer))


def looks_named(answer: str) -> bool:
    return any(word[0].isupper() or not word.isascii() for word in re.findall(r"[^\W\d]\w*", answer))


def repeats(answer: str, question: str) -> float:
    """The share of an answer's content that the question already holds."""
    asked = set(terms(question))
    content = [term for word, term in zip(words(answer), terms(answer), strict=True) if word not in FUNCTION_WORDS]
    return sum(term in asked for term in content) / len(content) if content else 1.0


def widen(text: str, start: int, end: int) -> tuple[int, int]:
    """Grow a span to whole words and names, with the qualifier, range, unit or caveat that changes its meaning."""
    while start < end and (text[start].isspace() or text[start] in ",;:.-–—"):
        start += 1
    while start < end and (text[end - 1].isspace() or text[end - 1] in ",;:"):
        end -= 1
    if start == end:
        return start, end
    start = _widen_back(text, start)
    return start, _widen_on(text, start, end)


def _widen_back(text: str, start: int) -> int:
    while start and text[start - 1].isalnum() and text[start - 1].isascii():
        start -= 1

    def before(pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.search(text, max(0, start - 60), start)

    if text[start].isupper() and (name := before(_NAME_SO_FAR)):
        start = name.start()
    if text[start].isdigit() and (month := before(_MONTH_SO_FAR)):
        start = month.start()
    while found := before(_QUALIFIER) or (re.match(_NUMBER, text[start:]) and before(_QUALIFIER_OF_A_NUMBER)):
        start = found.start()
    return start


def _widen_on(text: str, start: int, end: int) -> int:
    def after(pattern: re.Pattern[str]) -> int | None:
        found = pattern.match(text, end)
        return found.end() if found and len(text[start : found.end()].split()) <= MOST_WORDS else None

    def ends_in_a_name() -> bool:
        return not text[start:end].split()[-1].islower()

    while (
        further := after(_REST_OF_A_WORD) or after(_REST_OF_A_NUMBER) or (ends_in_a_name() and after(_REST_OF_A_NAME))
    ):
        end = further
    if text[start:end].split()[-1][0].isupper():
        end = after(_MORE_NAMES) or end
    if re.search(r"\d", text[start:end]):
        end = after(_CAVEAT) or end
    for opening, closing in _PAIRS.items():
        if text.count(opening, start, end) > text.count(closing, start, end):
            end = text.find(closing, end, end + _FARTHEST_CLOSING) + 1 or end
    return end
