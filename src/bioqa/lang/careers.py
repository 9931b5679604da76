"""The words for degrees and for the stages of a career."""

import re

from bioqa.domain.query import Stage
from bioqa.lang.english import word_set

# Initials count only in capitals, since "ma" and "be" are words.
_STAGES: tuple[tuple[Stage, str, str], ...] = (
    ("postdoc", r"post[- ]?doc\w*", "PDRA"),
    ("internship", r"intern(?:ship|ed)?s?|student researcher|summer (?:analyst|associate)", "REU"),
    (
        "doctorate",
        r"ph\.? ?d\.?|d\.? ?phil\.?|doctorate|doctoral(?: degree)?|doctor of (?:philosophy|science|education)",
        r"Sc\.?D\.?|Ed\.?D\.?|EngD",
    ),
    (
        "master",
        r"master(?:['’]?s)?(?: degree| of (?:\w+ administration|public \w+|fine arts|\w+))?",
        r"M\.? ?(?:Sc|SC|Eng|Phil|Res|Tech|Ed|Sci|ASc|B\.?A|F\.?A|P\.?[AHP]|S|A|E)\.?|LL\.?M\.?|S\.?M\.?",
    ),
    (
        "bachelor",
        r"bachelor(?:['’]?s)?(?: degree| of (?:\w+ administration|fine arts|\w+))?|undergrad(?:uate)?(?: degree)?",
        r"B\.? ?(?:Sc|SC|Eng|Tech|Ed|ASc|B\.?A|F\.?A|S\.?E|S|A|E)\.?|LL\.?B\.?|A\.B\.|S\.B\.",
    ),
    ("highschool", r"(?:high|secondary|grammar|middle) school|gymnasium|lyc[eé]e", "GCSEs?"),
)
STAGE_WORDING = {
    stage: re.compile(rf"(?<![\w.])(?:(?i:{spelt})|{initials})(?!\w)") for stage, spelt, initials in _STAGES
}
_SENIOR = re.compile(r"professor|lecturer|\breader\b|\bfaculty\b|\bdean\b", re.IGNORECASE)
# What a question calls an organisation or a job, without saying what kind.
GENERAL_NOUNS = word_set(
    "employer organisation organization institution institute place workplace school college university affiliation "
    "job position post title role occupation profession work line office degree qualification subject field major "
    "year date month time adviser advisor supervisor professor mentor company firm name alma mater"
)
# They say that something is a job or a course, and not which.
EMPTY_WORDS = word_set("degree job role position post work career experience sector field school studies")


def stage_named(text: str) -> Stage | None:
    return next((stage for stage, wording in STAGE_WORDING.items() if wording.search(text)), None)


def is_senior(role: str) -> bool:
    """Whether a job is one that follows a doctorate and a postdoc."""
    return bool(_SENIOR.search(role))
