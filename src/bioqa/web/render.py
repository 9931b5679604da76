"""HTML from templates. Every value is escaped, so a bio, a name or a file name stays text."""

import json
import re
import zlib
from functools import reduce
from importlib.resources import files
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from bioqa.schema import Citation

MARKER = re.compile(r"\[(\d{1,6})\]")


def render(template: str, /, **values: object) -> str:
    return _templates.get_template(f"{template}.html").render(**values)


def static_text(name: str) -> str:
    return files("bioqa.web").joinpath("static", name).read_text(encoding="utf-8")


def fingerprint(text: str) -> int:
    """Tells whether a quote still stands where a citation says, without sending the quote back."""
    return zlib.crc32(text.encode(errors="replace"))


def place(citation: Citation) -> list[str]:
    """Where a quote stands, from the file down."""
    page = f"page {citation.page}" if citation.page else ""
    origin = "from structured fields" if citation.structured else ""
    return [part for part in (citation.source, citation.section, page, origin) if part]


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def _action(name: str, /, **data: object) -> Markup:
    """The attributes with which page.js turns a click or a submit into an event."""
    return Markup('data-do="{}" data-with="{}"').format(name, json.dumps(data))


def _cite(citation: Citation) -> Markup:
    where = citation.model_dump(include={"document_id", "start", "end", "section", "page", "structured"})
    return _action("cite", **where, fingerprint=fingerprint(citation.quote))


def _around(quote: str, answer: str) -> tuple[str, str, str]:
    """The quote without blank lines, parted at the answer if that stands in exactly one place."""
    text = "\n".join(line for line in quote.splitlines() if line.strip())
    return text.partition(answer) if answer and text.count(answer) == 1 else (text, "", "")


def _with_markers(text: str, citations: list[Citation]) -> list[str | int]:
    """The text in pieces, with a number where it points to a citation. A `[2]` inside a quote is the bio's own."""
    quotes = (" ".join(citation.quote.split()) for citation in citations if MARKER.search(citation.quote))
    outside_quotes = reduce(lambda rest, quoted: rest.replace(quoted, " " * len(quoted)), quotes, text)
    pieces: list[str | int] = []
    done = 0
    for found in MARKER.finditer(outside_quotes):
        if 1 <= int(found[1]) <= len(citations):
            pieces += [text[done : found.start()], int(found[1])]
            done = found.end()
    return [*pieces, text[done:]]


_templates = Environment(
    loader=PackageLoader("bioqa.web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_templates.globals.update(
    action=_action,
    around=_around,
    cite=_cite,
    count=count,
    place=place,
    profile_link=lambda person_id: f"?person={quote(person_id, safe='')}",
    stylesheet=lambda name: Markup(static_text(name)),
    with_markers=_with_markers,
)
