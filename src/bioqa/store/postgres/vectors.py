"""Vector search with pgvector: exact in a small index, and through an approximate index in a large one."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pgvector import HalfVector

from bioqa.store.sql.session import Session, bounded

# The scan rounds the query to half precision. So many more rows than are wanted are scored again without that.
_SPARE = 10
# Vectors that no passage has yet, or has any more, are there only while the index is untidy.
_USED = "AND EXISTS (SELECT FROM passages WHERE vector = v.key)"
_NEAREST = """
SELECT p.id FROM (
    SELECT key, vector FROM vectors v WHERE vector_dims(vector) = {size} {used}
    ORDER BY {scanned} <#> ?::halfvec LIMIT ?
) v JOIN passages p ON p.vector = v.key JOIN documents d ON d.key = p.document
ORDER BY v.vector::vector <#> ?::real[]::vector, d.id, p.id LIMIT ?"""


def unpack(stored: Iterable[bytes]) -> NDArray[np.float32]:
    rows = [HalfVector.from_binary(vector).to_numpy() for vector in stored]
    return np.array(rows, dtype=np.float32) if rows else np.empty((0, 0), dtype=np.float32)


def nearest(session: Session, meta: Mapping[str, Any], query: NDArray[np.float32], limit: int) -> list[int]:
    sql = _NEAREST.format(size=len(query), used=_USED if meta["untidy"] else "", scanned="vector")
    return session.column(sql, HalfVector(query), bounded(limit + _SPARE), query.tolist(), bounded(limit))
