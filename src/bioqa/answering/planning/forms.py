"""The shapes that questions take, and the kind of answer that each shape wants."""

import re

from bioqa.lang.english import AUXILIARIES, PREPOSITIONS, QUESTION_WORDS, SINGULAR_AUXILIARIES
from bioqa.lang.terms import words

PERSON = "{person}"
"""Stands for the subject in a question's template."""

AUX = "|".join(sorted(AUXILIARIES))
_P = re.escape(PERSON)


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.IGNORECASE)


HELP = any_of(
    r"^(?:hi|hello|hey|help|thanks|thank you|good (?:morning|afternoon|evening)|bye|ok|okay)(?: there)?\W*$",
    r"^what (?:can|could|should) (?:i|you) (?:ask|do)(?: you)?(?: here| about)?\W*$",
    r"^(?:who|what) are you\W*$",
    r"^how (?:does this work|do i use this)\W*$",
    r"^\W*$",
)
SUMMARY = any_of(
    rf"^(?:(?:and|what about|how about) )?{_P}\W*$",
    rf"^(?:who is|who was|describe|introduce|about) {_P}\W*$",
    rf"^(?:tell me|what do you know|what can you tell me)[\w ]* about {_P}\W*$",
    r"\b(?:summari[sz]e|summary|overview|intro|introduction|rundown)\b(?! (?:to|course))",
    rf"\b(?:bio|biography|profile|background|info|information|blurb) (?:of|for|on|about) {_P}(?!')",
    rf"^what should (?:i|we) know about {_P}(?!')",
    rf"^(?:what is |tell me about )?{_P}(?:'s)? (?:bio|biography|profile|background|career|story)\W*$",
    rf"\bof {_P}'s (?:bio|biography|profile|career|story)\W*$",
    r"^(?:tell me )?more\W*$",
)
_OF_THE_CORPUS = r"(?: here| in (?:the|this|our|your) (?:directory|corpus|index|bios)| in total)?\W*$"
EVERYONE = any_of(
    rf"^how many (?:people|bios|members)(?: are (?:there|here|listed)| do (?:we|you) have| are)?{_OF_THE_CORPUS}",
    rf"^who is (?:here|there|listed){_OF_THE_CORPUS}",
    rf"^(?:list|show(?: me)?) (?:every ?one|everybody|(?:all the|all|the) (?:people|members)){_OF_THE_CORPUS}",
)
COMPARISON = any_of(r"\b(?:compare|comparison|differ\w*|versus|vs|both|in common|share[ds]?|each|same|similar\w*)\b")
TOGETHER = any_of(r"\b(?:together|(?:with )?each other|(?:with )?one another)\b")
YES_OR_NO = any_of(rf"^(?:and |but )?(?:{AUX})(?:n['’]t)?\b")
WHO = any_of(r"^(?:and |but |with |by |to )?(?:who|whom|whose)\b")
ELLIPSIS = any_of(
    r"^(?:and |but )?(?:what|how) about ",
    r"^(?:and )?(?:the )?same(?: question| thing)?(?: for| about|,) ",
    r"^and (?:for )?",
)
COUNT = any_of(r"^how many\b")

_FILLER = any_of(
    r"^(?:(?:hi|hello|hey|thanks|thank you|ok|okay|great|cool|nice|so|well|please|sorry|also|oh|hmm)\b[\s,.!]+)+(?=\S)",
    r"^(?:(?:can|could|would) you (?:please )?(?:tell|show|remind) me|do you know|i(?:'d| would) like to know"
    r"|i wonder|i want to know|tell me) (?=(?:who|what|which|when|where|why|how)\b)",
    r"^(?:can|could|would) you (?:please )?(?=tell|list|give|show|summar|compare|find|name|describe|introduce)",
    r",? (?:please|thanks|thank you)(?=[.?!]*$)",
)
_CONTRACTIONS = re.compile(r"\b(who|what|where|when|how)'?s\b", re.IGNORECASE)
_PLURAL_BEFORE_SUBJECT = any_of(rf"\b(?:{'|'.join(SINGULAR_AUXILIARIES)})(?= {_P}(?!'))")
_BREAKS = re.compile(
    r"(?:(?<=[a-z]{3}[.!?])|(?<=[A-Z]{2}[.!?]))\s+(?=\w)"
    r"|\s+[-–—]\s+(?=who\b)"
    r"|[,:]\s+(?=wh|how |can |could |does |did |is )"
)
_OPENS_A_QUESTION = any_of(rf"^(?:{AUX}|wh(?:o|om|ose|at|ich|ere|en|y)|how|any\w*|tell|give|list)\b")


def tidy(question: str) -> str:
    """One line, without greetings and politeness, and with contractions spelled out."""
    text = " ".join(question.replace("’", "'").replace(PERSON, "person").split())
    for _ in range(2):
        text = _FILLER.sub("", text)
    return _CONTRACTIONS.sub(r"\1 is", text)


def in_the_singular(template: str) -> str:
    """Gives "Where does {person} work?" for "Where do {person} work?"."""
    return _PLURAL_BEFORE_SUBJECT.sub(lambda verb: SINGULAR_AUXILIARIES[verb[0].casefold()], template)


def split_preamble(text: str) -> tuple[str, str]:
    """What leads up to a question, and the question."""
    *before, last = _BREAKS.split(text)
    if before and not _OPENS_A_QUESTION.match(text) and _OPENS_A_QUESTION.match(tidy(last)):
        return " ".join(before), tidy(last)
    return "", text


def is_a_question(text: str) -> bool:
    """Rather than a fragment or a few keywords."""
    first = next((word for word in words(text) if word not in ("and", "but") and word not in PREPOSITIONS), "")
    return first in QUESTION_WORDS | AUXILIARIES | {"tell", "list", "compare"}
