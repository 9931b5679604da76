"""Which of the names on a page open somebody's entry: those that repeat in one look, and stand in no other's."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import groupby

from bioqa.ingest.documents import TITLE_LEVEL, Block
from bioqa.ingest.owners.likeness import is_ordinary, ordinariness
from bioqa.ingest.owners.spelling import Name
from bioqa.ingest.teams.openings import LINE, PROSE, Opening, is_same_person, loose_name, opening_of
from bioqa.ingest.text.vocabulary import (
    SECTION_TOPICS,
    TEAM_WORDS,
    is_section_name,
    lists_people,
    names_a_role,
    says_former,
    words_of,
)
from bioqa.lang.sentences import size

# Under a heading with any other stock word ("Experience", "Talks"), what looks like a name is a firm or a title.
_NOT_PEOPLE = (SECTION_TOPICS | {"sponsors", "say", "clients"}) - TEAM_WORDS - {"about", "home", "welcome"}
_BIO_WORDS = frozenset({"bio", "bios", "biographies", "contact", "contacts", "profile", "profiles"})
LABEL_WORDS = 6  # "Former PhD Students and Postdocs".
REPEATS = 3
MOSTLY = 0.6
TOP_LINES = 3
_PRONOUN = re.compile(r"(?:^|[.\n] ?)(?:I|My|He|She|His|Her)\b")
_MENTION = re.compile(r"advis|supervis|mentor|with|by:", re.IGNORECASE)
_GROUP_ENDINGS = ("s", "ni", "staff", "faculty", "team", "board", "committee", "people", "leadership")
_NOBODY = Name("")

Look = tuple[int, str, bool, str]


@dataclass(frozen=True)
class Roster:
    starts: list[Opening]
    """In the order of the page."""
    headings: dict[int, tuple[str, ...]]
    """For each start's line, the headings over it, the nearest last."""
    breaks: frozenset[int]
    """The lines that end any entry before them."""
    title: Opening | None
    """A name that heads the whole page, and is not among `starts`."""


def find_roster(blocks: list[Block], *, announced: bool) -> Roster:
    """`announced` says that the page calls itself a list of people."""
    found = [opening for at, block in enumerate(blocks) if (opening := opening_of(block, at))]
    if len(found) < 2 and not announced:
        return Roster([], {}, frozenset(), None)
    openings, unnamed = _in_good_company(blocks, found, announced)
    title = _title(blocks, openings)
    openings = [opening for opening in openings if opening is not title]
    own_title = 0 if announced and blocks and blocks[0].level == 1 else -1
    labels = _labels(blocks, {opening.at for opening in openings})
    starts: list[Opening] = []
    headings: dict[int, tuple[str, ...]] = {}
    for over, members in _sections(blocks, openings, labels, title.at if title else own_title):
        chosen = _choose(blocks, members)
        starts += chosen
        headings |= {opening.at: over for opening in chosen}
    return Roster(sorted(starts, key=lambda start: start.at), headings, frozenset({*labels, *unnamed}), title)


def look_of(blocks: list[Block], opening: Opening) -> Look:
    block = blocks[opening.at]
    level = block.level if block.level < TITLE_LEVEL else 0
    return level, block.look, block.item, "" if level or "bold" in block.look else opening.form


def is_spoken_of(blocks: list[Block], opening: Opening, *, by_role: bool = True) -> bool:
    """Whether the next lines give a post, or go on about a person."""
    following = "\n".join(block.text[:200] for block in blocks[opening.at + 1 : opening.at + 4] if not block.level)
    given = re.escape(opening.name.display.split()[0])
    if re.search(rf"(?:^|[.\n] ?){given} [a-z]", following) or _PRONOUN.search(following):
        return True
    post = f"{blocks[opening.at].text[:200].replace(opening.name.display, '')} {following.partition(chr(10))[0][:80]}"
    return by_role and names_a_role(post)


def _in_good_company(blocks: list[Block], found: list[Opening], announced: bool) -> tuple[list[Opening], set[int]]:
    """A look is for names or it is not. Also gives the lines that have such a look and are nobody's."""
    kept = _without_ordinary_words(blocks, found)
    taken, named = {opening.at for opening in kept}, Counter(look_of(blocks, opening) for opening in kept)
    others = [Opening(at, _NOBODY, LINE) for at, block in enumerate(blocks) if at not in taken and _stands_out(block)]
    unnamed = Counter(look_of(blocks, other) for other in others)
    breaks = set()
    for other in others:
        block, look = blocks[other.at], look_of(blocks, other)
        is_for_names = named[look] >= max(2, MOSTLY * (named[look] + unnamed[look]))
        is_for_single_names = announced and not named[look] and unnamed[look] > 1
        name = loose_name(block) if (is_for_names or is_for_single_names) and other.at + 1 not in taken else None
        if (
            name
            and (is_for_names or ordinariness(name.display) < 1)
            and is_spoken_of(blocks, replace(other, name=name))
        ):
            kept.append(replace(other, name=name))
        elif is_for_names and not block.lead and not block.text.endswith(":"):
            breaks.add(other.at)
    return sorted(kept, key=lambda opening: opening.at), breaks


def _without_ordinary_words(blocks: list[Block], found: list[Opening]) -> list[Opening]:
    """ "Sky Miller" is a name among names, and "Salt Flats" is none among "Tide Tables" and "Bird Counts"."""
    by_look: dict[Look, list[Opening]] = defaultdict(list)
    for opening in found:
        by_look[look_of(blocks, opening)].append(opening)
    kept: list[Opening] = []
    lines = {opening.at for opening in found}
    for members in by_look.values():
        counts = Counter(opening.name.display for opening in members)
        if not _stands_out(blocks[members[0].at]):  # Under every name stands the same firm, town or adviser.
            members = [opening for opening in members if counts[opening.name.display] < REPEATS]
        doubtful = [opening for opening in members if is_ordinary(opening.name.display)]
        kept += [opening for opening in members if not is_ordinary(opening.name.display)]
        for opening in doubtful:
            block, following = blocks[opening.at], blocks[opening.at + 1 : opening.at + 2]
            is_set_apart = _stands_out(block) or block.item or any(block.bond < one.bond for one in following)
            fits = is_set_apart and 2 * len(doubtful) <= len(members)
            heads_a_name = bool(block.level) and opening.at + 1 in lines
            is_likely = fits and not heads_a_name and ordinariness(opening.name.display) < 1
            kept += [opening] if is_likely or is_spoken_of(blocks, opening, by_role=fits) else []
    return kept


def _stands_out(block: Block) -> bool:
    return bool(block.level) or "bold" in block.look


def _title(blocks: list[Block], openings: list[Opening]) -> Opening | None:
    """The first name, if it is a heading above all the others."""
    if len(openings) < 2:
        return None
    first = openings[0]
    levels = [blocks[one.at].level or TITLE_LEVEL for one in openings[1:] if not is_same_person(one.name, first.name)]
    above = [block for block in blocks[max(0, first.at - 1) : first.at] if 0 < block.level < blocks[first.at].level]
    is_under_a_label = any(
        block.level > 1 and (names_a_role(block.text) or lists_people(block.text)) for block in above
    )
    return first if levels and 0 < blocks[first.at].level < min(levels) and not is_under_a_label else None


def _labels(blocks: list[Block], named: set[int]) -> dict[int, int]:
    """The lines such as "Postdocs" that head a group of names whatever their type, each with its level."""
    counts = Counter(block.text for block in blocks)
    labels: dict[int, int] = {}
    for at in range(len(blocks) - 2, -1, -1):
        block, following = blocks[at], blocks[at + 1]
        leads = at + 1 in named or at + 1 in labels or (block.level and at + 2 in named)
        if at in named or not leads or size(block.text) > LABEL_WORDS or block.text.endswith(".") or block.lead:
            continue
        is_apart = _stands_out(block) or block.bond <= following.bond or at - 1 not in named
        is_a_post = not _stands_out(block) and (
            counts[block.text] > 2 or not block.text.rstrip(":").lower().endswith(_GROUP_ENDINGS)
        )
        if is_apart and not is_a_post and (lists_people(block.text) or (says_former(block.text) and block.level)):
            is_heading = 0 < block.level < TITLE_LEVEL
            labels[at] = block.level if is_heading else TITLE_LEVEL - (at + 1 in labels)
    return labels


def _sections(
    blocks: list[Block], openings: list[Opening], labels: dict[int, int], title: int
) -> list[tuple[tuple[str, ...], list[Opening]]]:
    """The names under each heading that people may be listed under, with those above it but for line `title`."""
    named = {opening.at: opening for opening in openings}
    peers = Counter(blocks[opening.at].level for opening in openings)
    stack: list[tuple[int, int]] = []  # The level and line of each heading that is open, names among them.
    placed = []
    for at, block in enumerate(blocks):
        level = labels.get(at) or (block.level if block.level < TITLE_LEVEL else 0)
        if at in named and level and at - 1 in labels and labels[at - 1] >= level:
            # A group's heading in smaller type than its names is over them all the same.
            stack = [one for one in stack[:-1] if one[0] < level - 0.5 and one[1] not in named] + [(level - 1, at - 1)]
        while stack and ((level and stack[-1][0] >= level) or _has_closed(blocks, stack[-1][1], block, labels)):
            stack.pop()
        over = tuple(line for _, line in stack if line not in named and (line != title or line in labels))
        parent = next((line for _, line in reversed(stack) if line in named), None)
        is_mentioned = (
            parent is not None
            and (peers[blocks[parent].level] > 1 or not level)
            and not _is_under_label(stack, parent, labels)
        )
        if at in named and not is_mentioned and may_list_people([blocks[line].text for line in over]):
            placed.append((over, named[at]))
        if level:
            stack.append((level, at))
    return [
        (tuple(blocks[line].text.rstrip(":") for line in over), [opening for _, opening in members])
        for over, members in groupby(placed, lambda pair: pair[0])
    ]


def _is_under_label(stack: list[tuple[int, int]], parent: int, labels: dict[int, int]) -> bool:
    return any(line > parent and line in labels for _, line in stack)


def _has_closed(blocks: list[Block], heading: int, block: Block, labels: dict[int, int]) -> bool:
    """Whether the card that a heading stands in has ended."""
    inside = min(blocks[heading].bond, blocks[heading + 1].bond)
    return heading not in labels and bool(block.look) and block.page is None and block.bond < inside


def may_list_people(headings: list[str]) -> bool:
    for text in reversed(headings):
        if lists_people(text):
            return True
        words = set(words_of(text)) if text.lower() != "research" else set()  # That may be a department.
        if not _NOT_PEOPLE.isdisjoint(words - _BIO_WORDS) and (is_section_name(text) or text is headings[-1]):
            return False
    return True


def _choose(blocks: list[Block], members: list[Opening]) -> list[Opening]:
    """The names of the first look, then those of any other that begins after them. The rest are only mentioned."""
    chosen: list[Opening] = []
    while members:
        look = _leading_look(blocks, members)
        own = _openers(blocks, [one for one in members if look_of(blocks, one) == look])
        is_inside = bool(chosen) and not _is_beside(blocks, chosen[-1], own)
        if not is_inside:
            chosen += own
        mentioned = {look} | {
            look_of(blocks, one) for one in members if own[0].at < one.at < own[-1].at and not is_inside
        }
        members = [
            one for one in members if look_of(blocks, one) not in mentioned and (is_inside or one.at > own[-1].at)
        ]
    return chosen


def _leading_look(blocks: list[Block], members: list[Opening]) -> Look:
    """That of the first name, unless a name that stands out more follows it within the card."""
    first = members[0]
    near = [one for one in members[:3] if one.at - first.at <= 2]
    return look_of(blocks, max(near, key=lambda one: (_stands_out(blocks[one.at]), one is first)))


def _is_beside(blocks: list[Block], last: Opening, group: list[Opening]) -> bool:
    """Whether names of another look are people of their own, and not a list in the last one's entry."""
    first = group[0]
    if blocks[first.at - 1].text.endswith(":") or (first.at == last.at + 1 and len(group) == 1):
        return False
    has_left = min(block.bond for block in blocks[last.at + 1 : first.at + 1]) < blocks[last.at + 1].bond
    if _stands_out(blocks[first.at]) or first.form == PROSE == last.form:
        return True
    return (len(group) > 1 and is_spoken_of(blocks, first)) or (
        has_left and (len(group) > 1 or first.form != PROSE) and not blocks[last.at].level
    )


def _openers(blocks: list[Block], group: list[Opening]) -> list[Opening]:
    """Where most names open a card or a paragraph, one in the middle of a card is a firm, a town or an adviser."""
    group = [
        one
        for one in group
        if not (one.at and blocks[one.at - 1].text.endswith(":") and _MENTION.search(blocks[one.at - 1].text))
    ] or group
    opening = [one for one in group if one.at + 1 < len(blocks) and blocks[one.at].bond < blocks[one.at + 1].bond]
    is_all_names = group[-1].at - group[0].at < 1.1 * len(group)
    if _stands_out(blocks[group[0].at]) or len(opening) < max(2, len(group) / 3) or is_all_names:
        return group
    loosest = max(blocks[one.at].bond for one in opening)
    return [one for one in group if blocks[one.at].bond <= loosest]
