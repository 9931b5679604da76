"""Vector search with pgvector: over every passage of a small index, and over the likely ones of a large index."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from pgvector import HalfVector

from bioqa.store.sql.session import Session, bounded

# The scan rounds the query to half precision. So many more rows than are wanted are scored again without that.
_SPARE = 10
# Vectors that no passage has yet, or has any more, are there only while the index is untidy.
_USED = "AND EXISTS (SELECT FROM passages WHERE vector = v.key)"
_LIKELY = "AND key = ANY(ARRAY(SELECT vector FROM passages WHERE id IN (?)))"
_NEAREST = """
SELECT p.id FROM (
    SELECT key FROM vectors v WHERE vector_dims(vector) = ? {scanned} ORDER BY vector <#> ?::halfvec LIMIT ?
) best JOIN vectors v USING (key) JOIN passages p ON p.vector = v.key JOIN documents d ON d.key = p.document
ORDER BY v.vector::vector <#> ?::real[]::vector, d.id, p.id LIMIT ?"""
_HEADER = 2  # A vector arrives as its size and a spare field, each as wide as one of its numbers.


def unpack(stored: Iterable[bytes]) -> NDArray[np.float32]:
    if not (rows := list(stored)):
        return np.empty((0, 0), dtype=np.float32)
    return np.frombuffer(b"".join(rows), dtype=">f2").reshape(len(rows), -1)[:, _HEADER:].astype(np.float32)


def nearest(
    session: Session, query: NDArray[np.float32], limit: int, likely: Sequence[int] | None, *, untidy: bool
) -> list[int]:
    """Among the `likely` passages, or all."""
    scanned, among = (_USED if untidy else "", []) if likely is None else (_LIKELY, [likely])
    arguments = len(query), *among, HalfVector(query), bounded(limit + _SPARE), query.tolist(), bounded(limit)
    return session.column(_NEAREST.format(scanned=scanned), *arguments)
