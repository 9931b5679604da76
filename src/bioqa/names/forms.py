"""The token sequences under which a person can be found."""

import re
from collections.abc import Sequence

from bioqa.names.normalise import name_tokens

_JOINS = re.compile(r"(?<=\w)[-'’](?=\w)")


def name_forms(name: str, aliases: Sequence[str]) -> list[tuple[str, ...]]:
    """Each name as it is written, and closed up: people type "Jiwoo" for "Ji-woo" and "OBrien" for "O'Brien"."""
    return list(dict.fromkeys(name_tokens(form) for text in (name, *aliases) for form in (text, _JOINS.sub("", text))))
