"""A short answer's words: whether they are of the type asked for, and what must be kept with them."""

import re
from typing import Literal

from bioqa.english import AUXILIARIES, FUNCTION_WORDS
from bioqa.terms import terms, words

AnswerType = Literal["date", "age", "duration", "number", "person", "place", "organisation", "name", "anything"]

MOST_WORDS = 25
_NUMBER = (
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|sixty"
    r"|hundreds?|thousands?|millions?|dozens?|half|halved|double\w*|twice|once|several|few|many|no|none|single)\b"
)
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b"
_PLACES = "university|company|city|country|school|college|town|hospital|startup|lab|institute|institution"
_ASKS: tuple[tuple[AnswerType, str], ...] = (
    ("age", r"\bhow old\b|\bwhat age\b"),
    ("duration", r"\bhow long\b"),
    ("date", r"^(?:and |since |until )?when\b|\b(?:what|which) (?:year|date|month|day)\b"),
    ("number", r"\bhow (?:many|much|large|big|fast|tall|high)\b|\bwhat percent|\b(?:h-index|salary|gpa)\b"),
    ("person", r"^(?:and |with |by )?whom?\b"),
    (
        "place",
        r"^(?:and |from )?where\b",
    ),
    ("name", r"\bcalled\W*$|\b(?:names?|title) of\b|'s name\b"),
    ("organisation", rf"\b(?:what|which) (?:\w+ )?(?:{_PLACES})\b"),
)
_FITS: dict[AnswerType, re.Pattern[str]] = {
    "age": re.compile(
        r"^\D*\b\d{1,3}\b(?![\d.,/-]\d)|\b(?:\w+teen|\w+ty|five|six|seven|eight|nine|ten|eleven|twelve)\b"
    ),
    "duration": re.compile(rf"{_NUMBER}|\b(?:years?|months?|weeks?|days?|decades?|summer|life)\b", re.I),
    "date": re.compile(
        rf"\d|{_MONTH}|\b(?:after|before|during|when|while|since|until|ago|last|next|spring|summer|fall|autumn|winter"
        r"|century|year|\w+days?|night|morning|age)\b",
        re.I,
    ),
    "number": re.compile(_NUMBER, re.I),
}
_QUALIFIER = re.compile(
    r"(?:\b(?:up to|over|more than|less than|fewer than|at least|at most|about|around|roughly|nearly|almost|under"
    r"|approximately|not|never|no longer|without|former(?:ly)?|incoming|visiting|expected(?: in)?) |[~≈<>$€£]|\d[\d.,]*\s?[–-]\s?"
    r"|\bfrom \d[\d.,]* to )$",
    re.I,
)
# What completes a span: the rest of a word, number or range; a unit; the rest of a proper name or of a list of names.
_CAPITALISED = r"[A-ZÀ-ÖØ-Þ][\w'’-]*"
_COMPLETION = re.compile(
    r"\w+|[-–/.,]\d[\w.,]*\w|[-–/]\w+|[%×+$]+"
    r"|(?<=\d) (?:to|-|–) \d[\w.,]*\w?(?<![.,])|(?<=\d) ?(?:[KMGT]i?B|ms|km|kg|percent|million|billion|years?|months?)\b"
    rf"|(?<=[a-zà-ÿ]) (?:(?:of|for|van|von|de|der|den) (?:the )?)?{_CAPITALISED}"
)
_MORE_NAMES = re.compile(
    rf"(?:, {_CAPITALISED}(?: {_CAPITALISED})*)*,? (?:and|&) (?:(?:Prof|Dr)\.? )*{_CAPITALISED}(?: {_CAPITALISED})*(?=[.,;)]|$| (?:at|in|on)\b)"
)
_CAVEAT = re.compile(r"[^.;]{0,80}?(?:[—–,(]| but| -) ?(?:but )?not (?:an? |the )?[^.;,)]+")
_ASKED_NOUN = re.compile(
    r"\b(?:what|which) (?:kind of |type of )?(\w+(?: \w+){0,2}?) (?:d(?:id|oes|o)|is|was|are|were|has|\w+ed)\b", re.I
)
_A_PERSON = re.compile(r"(?:under|with|by|Dr|Prof|Professor)\b")
_YEARS = re.compile(r"(?:19|20)\d\d(?:\W+(?:(?:19|20)\d\d|[Pp]resent))?")
_BODY = re.compile(r"\b(?:University|Institute|Department|School|College|Lab|Laboratory|Cent(?:er|re)|Group)\b")
_ASKS_FOR_A_HUMAN = re.compile(r"\b(?:advis|supervis|mentor|boss|teacher|host)|\bwith\W*$", re.I)
_NAME_SO_FAR = re.compile(rf"(?<=[a-z,] )(?:(?!Prof|Dr\b){_CAPITALISED} ){{1,2}}$")
_PAIRS = {"(": ")", "[": "]", "“": "”"}


def asked_type(question: str) -> AnswerType:
    return next((kind for kind, pattern in _ASKS if re.search(pattern, question, re.I)), "anything")


def fits(kind: AnswerType, answer: str, question: str) -> bool:
    """Whether the words could be of that type at all."""
    if kind in ("number", "name", "place", "organisation") and _YEARS.fullmatch(answer):
        return False
    if kind in ("place", "organisation") and _A_PERSON.match(answer):
        return False
    if kind in _FITS:
        return bool(_FITS[kind].search(answer))
    if kind == "person" and _BODY.search(answer) and len(answer.split()) > 1 and _ASKS_FOR_A_HUMAN.search(question):
        return False
    if kind in ("name", "organisation") and not looks_named(answer) and answer.isascii():
        return False
    return kind == "anything" or any(word.isalpha() and word not in FUNCTION_WORDS for word in words(answer))


def asked_noun(question: str) -> str:
    """What kind of thing the answer must be: "hardware" in "What hardware does it need?"."""
    found = _ASKED_NOUN.search(question)
    return found[1] if found and not set(found[1].lower().split()) & AUXILIARIES else ""


def looks_named(answer: str) -> bool:
    return any(word[0].isupper() or not word.isascii() for word in re.findall(r"[^\W\d]\w*", answer))


def repeats(answer: str, question: str) -> float:
    """The share of an answer's content that the question already holds."""
    asked = set(terms(question))
    content = [term for word, term in zip(words(answer), terms(answer), strict=True) if word not in FUNCTION_WORDS]
    return sum(term in asked for term in content) / len(content) if content else 1.0


def widen(text: str, start: int, end: int) -> tuple[int, int]:
    """Grow a span to whole words and names, with the qualifier, range, unit or caveat that changes its meaning."""
    while start < end and text[start] in " \n\t,;:.-–—":
        start += 1
    while start < end and text[end - 1] in " \n\t,;:":
        end -= 1
    while start and text[start - 1].isalnum() and text[start - 1].isascii():
        start -= 1
    if text[start : start + 1].isupper() and (earlier := _NAME_SO_FAR.search(text, max(0, start - 60), start)):
        start = earlier.start()
    while qualifier := _QUALIFIER.search(text, max(0, start - 30), start):
        if qualifier[0].strip().lower() in ("over", "about", "around", "under") and not re.match(_NUMBER, text[start:]):
            break
        start = qualifier.start()

    def room(longer: re.Match[str] | None) -> bool:
        return longer is not None and len(text[start : longer.end()].split()) <= MOST_WORDS

    while text[end - 1 : end].isascii() or text[end - 1] < "\u3040":
        longer = _COMPLETION.match(text, end)
        starts_a_name = longer is not None and longer[0].startswith(" ") and not longer[0][1].isdigit()
        if longer is None or not room(longer) or (starts_a_name and text[start:end].split()[-1].islower()):
            break
        end = longer.end()
    if text[start:end].split()[-1:] != [] and text[start:end].split()[-1][0].isupper():
        end = more.end() if (more := _MORE_NAMES.match(text, end)) and room(more) else end
    if re.search(r"\d", text[start:end]) and (caveat := _CAVEAT.match(text, end)) and room(caveat):
        end = caveat.end()
    for opening, closing in _PAIRS.items():
        if (
            text[start:end].count(opening) > text[start:end].count(closing)
            and 0 <= (at := text.find(closing, end)) < end + 40
        ):
            end = at + 1
    return start, end
