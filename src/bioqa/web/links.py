"""The attributes that make an element a link or a control, for templates and plots alike."""

import json
import zlib

from markupsafe import Markup

from bioqa.schema import Citation
from bioqa.web.address import Address, profile_path

Attributes = tuple[tuple[str, str], ...]


def written(attributes: Attributes) -> Markup:
    return Markup(" ").join(Markup('{}="{}"').format(name, value) for name, value in attributes)


def fingerprint(text: str) -> int:
    """Tells whether a quote still stands where a citation says, without sending the quote back."""
    return zlib.crc32(text.encode(errors="replace"))


def action(name: str, /, **data: object) -> Attributes:
    """page.js turns a click or a submit into this event."""
    return ("data-do", name), ("data-with", json.dumps(data))


def to_source(citation: Citation) -> Attributes:
    where = citation.model_dump(include={"document_id", "start", "end", "section", "page", "structured"})
    return action("cite", **where, fingerprint=fingerprint(citation.quote))


def to_address(address: Address) -> Attributes:
    """An ordinary link, which navigation.js follows without loading the page again."""
    return ("href", str(address)), ("data-go", str(address))


def to_profile(person_id: str) -> Attributes:
    """It opens inside the page. Copied, or opened in a new tab, it is the person's real page."""
    return ("href", profile_path(person_id)), ("data-go", str(Address(person=person_id)))
