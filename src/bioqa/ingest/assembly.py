"""A draft to a finished document: named, rendered, split into passages, and with its clues."""

import json
import re
from dataclasses import replace
from pathlib import PurePosixPath

from bioqa.ingest.documents import Draft, ParsedDocument, UnreadableFile
from bioqa.ingest.fields.categories import categories_of
from bioqa.ingest.fields.keys import meaning_of, texts_of
from bioqa.ingest.fields.render import render
from bioqa.ingest.headline import headline_of, shorten
from bioqa.ingest.owners.aliases import aliases_in
from bioqa.ingest.owners.clues import Clues
from bioqa.ingest.owners.declared import declared_aliases, declared_name
from bioqa.ingest.owners.evidence import Owner, weigh_owner
from bioqa.ingest.owners.marks import marks_of
from bioqa.ingest.owners.overrides import OVERRIDES_FILE
from bioqa.ingest.owners.roster import lists_people
from bioqa.ingest.owners.spelling import Name, find_name, name_key
from bioqa.ingest.sites import Site
from bioqa.ingest.text.decoding import tidy
from bioqa.ingest.text.passages import split
from bioqa.ingest.text.vocabulary import is_section_name
from bioqa.lang.sentences import size
from bioqa.settings import Settings

FEW_WORDS = 8  # Less than this is hardly a sentence: most of the bio was probably not readable.
MAIN_PAGES = frozenset({"about", "index", "_index", "home", "bio", "readme"})
FOLDER_NOTES = frozenset({"readme", "license", "licence", "changelog"})
CV_SUFFIXES = frozenset({".pdf", ".docx", ".json"})
# Evidence that a page on somebody's site is about another person, and not merely titled like a name.
_ABOUT_SOMEBODY = frozenset({"introduction", "subject"})


def assemble_page(draft: Draft, source: str, site: Site | None, settings: Settings) -> ParsedDocument:
    """A whole file about one person, who has yet to be found."""
    path = PurePosixPath(source)
    owner = _owner_of(draft, path, site)
    if owner is None and path.stem.lower() in FOLDER_NOTES:
        raise UnreadableFile("it names nobody, and was taken for a note about the folder")
    name = owner.name if owner else Name(_name_from_path(path))
    name = Name(name.display, (*name.aliases, *declared_aliases(draft.fields, name.display)))
    is_member = site is not None and site.owner is None and any(map(_holds_profiles, path.parts[:-1]))
    is_main = path.stem.lower() in MAIN_PAGES and not is_member
    own_id = "".join(texts_of(draft.fields, "id")[:1])  # A site generator's `id: about` is the page's.
    clues = Clues(
        name.display,
        source,
        owner.reason if owner else "named after its path, since it names nobody",
        name.aliases,
        record_id=own_id if owner and not (site or is_section_name(own_id)) else "",
        guessed=owner is None,
        site=site.prefix if site else "",
        rank=0 if is_main else 3 if path.suffix.lower() in CV_SUFFIXES else 4 if site else 1,
    )
    document = _finish(source, draft, clues, settings, page=True)
    if not document.passages:
        raise UnreadableFile("it has no text")
    if owner and not owner.sure:
        fix = f"if that is wrong, set it under `names:` in {OVERRIDES_FILE}"
        document.warnings.append(f"the name {name.display!r} is a guess, {owner.reason}; {fix}")
    if not site and size(document.text[:1000]) + document.text.count("\n", 0, 1000) < FEW_WORDS:
        document.warnings.append("it has almost no text")
    return document


def assemble_entry(document_id: str, draft: Draft, clues: Clues, settings: Settings) -> ParsedDocument:
    """One entry of a directory or a team page. It is a person even if it holds nothing but their name."""
    document = _finish(document_id, draft, clues, settings, page=False)
    if document.passages:
        return document
    listing = Draft(fields={"tagline": "listed by name, with no bio"})
    return replace(_finish(document_id, listing, clues, settings, page=False), headline="")


def _finish(document_id: str, draft: Draft, clues: Clues, settings: Settings, *, page: bool) -> ParsedDocument:
    rendered = render(draft.fields, clues.name, draft.blocks, settings, page=page)
    text, passages = split(rendered.blocks, clues.name)
    prose = "\n".join(block.text for block in rendered.blocks[:30] if not block.structured)
    aliases = dict.fromkeys([*clues.aliases, *([] if clues.guessed else aliases_in(prose, clues.name))])
    fields = {key: value for key, value in draft.fields.items() if meaning_of(key) not in ("bio", "id", "name")}
    links = [*draft.links, *(json.dumps(fields, ensure_ascii=False).split('"') if fields else ())]
    # A record with its own id needs little help, and its clues then outlast edits to its bio.
    marked = "\n".join(texts_of(fields, "affiliation")) if clues.record_id else text
    marks = marks_of(marked, links, clues.name) if marked or links else ()
    clues = replace(clues, aliases=tuple(alias for alias in aliases if alias != clues.name), marks=marks)
    headline = shorten(rendered.headline) or headline_of(rendered.blocks, clues.name)
    categories = categories_of(draft.fields, settings, page=page)
    return ParsedDocument(document_id, clues.source, text, passages, headline, clues, [], categories=categories)


def _owner_of(draft: Draft, path: PurePosixPath, site: Site | None) -> Owner | None:
    declared = declared_name(draft.fields, page=True)
    if declared and find_name(declared.display):
        return Owner(declared, "named by its name field")
    weighed = weigh_owner(draft, path.stem)
    if site:
        is_profile = bool(texts_of(draft.fields, "role")) or any(map(_holds_profiles, path.parts[:-1]))
        is_owner = bool(weighed and site.owner and name_key(weighed.name.display) == name_key(site.owner.display))
        # On a site, a title that merely looks like a name is a post's or a talk's.
        needed = {"title"} if site.owner else set()
        is_subject = weighed is not None and weighed.kinds >= needed and bool(weighed.kinds & _ABOUT_SOMEBODY)
        if not (is_owner or is_profile or is_subject or (not site.owner and path.stem.lower() in MAIN_PAGES)):
            weighed = None
        if site.owner and (is_owner or weighed is None):
            aliases = (*site.owner.aliases, *(weighed.name.aliases if weighed else ()))
            return Owner(Name(site.owner.display, aliases), f"named by the site's {site.config}")
    if declared and not is_section_name(declared.display) and not (weighed and weighed.sure):
        return Owner(declared, "named by its name field")
    return weighed


def _holds_profiles(folder: str) -> bool:
    return lists_people(folder) or folder.strip("_") == "authors"


def _name_from_path(path: PurePosixPath) -> str:
    stem, folder = _spaced(path.stem), _spaced(path.parent.name)
    says_nothing = path.stem.lower() in MAIN_PAGES or is_section_name(stem)
    return folder if folder and (says_nothing or (find_name(folder) and not find_name(stem))) else stem or "Unnamed"


def _spaced(stem: str) -> str:
    words = tidy(re.sub(r"[_.\-]+", " ", stem)).split()
    return " ".join(word.capitalize() if word.islower() else word for word in words)
