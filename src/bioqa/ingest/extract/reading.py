"""From a document to its facts."""

import re
from collections.abc import Sequence

from bioqa.ingest.extract.facts import Located, StatedFact

_NAME = r"(?:the )?([A-Z][\w-]+(?: (?:of )?[A-Z][\w-]+){0,6})"
_DEGREE = re.compile(rf"(?:received|earned|holds) \w+ (Ph\.?D|M\.?Sc?|B\.?Sc?)\b[^.;\n]{{0,60}}? from {_NAME}")
_JOB = re.compile(rf"\b(am|is|was) an? ([\w ]{{3,40}}?) at {_NAME}")
_ADVISER = re.compile(rf"(?:advised|supervised) by (?:Prof\. |Dr\. )?{_NAME}")
_LEVELS = {"P": "doctorate", "M": "master", "B": "bachelor"}


def extract_facts(text: str, passages: Sequence[Located], names: Sequence[str]) -> list[StatedFact]:
    """The career of the person who goes by `names`, in the order in which the text tells it."""
    facts = []
    for passage in passages:
        quote = passage.start, passage.end
        for found in _DEGREE.finditer(text, *quote):
            facts.append(StatedFact("studied_at", found[2], *quote, role=_LEVELS[found[1][0]], current=False))
        for found in _JOB.finditer(text, *quote):
            if "student" not in found[2]:
                facts.append(StatedFact("worked_at", found[3], *quote, role=found[2], current=found[1] != "was"))
        facts += [StatedFact("advised_by", found[1], *quote) for found in _ADVISER.finditer(text, *quote)]
    return facts
