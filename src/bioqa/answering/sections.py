"""Questions that ask for a whole section of a bio: "What papers has she written?", "List his awards"."""

import re
from itertools import groupby

from bioqa.answering.inquiry import Evidence
from bioqa.answering.planning.forms import PERSON
from bioqa.answering.planning.plan import Plan
from bioqa.store import StoredPassage

# The plural that is asked for, and the headings under which bios keep such things.
_HEADINGS = {
    "papers|publications|articles": r"publications?|papers?|preprints?",
    "projects": r"projects?|selected (?:work|research)|software",
    "awards|prizes|honou?rs": r"awards?|prizes?|honou?rs?",
    "talks|presentations": r"talks?|presentations?",
    "courses|classes": r"teaching|courses?",
    "skills": r"skills?",
    "grants": r"grants?|funding",
}
_DONE = "|".join(
    "has have did does are is won win got written write published publish given give taught teach worked work on "
    "done received".split()
)
_MOST_ENTRIES, _TITLE_WORDS = 8, 20


def section_entries(plan: Plan, evidence: Evidence) -> list[tuple[str, StoredPassage]]:
    """The entries of the section asked for, each as a title and its first passage. Empty for other questions."""
    text = re.sub(rf"{re.escape(PERSON)}(?:'s)?|\b(?:{_DONE})\b|[?.]", " ", plan.template.lower())
    for asked, heading in _HEADINGS.items():
        if plan.people and re.fullmatch(
            rf"\s*(?:what|which|list|show(?: me)?)\s+(?:(?:all|the|of)\s+)*(?:{asked})\s*", text
        ):
            under = [
                p
                for p in evidence.pool
                if re.search(rf"\b(?:{heading})\b", p.section.rpartition(" > ")[0] or p.section, re.I)
            ]
            entries = groupby(under, key=lambda passage: passage.section if " > " in passage.section else passage.id)
            return [(_title(first := next(passages)), first) for _, passages in entries][:_MOST_ENTRIES]
    return []


def _title(passage: StoredPassage) -> str:
    """The passage's first line that is not the section's heading, cut short."""
    heading = passage.section.split(" > ")[0]
    line = next((line for line in passage.text.splitlines() if line.strip() not in ("", heading)), passage.text)
    return " ".join(line.split()[:_TITLE_WORDS])
