"""Vectors of whole sections. The index holds only those of passages, so these are made when needed and remembered."""

import hashlib
import threading
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from bioqa.matching.sections import Section
from bioqa.models.embedder import Embedder
from bioqa.models.runtime import Floats

# About 35 MB with the default embedder.
_MOST_REMEMBERED = 20_000

_remembered: WeakKeyDictionary[Embedder, dict[bytes, Floats]] = WeakKeyDictionary()
_lock = threading.Lock()


def whole_vectors(sections: Sequence[Section], embedder: Embedder) -> list[Floats]:
    keys = [hashlib.sha256(section.text.encode()).digest() for section in sections]
    with _lock:
        memory = _remembered.setdefault(embedder, {})
        known = {key: memory[key] for key in keys if key in memory}
    missing = {
        key: section.text
        for key, section in zip(keys, sections, strict=True)
        if key not in known and len(section.passages) > 1
    }
    if missing:
        # What lies past the embedder's window still counts, through its passage.
        known.update(zip(missing, embedder.passages(list(missing.values())), strict=True))
        with _lock:
            if len(memory) > _MOST_REMEMBERED:
                memory.clear()
            memory.update(known)
    return [known.get(key, section.vectors[0]) for key, section in zip(keys, sections, strict=True)]
