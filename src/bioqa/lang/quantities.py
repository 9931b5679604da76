"""Words for numbers and for times."""

from bioqa.lang.english import CARDINALS, word_set

_NUMBERS = frozenset(CARDINALS) | word_set(
    "thirty forty fifty sixty seventy eighty ninety hundred hundreds thousand thousands million millions dozen dozens "
    "half halved double doubled twice once several few many no none single"
)
_MONTHS = "january february march april may june july august september october november december".split()
DURATION_WORDS = word_set("year month week day decade summer life")
TIMES_OF_DAY = word_set("clock noon midnight morning evening night")
DATE_WORDS = word_set(
    "after before during when while since until ago last next spring summer fall autumn winter century night morning "
    "age later old"
)


def is_number(word: str) -> bool:
    return word in _NUMBERS or any(map(str.isdigit, word))


def is_month(word: str) -> bool:
    return len(word) >= 3 and any(month.startswith(word) for month in _MONTHS)
