"""The lines of a page that open somebody's entry, and how far each entry runs."""

import re
from dataclasses import dataclass
from itertools import pairwise

from bioqa.ingest.documents import TITLE_LEVEL, Block
from bioqa.ingest.owners.phrases import leading_name, names_in
from bioqa.ingest.owners.spelling import Name
from bioqa.ingest.text.vocabulary import SECTION_TOPICS, is_role_word, names_a_role, words_of
from bioqa.lang.sentences import size
from bioqa.names.normalise import name_tokens

# Words of a heading over a list of people, besides the plurals of job titles.
TEAM_WORDS = frozenset(
    """alumni board committee directory faculty group leadership organisers organizers panelists people personnel
    speakers staff team trustees""".split()
)
# Under a heading with any other stock word ("Experience", "Talks"), what looks like a name is a firm or a title.
_NOT_PEOPLE = SECTION_TOPICS - TEAM_WORDS - {"about", "home", "welcome", "research"}
_OWN_DEEDS = frozenset({"service", "services", "experience", "activities"})  # As in "Leadership and Service".
NAME_LINE_WORDS = 25  # A name, and perhaps a role after it.
LINES_ABOVE_NAME = 3  # On a card: a role, a picture's caption.

_AFTER_NAME = re.compile(r"$| ?[(（,:|·–—]| - ")
_SAYS_OF = re.compile(
    r"(?:,? \([^()]{0,80}\))?(?:, [^,]{1,40},)? (?:is|was|works|joined|holds|leads|studies|received|has) "
)


@dataclass(frozen=True)
class Start:
    at: int
    name: Name
    heading: str
    """The nearest heading over it that is not a name, such as "Alumni"."""
    in_prose: bool
    """The name opens a paragraph, and has no line of its own."""


def lists_people(heading: str) -> bool:
    words = words_of(heading)
    is_about_people = any(word in TEAM_WORDS or (word.endswith("s") and is_role_word(word[:-1])) for word in words)
    return is_about_people and _OWN_DEEDS.isdisjoint(words)


def is_same_person(one: Name, other: Name) -> bool:
    ours, theirs = (name_tokens(name.display) for name in (one, other))
    return ours[-1] == theirs[-1] and (ours[0] == theirs[0] or min(len(ours), len(theirs)) == 1)


def find_starts(blocks: list[Block]) -> list[Start]:
    starts: list[Start] = []
    headings: list[tuple[Block, bool]] = []  # Each with whether it is a name.
    look: tuple[bool, bool, bool] | None = None  # How the first name under this heading is set; the rest must match.
    is_open, over = True, ""
    for at, block in enumerate(blocks):
        is_heading = 0 < block.level < TITLE_LEVEL
        if is_heading:
            headings = [heading for heading in headings if heading[0].level < block.level]
            is_open, over = _scope(headings)
        name, in_prose = _opening_name(block) if is_open else (None, False)
        # Right under a heading that is a name, other names are colleagues, unless that heading is the page's own.
        is_inside = bool(headings) and headings[-1][1] and (not is_heading or len(starts) > 1)
        is_repeat = bool(name and starts and is_same_person(name, starts[-1].name) and over == starts[-1].heading)
        if name and not (is_inside or is_repeat):
            own_look = block.bold, block.item, in_prose
            if is_heading or look is None or (look == own_look and not blocks[at - 1].text.endswith(":")):
                starts.append(Start(at, name, over, in_prose))
                look = own_look
        if is_heading:
            headings.append((block, name is not None))
            (is_open, over), look = _scope(headings), None
    levels = [blocks[start.at].level or TITLE_LEVEL for start in starts]
    is_page_title = len(starts) > 1 and levels[0] == 1 < min(levels[1:])
    return starts[1:] if is_page_title else starts


def find_ranges(blocks: list[Block], starts: list[Start]) -> list[tuple[int, int]]:
    """Each entry's blocks. A card may have lines above its name, and ends where the page's own text resumes."""
    cuts = [
        min(range(start.at, max(before.at, start.at - LINES_ABOVE_NAME - 1), -1), key=lambda at: blocks[at].bond)
        for before, start in pairwise(starts)
    ]
    opening = starts[0].at - (starts[1].at - cuts[0])
    firsts = [opening if opening >= 0 and blocks[opening].bond <= blocks[cuts[0]].bond else starts[0].at, *cuts]
    ranges = []
    for number, (start, first, end) in enumerate(zip(starts, firsts, [*cuts, len(blocks)], strict=True)):
        level = min(blocks[start.at].level or TITLE_LEVEL, TITLE_LEVEL - 1)
        between = min(blocks[cut].bond for cut in cuts[max(0, number - 1) : number + 1])
        outside = max(between, blocks[first].bond)
        closers = (
            at
            for at in range(start.at + 1, end)
            if blocks[at].bond < between or (0 < blocks[at].level <= level and blocks[at].bond <= outside)
        )
        first = next((at + 1 for at in range(start.at - 1, first - 1, -1) if blocks[at].level), first)
        ranges.append((first, next(closers, end)))
    return ranges


def _scope(headings: list[tuple[Block, bool]]) -> tuple[bool, str]:
    """Whether people may be listed under these headings, and the nearest one that is not a name."""
    texts = [block.text for block, is_name in reversed(headings) if not is_name]
    telling = (text for text in texts if lists_people(text) or not _NOT_PEOPLE.isdisjoint(words_of(text)))
    return lists_people(next(telling, "people")), next(iter(texts), "")


def _opening_name(block: Block) -> tuple[Name | None, bool]:
    """The name with which the line opens, and whether it goes on as a paragraph about them."""
    text = block.text[:300]
    if block.label or text[0].islower():
        return None, False
    lead = leading_name(text)
    family = lead.display.split()[-1].lower() if lead else ""
    rest = text[text.lower().find(family) + len(family) :]
    if lead and _SAYS_OF.match(rest):
        return lead, True
    if size(text) > NAME_LINE_WORDS:
        return (lead, True) if lead and re.match(r" ?[(:–—]| - ", rest) else (None, False)
    if sum(leading_name(part) is not None for part in text.split(", ")[1:4]) > 1:
        return None, False  # A list of authors.
    name = lead if lead and (_AFTER_NAME.match(rest) or names_a_role(rest[:30])) else None
    name = next(names_in(text), name) if name or size(text) <= 6 else None
    return (name if name and name_tokens(name.display)[0] in words_of(text)[:3] else None), False
