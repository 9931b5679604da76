"""Vectors: how they are kept in SQLite, and the FAISS index that is derived from them in memory."""

import sqlite3
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

ROWS_AT_ONCE = 16_384
# On macOS, FAISS and torch each bring an OpenMP of their own, and a process that loads both aborts.
_USE_FAISS = sys.platform != "darwin"
# In the documents' order, so that equal scores fall the same way whatever edits led to this version.
_EVERY_VECTOR = """
SELECT p.id, v.vector FROM documents d CROSS JOIN passages p ON p.document = d.key
CROSS JOIN vectors v ON v.key = p.vector ORDER BY d.id, p.id"""


def pack(vector: NDArray[np.float32]) -> bytes:
    """Half precision halves the index, and its rounding is far below that of int8 inference."""
    return vector.astype("<f2").tobytes()


def unpack(blobs: Sequence[bytes]) -> NDArray[np.float32]:
    if not blobs:
        return np.empty((0, 0), dtype=np.float32)
    return np.frombuffer(b"".join(blobs), dtype="<f2").reshape(len(blobs), -1).astype(np.float32)


class VectorIndex:
    """Every passage of one version of the index. Never changed once built, so any thread may search it.

    FAISS scans the half-precision bytes just as they are stored. Search is therefore exact, in half the memory of a
    flat index, and loading converts nothing.
    An 8-bit index searches little faster, and takes four times as long to load.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._index = None
        ids: list[int] = []
        rows = connection.execute(_EVERY_VECTOR)
        while batch := rows.fetchmany(ROWS_AT_ONCE):
            codes = np.frombuffer(b"".join([blob for _, blob in batch]), dtype=np.uint8).reshape(len(batch), -1)
            if self._index is None:
                self._index = _faiss_index(codes.shape[1] // 2) if _USE_FAISS else _NumpyIndex()
            self._index.add_sa_codes(codes)
            ids += [passage_id for passage_id, _ in batch]
        self._ids = np.array(ids, dtype=np.int64)

    def search(self, query: NDArray[np.float32], limit: int) -> list[int]:
        if self._index is None:
            return []
        _, rows = self._index.search(query[None], min(limit, len(self._ids)))
        return [int(passage_id) for passage_id in self._ids[rows[0][rows[0] >= 0]]]


def _faiss_index(dimensions: int) -> Any:
    import faiss

    faiss.omp_set_num_threads(1)  # One query is a plain scan, and idle OpenMP threads would spin on the cores.
    return faiss.IndexScalarQuantizer(dimensions, faiss.ScalarQuantizer.QT_fp16, faiss.METRIC_INNER_PRODUCT)


class _NumpyIndex:
    """The two calls that are made of FAISS, in twice the memory."""

    def __init__(self) -> None:
        self._blocks: list[NDArray[np.float32]] = []

    def add_sa_codes(self, codes: NDArray[np.uint8]) -> None:
        self._blocks.append(codes.view("<f2").astype(np.float32))

    def search(self, queries: NDArray[np.float32], limit: int) -> tuple[NDArray[np.float32], NDArray[np.intp]]:
        scores = np.concatenate([queries @ block.T for block in self._blocks], axis=1)
        rows = np.argsort(-scores, axis=1, kind="stable")[:, :limit]
        return np.take_along_axis(scores, rows, axis=1), rows
