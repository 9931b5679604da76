"""Vectors of whole sections. The index holds only those of passages, so these are made when needed and remembered."""

import hashlib
import threading
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from bioqa.matching.sections import Section, pooled
from bioqa.matching.windows import windows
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
        key: windows(section.text, embedder)
        for key, section in zip(keys, sections, strict=True)
        if key not in known and len(section.passages) > 1
    }
    if missing:
        vectors, row = embedder.passages([piece for pieces in missing.values() for piece in pieces]), 0
        for key, pieces in missing.items():
            known[key] = pooled(vectors[row : row + len(pieces)], [len(piece) for piece in pieces])
            row += len(pieces)
        with _lock:
            if len(memory) > _MOST_REMEMBERED:
                memory.clear()
            memory.update(known)
    return [known.get(key, section.vectors[0]) for key, section in zip(keys, sections, strict=True)]
