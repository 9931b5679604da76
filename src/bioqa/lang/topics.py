"""How a bio says what its person works on."""

import re

from bioqa.lang.english import FUNCTION_WORDS, word_set

_SUBJECTS = "interests?|areas?|topics|skills|special(?:i?ty|i?ties|isms?)|expertise|track|keywords|genres"
# Each is in the present tense: what someone once worked on is their history, and a life story is full of it.
_INTRODUCTIONS = (
    rf"(?:{_SUBJECTS}|repertoire|research)(?: of \w+)?:",
    rf"(?:{_SUBJECTS}|repertoire|research|practice)(?: of \w+)? (?:\w+ly )?"
    r"(?:includes?|spans?|encompass(?:es)?|covers?|concerns)\b:?",
    rf"(?:{_SUBJECTS})(?: of \w+)? (?:\w+ly )?(?:are|is|lies?)\b:?",
    r"(?:am|'m|’m|is|are) (?:\w+ ){0,2}?(?:interested in|working on|focus(?:ed|ing) on)\b",
    r"(?:research|special|clinical|academic|professional|particular|has|have|with)(?: an)? interests? in\b",
    r"(?:expertise|speciali[sz](?:e|es|ing)|practi[sc]es) in\b",
    r"(?:an expert|a specialist) [io]n\b(?! charge)",
    r"(?:focus(?:es)?|focusing|concentrates|cent(?:re|er)s|works|(?<!while )working) (?:\w+ly )?on\b",
    r"(?:focused|research|(?:my|our|(?:I|we)(?: \w+)?) work(?: \w+ly)?) on\b",
    r"(?:advises|represents|counsels) (?:\w+ ){0,3}?(?:on|in)\b",
    r"(?:speaks|writes|lectures|(?:I|we) (?:speak|write|advise)) (?:\w+ly )?(?:about|on)\b",
    r"(?:(?:I|we) study|(?:he|she|group|lab) studies)\b",
    r"passion(?:ate about| for)\b",
)
# What follows one of these, to the end of its clause, is a list of topics.
INTRODUCTION = re.compile(rf"\b(?:{'|'.join(_INTRODUCTIONS)})", re.IGNORECASE)
# The same for text in small letters, which is searched four times as fast.
LOWER_INTRODUCTION = re.compile(INTRODUCTION.pattern.lower())
# A heading over such a list.
HEADING = re.compile(
    r"(?:(?:research|academic|clinical|special|professional|practice|speaking|key) )?"
    r"(?:interests|areas|topics|skills|expertise|special(?:i?ties|isms))"
    r"|areas of (?:expertise|practice|interest|research)|keywords|genres",
    re.IGNORECASE,
)
# These part one topic from the next.
JOINERS = word_set("and or particular including such as like in for with to at on using")
# Where a list of topics has given way to a clause.
CLAUSE_WORDS = (FUNCTION_WORDS - JOINERS - word_set("of a an the both also more")) | word_set(
    "because while although above below"
)
# These say how many, and are no part of a topic.
DETERMINERS = word_set("a an the both also more various different several")
# A phrase of only these names no subject.
VAGUE_WORDS = word_set(
    """application applications approach approaches area areas aspects challenges development field fields focus general
    impact interest interests intersection issues method methods new novel others people problem problems project
    projects question questions range related research solutions study studies systems team techniques things tools
    topic topics understanding use variety various ways well work world etc part particular addition order models
    way connection connections data power time years working using helping making building developing
    creating improving applying finding solving wide broad matters cases clients emphasis aiming different
    tasks aim aims goal goals following efforts domains types kinds directions focusing
    high role effects behalf mondays tuesdays wednesdays thursdays fridays saturdays sundays weekends weekdays"""
)
# "To improve services" is a purpose, and "and took a degree" the next clause.
VERBS = word_set(
    """address affect build create develop help improve make promote solve support understand use
    took led ran wrote won holds leads runs lives teaches enjoys serves chairs sits plays works"""
)
# "Building bridges" is a deed, and "learning theory" a subject.
SUBJECTS_IN_ING = word_set(
    """learning engineering computing programming imaging modeling modelling planning processing reasoning sampling
    testing fuzzing nursing accounting marketing manufacturing teaching housing banking mining aging ageing sensing
    string eating hearing licensing"""
)
# A lone word with such an ending is an adjective that has lost its noun: "social and economic history".
ADJECTIVE_ENDINGS = ("al", "ive", "ous", "ble", "ed", "ic", "ful", "ent", "ary")
NOUN_ENDINGS = ("ment", "music", "logic", "rhetoric", "traffic", "retrieval")
# A last word with the first ending begins a clause, as in "the tools needed to", unless it has one of the others.
PARTICIPLE_ENDING, NOUN_ENDINGS_IN_ED = "ed", ("eed", "shed", "bed", "infrared")
# "Mainly" is no part of a topic, and "family" is.
NOUNS_IN_LY = word_set("family supply assembly anomaly elderly early italy")
