"""Writing the keyword index. PostgreSQL's own full-text search keeps none of the counts that BM25 needs.

Passages fall into blocks by id. `postings` has a row for each term of a block, with the places at which it stands.
A place is one number: a passage, and below it a position. The next word of a phrase is therefore at the next place.
`blocks` has each passage's length, and the first letters of its terms.
"""

import hashlib
from collections.abc import Iterator, Sequence

import numpy as np

from bioqa.store.postgres.session import PostgresSession
from bioqa.store.sql.session import Row

# A stored place has 32 bits. An edit rewrites whole blocks, and a common term is read as one row from each.
SLOT_BITS, POSITION_BITS = 12, 20
BLOCK = 1 << SLOT_BITS
PLACE = LENGTH = np.dtype("<u4")
# Of one passage. The gap that this leaves below 2**POSITION_BITS keeps a phrase from running into the next passage.
_MOST_TERMS = 1_000_000
# A longer term might not fit in the table's key, and is stored as its hash.
_LONGEST_TERM = 200


def stored_term(term: str) -> str:
    return term if len(term) <= _LONGEST_TERM else f" {hashlib.sha256(term.encode()).hexdigest()}"


def write_postings(session: PostgresSession, block: int, ids: Sequence[int], texts: Sequence[str]) -> None:
    """Given each of the block's passages, as its terms with spaces between."""
    slots: list[list[str]] = [[] for _ in range(BLOCK)]
    for passage_id, text in zip(ids, texts, strict=True):
        slots[passage_id % BLOCK] = text.split()[:_MOST_TERMS]
    lengths = np.array(list(map(len, slots)), dtype=LENGTH)
    initials = " ".join("".join([term[0] for term in terms]) for terms in slots)
    session.run("INSERT INTO blocks VALUES (?, ?, ?)", block, lengths.tobytes(), initials)
    session.copy("postings", _postings(block, slots), ["text", "int4", "int4", "bytea"])


def _postings(block: int, slots: Sequence[Sequence[str]]) -> Iterator[Row]:
    places: dict[str, list[int]] = {}
    for slot, terms in enumerate(slots):
        for place, term in enumerate(terms, slot << POSITION_BITS):
            places.setdefault(term, []).append(place)
    for term, found in sorted(places.items()):
        passages = len({place >> POSITION_BITS for place in found})
        yield stored_term(term), block, passages, np.array(found, dtype=PLACE).tobytes()
