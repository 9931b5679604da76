"""A bit for each number of each vector, from which a process guesses the nearest passages of a large index.

A passage's sketch is its distance from the centre of its block, and the signs of its offset from there: a fifteenth
of the vector. Nothing is trained, so a change rewrites only its own blocks. pgvector's own indexes suit bios less well:
they are so alike that IVFFlat's lists miss many neighbours, and HNSW is slow to build, to add to and to vacuum.
"""

import threading
import uuid
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bioqa.store.postgres.postings import BLOCK
from bioqa.store.sql.session import Session

Floats = NDArray[np.float32]

_NUMBER, _SLOT, _WORD = np.dtype("<f4"), np.dtype("<u2"), np.dtype("<u8")
# Signs are first compared with the query's signs. The best of them, this share and at least this many times as many
# as are wanted, are compared again with the query's numbers.
_SECOND_LOOK_SHARE, _SECOND_LOOK_TIMES = 0.01, 10
# Blocks that are fetched at a time, so that the driver's copy of them stays small.
_FETCHED = 256


class Sketch(NamedTuple):
    """Of one block."""

    first: int
    slots: NDArray[np.uint16]
    centre: Floats
    radii: Floats
    signs: NDArray[np.uint64]
    """A column for each passage."""

    def rough(self, query: Floats) -> Floats:
        """Squared distances. The share of signs that differ is about the angle, as a share of a half turn."""
        offset = query - self.centre
        differing = np.bitwise_count(self.signs ^ _signs(offset[None])).sum(axis=0, dtype=np.uint16)
        cosines = np.float32(np.pi / 2) - np.float32(np.pi / len(query)) * differing
        return _distances(offset, self.radii, np.linalg.norm(offset) * cosines)

    def closer(self, query: Floats, among: NDArray[np.intp]) -> Floats:
        """Of an offset in a random direction, the signs keep the square root of 2 / pi."""
        offset = query - self.centre
        bits = np.unpackbits(np.ascontiguousarray(self.signs[:, among].T).view(np.uint8), axis=1, count=len(query))
        along = (2 * (bits.astype(np.float32) @ offset) - offset.sum()) * np.float32(np.pi / 2 / len(query)) ** 0.5
        return _distances(offset, self.radii[among], along)


def _distances(offset: Floats, radii: Floats, along: Floats) -> Floats:
    """By the law of cosines. `along` is how far the query's offset reaches in each passage's direction."""
    return np.asarray(offset @ offset + radii * (radii - 2 * along), dtype=np.float32)


def _signs(offsets: Floats) -> NDArray[np.uint64]:
    bits = np.zeros((len(offsets), -(-offsets.shape[1] // 64) * 64), dtype=bool)
    bits[:, : offsets.shape[1]] = offsets > 0
    return np.packbits(bits, axis=1).view(_WORD).T


def write_sketch(session: Session, block: int, ids: Sequence[int], vectors: Floats) -> None:
    offsets = vectors - (centre := vectors.mean(axis=0))
    slots, radii = (np.array(ids) % BLOCK).astype(_SLOT), np.linalg.norm(offsets, axis=1)
    arrays = slots, centre.astype(_NUMBER), radii.astype(_NUMBER), _signs(offsets)
    session.run("INSERT INTO sketches VALUES (?, ?, ?, ?, ?, ?)", block, uuid.uuid4(), *(a.tobytes() for a in arrays))


class Sketches:
    """Those of the version that was last searched. The next one fetches only the blocks that have changed."""

    def __init__(self) -> None:
        self._by_stamp: dict[uuid.UUID, Sketch] = {}
        self._lock = threading.Lock()

    def read(self, session: Session) -> list[Sketch]:
        stamps = session.column("SELECT stamp FROM sketches ORDER BY block")
        with self._lock:
            kept = self._by_stamp = {stamp: self._by_stamp[stamp] for stamp in stamps if stamp in self._by_stamp}
            new = [stamp for stamp in stamps if stamp not in kept]
            sql = "SELECT stamp, block, slots, centre, radii, signs FROM sketches WHERE stamp IN (?)"
            for start in range(0, len(new), _FETCHED):
                kept |= {stamp: _sketch(*row) for stamp, *row in session.rows(sql, new[start : start + _FETCHED])}
            return [kept[stamp] for stamp in stamps]


def _sketch(block: int, slots: bytes, centre: bytes, radii: bytes, signs: bytes) -> Sketch:
    held = np.frombuffer(slots, _SLOT)
    numbers = np.frombuffer(centre, _NUMBER), np.frombuffer(radii, _NUMBER)
    return Sketch(block * BLOCK, held, *numbers, np.frombuffer(signs, _WORD).reshape(-1, len(held)))


def likely_nearest(sketches: Sequence[Sketch], query: Floats, count: int) -> list[int]:
    """The ids of so many passages, in no order."""
    rough = [sketch.rough(query) for sketch in sketches]
    looked_at = max(_SECOND_LOOK_TIMES * count, int(_SECOND_LOOK_SHARE * sum(map(len, rough))))
    furthest = _nth_least(np.concatenate(rough), looked_at)
    near = [(sketch, np.flatnonzero(own <= furthest)) for sketch, own in zip(sketches, rough, strict=True)]
    ids = np.concatenate([sketch.slots[among].astype(np.int64) + sketch.first for sketch, among in near])
    closer = np.concatenate([sketch.closer(query, among) for sketch, among in near])
    return list(ids[np.argsort(closer, kind="stable")[:count]].tolist())


def _nth_least(values: Floats, nth: int) -> float:
    values.partition(place := min(nth, len(values)) - 1)
    return float(values[place])
