"""What a sentence may not take liberties with: numbers, names and addresses. An entailer lets near misses through."""

import re

from bioqa.lang.english import FUNCTION_WORDS, word_set
from bioqa.lang.terms import terms, words

_NUMERAL = re.compile(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)*")
_CARDINALS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_CARDINALS += "thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split()
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
_TENS = "thirty forty fifty sixty seventy eighty ninety".split()
_NUMBER_WORDS = (
    {word: str(value) for value, word in enumerate(_CARDINALS)}
    | {word: str(value) for value, word in enumerate(_ORDINALS, 1)}
    | {word: str(10 * value) for value, word in enumerate(_TENS, 3)}
    | {"twice": "2"}
    | {
        form: word
        for word in word_set("half dozen decade hundred thousand million billion trillion percent")
        for form in (word, f"{word}s")
    }
)
# Here "one" counts nothing.
_ONE_OF = re.compile(r"\bone of\b", re.IGNORECASE)
_ADDRESS = re.compile(r"\S*(?:://|www\.|@)\S+|[\w-]+\.[a-z]{2,}\b\S*")
_WORD = re.compile(r"[^\W\d_][\w+#]*(?:\.\w+)*")
# Words that are capitalised only because they open a sentence.
_OPENERS = FUNCTION_WORDS | word_set(
    "yes according additionally afterwards although based born currently earlier finally formerly furthermore however "
    "later meanwhile moreover now originally outside previously prior recently subsequently today while"
)


def numbers(text: str) -> set[str]:
    """In one spelling: "1,200" is "1200", and "three" and "third" are "3"."""
    spelt = words(_ONE_OF.sub("", text).replace("%", " percent ").replace("per cent", "percent"))
    numerals = {numeral.replace(",", "") for numeral in _NUMERAL.findall(text)}
    return numerals | {_NUMBER_WORDS[word] for word in spelt if word in _NUMBER_WORDS}


def unfounded(sentence: str, evidence: str) -> set[str]:
    """The sentence's numbers, addresses and capitalised words that the evidence lacks."""
    known = set(terms(evidence))
    addresses = {found.strip(".,;:!?()\"“”'") for found in _ADDRESS.findall(sentence)}
    names = {word for word in _WORD.findall(sentence) if not word.islower()}
    if (first := _WORD.search(sentence)) and first[0].lower() in _OPENERS:
        names.discard(first[0])
    return (
        (numbers(sentence) - numbers(evidence))
        | {address for address in addresses if address not in evidence}
        | {name for name in names if not known.issuperset(terms(name))}
    )
