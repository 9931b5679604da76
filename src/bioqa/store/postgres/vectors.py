"""Vector search with pgvector: exact in a small index, and through IVFFlat lists in a large one.

HNSW would search faster, but it takes many times longer to build, and its scans stop at a thousand rows or so.
"""

import math
import uuid
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pgvector import HalfVector

from bioqa.schema import Progress
from bioqa.store.sql.session import Session, bounded

# Scanning so many vectors takes about as long as the models spend on a question.
MOST_SCANNED = 100_000
# Training takes memory in proportion to the square of the number of lists: about a gigabyte for these.
_MOST_LISTS = 2000
_TRAINING_MEMORY = "2GB"
_MOST_DIMENSIONS = 4000  # pgvector's limit.
# The share of the lists that a search reads. docs/postgres.md gives the recall that it buys.
_PROBED = 0.15
# The scan rounds the query to half precision. So many more rows than are wanted are scored again without that.
_SPARE = 10
# Vectors that no passage has yet, or has any more, are there only while the index is untidy.
_USED = "AND EXISTS (SELECT FROM passages WHERE vector = v.key)"
_NEAREST = """
SELECT p.id FROM (
    SELECT key FROM vectors v WHERE vector_dims(vector) = {size} {used} ORDER BY {scanned} <#> ?::halfvec LIMIT ?
) best JOIN vectors v USING (key) JOIN passages p ON p.vector = v.key JOIN documents d ON d.key = p.document
ORDER BY v.vector::vector <#> ?::real[]::vector, d.id, p.id LIMIT ?"""
_PROBING = "SELECT set_config('ivfflat.probes', ?, true), set_config('ivfflat.iterative_scan', 'relaxed_order', true)"
_OTHER_LISTS = """
SELECT relname::text FROM pg_index JOIN pg_class ON oid = indexrelid
WHERE indrelid = 'vectors'::regclass AND starts_with(relname, 'lists_') AND relname != ?"""


class Lists(NamedTuple):
    """An IVFFlat index, as `meta` records it. A snapshot that outlives it scans everything."""

    name: str
    size: int
    trained_on: int
    last_key: int

    @classmethod
    def of(cls, meta: Mapping[str, Any]) -> "Lists | None":
        return cls(*meta["lists"]) if meta.get("lists") else None

    @property
    def number(self) -> int:
        return min(math.isqrt(self.trained_on), _MOST_LISTS)

    def fit(self, now: "Lists") -> bool:
        """Until half as many vectors again have been added, or half have gone."""
        added = now.last_key - self.last_key
        return now.size == self.size and 2 * added < self.trained_on < 2 * now.trained_on


def unpack(stored: Iterable[bytes]) -> NDArray[np.float32]:
    rows = [HalfVector.from_binary(vector).to_numpy() for vector in stored]
    return np.array(rows, dtype=np.float32) if rows else np.empty((0, 0), dtype=np.float32)


def nearest(session: Session, meta: Mapping[str, Any], query: NDArray[np.float32], limit: int) -> list[int]:
    size, lists = len(query), Lists.of(meta)
    # Only the first spelling matches the lists.
    scanned = f"vector::halfvec({size})" if lists and lists.size == size else "vector"
    sql = _NEAREST.format(size=size, used=_USED if meta["untidy"] else "", scanned=scanned)
    arguments: Sequence[object] = HalfVector(query), bounded(limit + _SPARE), query.tolist(), bounded(limit)
    probing = [(_PROBING, [str(math.ceil(_PROBED * lists.number))])] if lists else []
    return [passage_id for (passage_id,) in session.rows_each([*probing, (sql, arguments)])[-1]]


def keep_lists(session: Session, meta: Mapping[str, Any], progress: Progress) -> None:
    """Train lists if the vectors need new ones. Every vector must be in use, and no transaction open."""
    lists, wanted = Lists.of(meta), _wanted_lists(session, meta.get("passages", 0))
    if wanted and not (lists and lists.fit(wanted)):
        progress("Indexing vectors...")
        with session.transaction():
            session.run(f"SET LOCAL maintenance_work_mem = '{_TRAINING_MEMORY}'")
            session.run(
                f"CREATE INDEX {wanted.name} ON vectors USING ivfflat ((vector::halfvec({wanted.size})) halfvec_ip_ops)"
                f" WITH (lists = {wanted.number}) WHERE vector_dims(vector) = {wanted.size}"
            )
            session.write_meta(lists=wanted)
        lists = wanted
    drop_lists(session, meta, keep=lists if wanted else None)


def drop_lists(session: Session, meta: Mapping[str, Any], keep: Lists | None = None) -> None:
    """A plain DROP would hold up every new question until the oldest had ended."""
    if keep is None and meta.get("lists"):
        session.write_meta(lists=None)
    for name in session.column(_OTHER_LISTS, keep.name if keep else ""):
        session.run(f"DROP INDEX CONCURRENTLY {name}")


def _wanted_lists(session: Session, passages: int) -> Lists | None:
    """Passages stand in for vectors, which are nearly as many and would have to be counted."""
    if passages <= MOST_SCANNED:
        return None
    ((last_key, size),) = session.rows("SELECT key, vector_dims(vector) FROM vectors ORDER BY key DESC LIMIT 1")
    return Lists(f"lists_{uuid.uuid4().hex}", size, passages, last_key) if size <= _MOST_DIMENSIONS else None
