"""Vectors: how they are kept in SQLite, and the FAISS index that is derived from them in memory."""

import sqlite3
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

# Up to here a float scan takes about 25 ms and 300 MB. Beyond, vectors are held as bytes, a quarter of the size.
EXACT_UP_TO = 200_000
_ROWS_AT_ONCE = 16_384


def pack(vector: NDArray[np.float32]) -> bytes:
    """Half precision halves the index, and its rounding is far below that of int8 inference."""
    return vector.astype("<f2").tobytes()


def unpack(blobs: Sequence[bytes]) -> NDArray[np.float32]:
    if not blobs:
        return np.empty((0, 0), dtype=np.float32)
    return np.frombuffer(b"".join(blobs), dtype="<f2").reshape(len(blobs), -1).astype(np.float32)


class VectorIndex:
    """Every passage of one version of the index. Never changed once built, so any thread may search it."""

    def __init__(self, connection: sqlite3.Connection, count: int) -> None:
        import faiss

        faiss.omp_set_num_threads(1)  # One query is a plain scan, and idle OpenMP threads would spin on the cores.
        self.exact = count <= EXACT_UP_TO
        self._index = None
        ids: list[int] = []
        rows = connection.execute("SELECT p.id, v.vector FROM passages p JOIN vectors v ON v.key = p.vector")
        while batch := rows.fetchmany(_ROWS_AT_ONCE):
            vectors = unpack([blob for _, blob in batch])
            if self._index is None and self.exact:
                self._index = faiss.IndexFlatIP(vectors.shape[1])
            elif self._index is None:
                kind = faiss.ScalarQuantizer.QT_8bit
                self._index = faiss.IndexScalarQuantizer(vectors.shape[1], kind, faiss.METRIC_INNER_PRODUCT)
                self._index.sq.rangestat_arg = 0.2  # Ranges come from the first rows: leave room for the rest.
                self._index.train(vectors)
            self._index.add(vectors)
            ids += [passage_id for passage_id, _ in batch]
        self._ids = np.array(ids, dtype=np.int64)

    def search(self, query: NDArray[np.float32], limit: int) -> list[int]:
        if self._index is None:
            return []
        _, rows = self._index.search(query[None], min(limit, len(self._ids)))
        return [int(passage_id) for passage_id in self._ids[rows[0][rows[0] >= 0]]]
