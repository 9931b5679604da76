"""Reading one version of the index. Nothing here changes while a snapshot is open, whatever is being published."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from bioqa.lang.terms import words
from bioqa.schema import Document, IndexStatus, Person, PersonRef
from bioqa.store.database import damage, decode
from bioqa.store.facts import Facts
from bioqa.store.records import Stamps, StoredPassage
from bioqa.store.vectors import VectorIndex, unpack

_PASSAGE = """
SELECT p.id, d.person, o.name, d.id, d.source, p.start, p.end, p.section, p.page, p.structured, p.text, p.terms,
       p.ocr
FROM passages p JOIN documents d ON d.key = p.document JOIN people o ON o.id = d.person """
_PERSON = "SELECT id, name, aliases, headline, sources, photo, links FROM people "
_DOCUMENT = """
SELECT d.id, d.source, o.name, o.id, d.text, d.indexed_at, d.ocr
FROM documents d JOIN people o ON o.id = d.person """
# Ties are common, and fall by document: passage ids depend on the order of edits. Only the best rows are joined.
_BEST_MATCHES = """
WITH scored AS MATERIALIZED (SELECT rowid AS id, bm25(keywords) AS score FROM keywords WHERE keywords MATCH ?1)
SELECT p.id FROM scored CROSS JOIN passages p ON p.id = scored.id CROSS JOIN documents d ON d.key = p.document
WHERE score <= (SELECT max(score) FROM (SELECT score FROM scored ORDER BY score LIMIT ?2))
ORDER BY score, d.id, p.start LIMIT ?2"""
_AMONG = "IN (SELECT value FROM json_each(?))"
_MOST_COUNTS_KEPT = 100_000

Row = TypeVar("Row")
Phrase = Sequence[str]
"""Terms that must stand side by side."""


@dataclass
class Derived:
    """What is worked out from one version on first use, and shared by its snapshots."""

    version: str
    lock: threading.Lock = field(default_factory=threading.Lock)
    vectors: VectorIndex | None = None
    name_tokens: list[str] | None = None
    counts: dict[str, int] = field(default_factory=dict)
    remembered: dict[object, Any] = field(default_factory=dict)
    remembering: threading.RLock = field(default_factory=threading.RLock)


def _any_of(phrases: Iterable[Phrase]) -> str:
    """An FTS5 query in which every term is a quoted string, so that no text is read as syntax."""
    return " OR ".join('"' + " ".join(phrase).replace('"', '""') + '"' for phrase in phrases if phrase)


def _in_order(found: dict[int, Row], ids: Sequence[int]) -> list[Row]:
    try:
        return [found[passage_id] for passage_id in ids]
    except KeyError:
        raise damage("a passage has lost its owner or its vector") from None


class Snapshot:
    def __init__(self, connection: sqlite3.Connection, meta: dict[str, Any], derived: Derived) -> None:
        self._connection, self._derived = connection, derived
        self.facts = Facts(connection)
        self.stamps = Stamps(**meta["stamps"])
        self.status = IndexStatus(
            people=meta["people"],
            passages=meta["passages"],
            version=meta["version"],
            corpus_hash=self.stamps.corpus_hash,
            embedder=self.stamps.embedder,
        )

    def remember(self, derive: Callable[["Snapshot"], Row]) -> Row:
        """`derive(self)`, worked out once for each version of the index. The result must not keep the snapshot."""
        remembered: dict[object, Row] = self._derived.remembered
        if derive not in remembered:
            with self._derived.remembering:
                if derive not in remembered:
                    remembered[derive] = derive(self)
        return remembered[derive]

    def _rows(self, sql: str, *arguments: object) -> list[Any]:
        return self._connection.execute(sql, arguments).fetchall()

    def _column(self, sql: str, *arguments: object) -> list[Any]:
        return [row[0] for row in self._rows(sql, *arguments)]

    # People

    def _people(self, rest: str, *arguments: object) -> list[Person]:
        return [
            Person(
                id=id,
                name=name,
                aliases=decode(aliases),
                headline=headline,
                sources=decode(sources),
                photo=photo,
                links=decode(links),
            )
            for id, name, aliases, headline, sources, photo, links in self._rows(_PERSON + rest, *arguments)
        ]

    @staticmethod
    def _directory_filter(query: str, among: Sequence[str] | None) -> tuple[str, list[str]]:
        tests = [("instr(words, ?)", f" {word}") for word in words(query)[:20]]
        if among is not None:
            tests.append((f"id {_AMONG}", json.dumps(among)))
        return "WHERE " + (" AND ".join(test for test, _ in tests) or "1"), [argument for _, argument in tests]

    def people(
        self, query: str = "", limit: int | None = None, offset: int = 0, among: Sequence[str] | None = None
    ) -> list[Person]:
        where, arguments = self._directory_filter(query, among)
        rest = f"{where} ORDER BY sort, id LIMIT ? OFFSET ?"
        return self._people(rest, *arguments, -1 if limit is None else min(limit, 2**62), min(offset, 2**62))

    def count_people(self, query: str, among: Sequence[str] | None = None) -> int:
        where, arguments = self._directory_filter(query, among)
        return int(self._column(f"SELECT count(*) FROM people {where}", *arguments)[0])

    def person(self, person_id: str) -> Person | None:
        """Also by an id that a merge or a namesake has retired."""
        found = self._people("WHERE id = ?", person_id) or self._people(
            "WHERE id = (SELECT person FROM redirects WHERE former = ?)", person_id
        )
        return found[0] if found else None

    def people_named(self, spellings: Sequence[Sequence[str]], limit: int = 500) -> list[Person]:
        """People whose names hold one token from each group of spellings."""
        each = " INTERSECT ".join([f"SELECT person FROM names WHERE token {_AMONG}"] * len(spellings))
        return self._people(f"WHERE id IN ({each}) ORDER BY sort, id LIMIT ?", *map(json.dumps, spellings), limit)

    def is_name_token(self, token: str) -> bool:
        return bool(self._rows("SELECT 1 FROM names WHERE token = ? LIMIT 1", token))

    def name_tokens(self) -> list[str]:
        if self._derived.name_tokens is None:
            self._derived.name_tokens = self._column("SELECT DISTINCT token FROM names")
        return self._derived.name_tokens

    def owners(self, source: str) -> list[PersonRef]:
        owned = "WHERE id IN (SELECT person FROM documents WHERE source = ?) ORDER BY sort, id"
        return [PersonRef(id=id, name=name) for id, name in self._rows(f"SELECT id, name FROM people {owned}", source)]

    def categories(self) -> list[tuple[str, str, str]]:
        """A person's id, a label and a value, for every short field of every record."""
        rows = self._rows("SELECT person, categories FROM documents WHERE categories != '[]' AND person IS NOT NULL")
        return [(person_id, label, value) for person_id, pairs in rows for label, value in decode(pairs)]

    # Documents

    def _documents(self, rest: str, argument: str) -> list[Document]:
        fields = ("id", "source", "person", "person_id", "text", "indexed_at", "ocr")
        return [Document(**dict(zip(fields, row, strict=True))) for row in self._rows(_DOCUMENT + rest, argument)]

    def document(self, document_id: str) -> Document | None:
        return next(iter(self._documents("WHERE d.id = ?", document_id)), None)

    def documents(self, person_id: str) -> list[Document]:
        return self._documents("WHERE d.person = ? ORDER BY d.rank", person_id)

    # Passages

    def _passages(self, rest: str, *arguments: object) -> list[StoredPassage]:
        return [
            StoredPassage(*row[:9], bool(row[9]), *row[10:12], bool(row[12]))  # type: ignore[call-arg]
            for row in self._rows(_PASSAGE + rest, *arguments)
        ]

    def passages(self, ids: Sequence[int]) -> list[StoredPassage]:
        """In the order of `ids`."""
        found = {passage.id: passage for passage in self._passages(f"WHERE p.id {_AMONG}", json.dumps(ids))}
        return _in_order(found, ids)

    def passages_of(self, person_ids: Sequence[str]) -> list[StoredPassage]:
        """Each person's passages in reading order, their main bio first."""
        return self._passages(f"WHERE d.person {_AMONG} ORDER BY d.person, d.rank, p.start", json.dumps(person_ids))

    def vectors(self, ids: Sequence[int]) -> NDArray[np.float32]:
        """The unit vectors of these passages, one a row."""
        sql = f"SELECT p.id, v.vector FROM passages p JOIN vectors v ON v.key = p.vector WHERE p.id {_AMONG}"
        found = dict(self._rows(sql, json.dumps(ids)))
        return unpack(_in_order(found, ids))

    # Search over everyone

    def nearest(self, query: NDArray[np.float32], limit: int) -> list[int]:
        """The passages closest to a unit vector, best first."""
        with self._derived.lock:
            if self._derived.vectors is None:
                self._derived.vectors = VectorIndex(self._connection)
        return self._derived.vectors.search(query, limit)

    def best_keyword_matches(self, phrases: Iterable[Phrase], limit: int) -> list[int]:
        """The passages that hold any of the phrases, best first by BM25."""
        query = _any_of(phrases)
        return self._column(_BEST_MATCHES, query, min(limit, 2**62)) if query else []

    def containing(self, *groups: Sequence[Phrase], limit: int | None = None) -> list[int]:
        """Every passage that holds one phrase from each group."""
        if not groups or not all(queries := [_any_of(group) for group in groups]):
            return []
        query = " AND ".join(f"({query})" for query in queries)
        return self._column("SELECT rowid FROM keywords WHERE keywords MATCH ? LIMIT ?", query, limit or -1)

    def with_initials(self, letters: str, limit: int) -> list[int]:
        """Passages in which consecutive terms begin with these letters. It reads much of the keyword index."""
        query = " + ".join(f"{_any_of([[letter]])}*" for letter in letters)
        return self._column("SELECT rowid FROM keywords WHERE keywords MATCH ? LIMIT ?", query, limit) if query else []

    def people_with(self, *groups: Sequence[Phrase]) -> list[str]:
        """Everyone who has one phrase from each group, in any of their passages."""
        if not groups or not all(queries := [_any_of(group) for group in groups]):
            return []
        one = """SELECT DISTINCT d.person FROM keywords JOIN passages p ON p.id = keywords.rowid
                 JOIN documents d ON d.key = p.document WHERE keywords MATCH ?"""
        return sorted(self._column(" INTERSECT ".join([one] * len(queries)), *queries))

    def count_containing(self, term: str) -> int:
        """How many passages hold a term."""
        counts = self._derived.counts
        if (count := counts.get(term)) is None:
            count = sum(self._column("SELECT doc FROM keyword_counts WHERE term = ?", term))
            if len(counts) < _MOST_COUNTS_KEPT:
                counts[term] = count
        return count
