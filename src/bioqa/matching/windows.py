"""A text of any length as pieces that the embedder reads to their end."""

import re

from bioqa.models.embedder import Embedder

# Ever weaker places to cut: a paragraph, a sentence or line, a word.
_CUTS = (re.compile(r"\n\s*\n"), re.compile(r"[.!?]\s|[。！？\n]"), re.compile(r"\s"))
# No more than this is tokenised to find a window's end, so that a long text takes linear time.
_MOST_CHARS = 4_000


def windows(text: str, embedder: Embedder) -> list[str]:
    """The text in order, with nothing left out. One that fits comes back whole."""
    found, rest = [], text.strip()
    while rest:
        room = max(1, embedder.reach(rest[:_MOST_CHARS]))
        end = room if room == len(rest) else _last_cut(rest, room)
        found.append(rest[:end].strip())
        rest = rest[end:].lstrip()
    return found


def _last_cut(text: str, room: int) -> int:
    for cut in _CUTS:
        if ends := [found.end() for found in cut.finditer(text, room // 2, room)]:
            return ends[-1]
    return room
