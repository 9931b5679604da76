"""Telling a page that lists a team from one person's page, which may list students or co-authors too."""

import re
from dataclasses import dataclass, replace

from bioqa.ingest.documents import Block, Draft, Record
from bioqa.ingest.fields.keys import texts_of
from bioqa.ingest.fields.render import FORMER_WORDS
from bioqa.ingest.owners.evidence import Owner, weigh_owner
from bioqa.ingest.owners.roster import NAME_LINE_WORDS, Start, find_ranges, find_starts, is_same_person, lists_people
from bioqa.ingest.owners.spelling import Name, name_key
from bioqa.ingest.text.vocabulary import is_role_word, is_section_name, names_a_role, words_of
from bioqa.lang.sentences import size

MIN_COVERAGE = 0.5  # On a team page, most of the text is in the entries.
ANNOUNCED_COVERAGE = 0.2  # Less will do where the title says "People" and the page has no owner.
HOSTED_COVERAGE = 0.85  # Nearly all of it must be, where the page bears the name of somebody who has no entry.
PERSONAL_SHARE = 0.6  # Without a heading such as "Team", this share of the entries must read as bios.
OPENING_CHARS = 200  # An entry gives its role, or starts to speak of its subject, within this.

_PRONOUN = re.compile(r"(?:^|[.\n] ?)(?:I|My|He|She|His|Her)\b")
_SELF_PORTRAIT = re.compile(r"\b(?:I am|I['’]m|I work|I study|I teach|I lead|I received|My research|My name)\b")


@dataclass(frozen=True)
class Member:
    name: Name
    draft: Draft


def find_members(draft: Draft) -> list[Member]:
    """The people whom the page lists, or nobody if it is one person's own."""
    blocks = draft.blocks
    starts = find_starts(blocks)
    if len({name_key(start.name.display) for start in starts}) < 2:
        return []
    ranges = find_ranges(blocks, starts)
    entries = [blocks[first:end] for first, end in ranges]
    taken = {at for first, end in ranges for at in range(first, end)}
    rest = [block for at, block in enumerate(blocks) if at not in taken]
    host = weigh_owner(replace(draft, blocks=rest), "")
    host = host if host and host.sure else None
    if not _is_team(draft, starts, entries, rest, host):
        return []
    members = []
    for start, entry in zip(starts, entries, strict=True):
        own = [replace(block, level=0) if block is blocks[start.at] else block for block in entry]
        if host and is_same_person(host.name, start.name):  # What their page says of the group is theirs.
            own += [replace(block, bond=0) if block is rest[0] else block for block in rest if not block.level]
        members.append(Member(start.name, Draft(own, _grouping(start.heading))))
    return members


def _is_team(
    draft: Draft, starts: list[Start], entries: list[list[Block]], rest: list[Block], host: Owner | None
) -> bool:
    coverage = 1 - sum(len(block.text) for block in rest) / sum(len(block.text) for block in draft.blocks)
    titles = [*(text for kind, text in draft.hints if kind == "title"), *texts_of(draft.fields, "title")]
    titles += [block.text for block in draft.blocks[: min(1, starts[0].at)] if size(block.text) < 8]
    announced = any(map(lists_people, titles))
    listed = announced or any(lists_people(start.heading) for start in starts)
    if coverage < (ANNOUNCED_COVERAGE if announced and not host else MIN_COVERAGE):
        return False
    if not listed and not _reads_as_bios(starts, entries):
        return False
    if any(_SELF_PORTRAIT.search(block.text) for block in rest) or (host and "subject" in host.kinds):
        return announced and not host
    first, second = (draft.blocks[start.at] for start in starts[:2])
    has_sections = bool(starts[-1].heading) or any(block.level and is_section_name(block.text) for block in rest)
    is_on_top = starts[0].at < 3 and not starts[0].heading and has_sections
    if is_on_top and not announced and not (first.level and first.level == second.level):
        return False  # The owner's name and bio, and then a section that lists others.
    if host is None or any(is_same_person(host.name, start.name) for start in starts):
        return host is None or listed
    has_a_post = any(names_a_role(block.text) for block in rest if not block.level)
    is_subpage = announced and not {"heading", "first line"} & host.kinds
    return listed and (is_subpage or (coverage >= HOSTED_COVERAGE and not has_a_post))


def _reads_as_bios(starts: list[Start], entries: list[list[Block]]) -> bool:
    """Whether the entries are about people, and are not the parts of one life that happen to open with a name."""
    personal = 0
    for start, entry in zip(starts, entries, strict=True):
        opening = "\n".join(block.text[:OPENING_CHARS] for block in entry[:4])[:OPENING_CHARS]
        given = re.escape(start.name.display.split()[0])
        speaks_of = re.search(rf"{given}(?: \w+){{0,3}} (?:is an?|is the|works|joined|studies|leads|has) ", opening)
        personal += bool(speaks_of or (not start.in_prose and (names_a_role(opening) or _PRONOUN.search(opening))))
    paragraphs = sum(size(block.text) > NAME_LINE_WORDS for entry in entries for block in entry)
    in_prose = sum(start.in_prose for start in starts)
    is_one_story = in_prose and (in_prose < len(starts) <= 2 or 2 * len(starts) <= paragraphs)
    return personal >= PERSONAL_SHARE * len(starts) and not is_one_story


def _grouping(heading: str) -> Record:
    """A heading such as "Postdocs" or "Alumni" is a fact about everybody under it."""
    words = set(words_of(heading)) - {"members"}
    is_telling = words & FORMER_WORDS or any(is_role_word(word.removesuffix("s")) for word in words)
    return {"group": heading} if is_telling and len(words) < 6 else {}
