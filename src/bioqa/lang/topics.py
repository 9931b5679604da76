"""How a bio says what its person works on."""

import re

from bioqa.lang.english import FUNCTION_WORDS, word_set

# What follows one of these, to the end of its sentence, is a list of topics.
INTRODUCTION = re.compile(
    r"\b(?:interests?|areas?|topics|skills|specialt(?:y|ies)|expertise|track)(?: of \w+)?"
    r"(?::| (?:\w+ly )?(?:are|is|includes?|spans?|encompass(?:es)?|covers?|lies?|relates?)\b:?)"
    r"|\b(?:interested|interests?|expert(?:ise)?|speciali[sz](?:e|es|ing|t)) in\b"
    r"|\b(?:focus(?:es|ed|ing)?|cent(?:re|er)s|works?|working|research) (?:\w+ly )?on\b"
    r"|\bpassion(?:ate about| for)\b",
    re.IGNORECASE,
)
# A heading over such a list.
HEADING = re.compile(
    r"(?:research |academic )?(?:interests|areas|topics)|(?:areas of )?expertise|skills", re.IGNORECASE
)
# These part one topic from the next.
JOINERS = word_set("and or especially particularly including specifically such as like in for with of to at on")
# Where a list of topics has given way to a clause.
CLAUSE_WORDS = FUNCTION_WORDS - JOINERS - word_set("a an the both also more")
# A phrase of only these names no subject.
VAGUE_WORDS = word_set(
    """application applications approach approaches area areas aspects challenges development field fields focus general
    impact interest interests intersection issues method methods new novel others people problem problems project
    projects question questions range related research solutions study studies systems team techniques things tools
    topic topics understanding use variety various ways well work world etc part particular addition order models
    way connection connections data power time years working using helping making building developing
    creating improving applying finding solving wide broad broadly currently mainly"""
)
# "To improve services" is a purpose.
VERBS = word_set("address affect build create develop help improve make promote solve support understand use")
# "Building bridges" is a deed, and "learning theory" a subject.
SUBJECTS_IN_ING = word_set(
    """learning engineering computing programming imaging modeling modelling planning processing reasoning sampling
    testing fuzzing nursing accounting marketing manufacturing teaching housing banking mining aging ageing sensing"""
)
