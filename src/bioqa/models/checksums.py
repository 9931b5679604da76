"""Noticing that a converted model's files have changed. Damaged weights still load, and give wrong answers."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import xxhash

CHECKSUMS = "checksums.json"
# It fits a core's cache. Sound weights have no blank stretch of even a quarter of this.
_BLOCK_BYTES = 1 << 18


def record(folder: Path) -> None:
    sums = {path.name: _checksum(path) for path in folder.iterdir() if not path.name.startswith((".", CHECKSUMS))}
    draft = folder / f"{CHECKSUMS}.part"
    draft.write_text(json.dumps(sums), encoding="utf-8")
    draft.replace(folder / CHECKSUMS)


def is_intact(folder: Path) -> bool:
    try:
        if not (folder / CHECKSUMS).exists():
            return _adopt(folder)
        sums = json.loads((folder / CHECKSUMS).read_text(encoding="utf-8"))
        return all(_checksum(folder / name) == expected for name, expected in dict(sums).items())
    except (FileNotFoundError, ValueError, TypeError):
        return False


def _adopt(folder: Path) -> bool:
    """Version 0.1 recorded no checksums. Its models are taken as they are, unless a stretch of one is blank."""
    if any(bytes(_BLOCK_BYTES) in _blocks(path) for path in folder.glob("model.*")):
        return False
    with suppress(OSError):  # A read-only cache still serves.
        record(folder)
    return True


def _checksum(path: Path) -> str:
    digest = xxhash.xxh3_64()
    for block in _blocks(path):
        digest.update(block)
    return digest.hexdigest()


def _blocks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            yield block
