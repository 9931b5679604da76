"""Printing: results to standard output, progress and warnings to standard error, and bio text always as text."""

import json
import re
import sys

from bioqa.schema import Citation

# Control characters and direction overrides, with which a bio could rewrite what a terminal shows.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BREAKS = re.compile("[\n\u2028\u2029]")


def _escaped(control: re.Match[str]) -> str:
    return f"\\u{ord(control[0]):04x}"


def _visible(text: str) -> str:
    return _CONTROLS.sub(_escaped, text)


def say(text: str) -> None:
    print(_visible(text), flush=True)


def one_line(text: str) -> str:
    """For text such as a file's name, in which a line break would pass for the start of another message."""
    return _BREAKS.sub(_escaped, text)


def warn(text: str) -> None:
    print(_visible(one_line(text)), file=sys.stderr, flush=True)


def say_json(value: object) -> None:
    """One line of JSON. The escapes that `say` adds are JSON's own, so the value is unchanged."""
    say(one_line(json.dumps(value, ensure_ascii=False)))


def describe(citation: Citation) -> str:
    """Whose words these are and where they stand, then the quote on a line of its own."""
    page = f"page {citation.page}" if citation.page else ""
    origin = "from structured fields" if citation.structured else ""
    scanned = "recognised in a scan" if citation.ocr else ""
    place = ", ".join(part for part in (citation.source, citation.section, page, origin, scanned) if part)
    return f'{citation.person} ({one_line(place)})\n    "{" ".join(citation.quote.split())}"'
