"""Many times an index's rows in PostgreSQL: size, recall, lists, search time and memory.

INDEX is an embedded index, and QUESTIONS are about its people. Nothing is embedded. Each copy of a bio has another id
and family name, the same text and facts, and synthetic vectors: the real ones, each moved by half the difference
between two others drawn at random. They keep the real vectors' spread, which uniform noise would not.
The database at URL is loaded once, and later runs find it there. Only `search` and `answers` need an idle machine.
"""

import argparse
import hashlib
import json
import statistics
import sys
import time
from collections.abc import Iterator
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import psycopg
from corpora import copy_ending, read_rows
from processes import bioqa

from bioqa import BioQA, Settings
from bioqa.models.toolkit import Toolkit
from bioqa.names.normalise import name_tokens
from bioqa.search.retrieval import PROPOSED
from bioqa.search.terms import analyse
from bioqa.store import open_store
from bioqa.store.sql.tables import COLUMNS, Export

NOISE = 0.5
SIZES = """
SELECT coalesce(t.relname, c.relname), sum(pg_table_size(c.oid))::bigint
FROM pg_class c LEFT JOIN pg_index i ON i.indexrelid = c.oid LEFT JOIN pg_class t ON t.oid = i.indrelid
WHERE c.relnamespace = 'bioqa'::regnamespace AND c.relkind != 'S' GROUP BY 1 ORDER BY 2 DESC"""
say = partial(print, flush=True)


class Copies:
    """An index's rows, so many times over. Copy 0 is the index itself."""

    def __init__(self, index: Path, times: int) -> None:
        with open_store(Settings(index=index, database_url=None)).read() as snapshot:
            export = snapshot.export()
            self._tables = {table: list(export.rows(table)) for table in COLUMNS}
            self._keys, self._hashes, vectors = zip(*export.vectors, strict=True)
        self.times, self._vectors = times, np.array(vectors)
        self._step = max(*self._keys, *(row[0] for t in ("documents", "passages", "facts") for row in self._tables[t]))
        counts = {name: export.meta[name] * times for name in ("people", "passages")}
        self.meta = {**export.meta, **counts, "version": f"{export.meta['version']}x{times}"}

    def export(self) -> Export:
        return Export(self.meta, self._rows, self._vector_rows())

    def vectors(self, copy: int) -> np.ndarray:
        if not copy:
            return self._vectors
        chance = np.random.default_rng(copy)
        moved = self._vectors + NOISE * (chance.permutation(self._vectors) - chance.permutation(self._vectors))
        return (moved / np.linalg.norm(moved, axis=1, keepdims=True)).astype("f2").astype("f4")

    def best_cosines(self, queries: np.ndarray, count: int) -> np.ndarray:
        """Of the passages nearest to each query, worked out in NumPy without the database."""
        places = {key: place for place, key in enumerate(self._keys)}
        used = [places[row[2]] for row in self._tables["passages"]]
        best = [np.partition((queries @ self.vectors(c).T)[:, used], -count)[:, -count:] for c in range(self.times)]
        return np.sort(np.hstack(best))[:, -count:]

    def _vector_rows(self) -> Iterator[tuple]:
        for copy in range(self.times):
            for key, digest, vector in zip(self._keys, self._hashes, self.vectors(copy), strict=True):
                yield key + copy * self._step, hashlib.sha256(b"%d%b" % (copy, digest)).digest()[: len(digest)], vector

    def _rows(self, table: str) -> Iterator[tuple]:
        yield from self._tables[table]
        for copy in range(1, self.times):
            yield from self._copied(table, copy * self._step, f"x{copy}", copy_ending(copy))

    def _copied(self, table: str, shift: int, mark: str, ending: str) -> Iterator[tuple]:
        rows = self._tables[table]
        if table == "documents":
            yield from ((r[0] + shift, r[1] + mark, r[2], r[3], r[4] + mark, *r[5:]) for r in rows)
        elif table in ("passages", "facts"):
            keys = 3 if table == "passages" else 2
            yield from ((*[key + shift for key in row[:keys]], *row[keys:]) for row in rows)
        elif table == "people":
            for id, name, _, documents, sort, *rest in rows:
                documents = json.dumps([document + mark for document in json.loads(documents)])
                yield id + mark, _renamed(name, ending), "[]", documents, _renamed(sort, ending), *rest
        elif table == "names":
            for id, name, *_ in self._tables["people"]:
                yield from ((token, id + mark) for token in set(name_tokens(_renamed(name, ending))))


def _renamed(name: str, ending: str) -> str:
    name, comma, generation = name.partition(",")
    return name + ending + comma + generation


class Work:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.questions = options, read_rows(options.questions)
        self.settings = Settings(database_url=options.url)
        self.copies, self.store = Copies(options.index, options.times), open_store(self.settings)

    def load(self) -> None:
        def progress(message: str) -> None:
            print(time.strftime("%X"), message, file=sys.stderr, flush=True)

        self.store.load(self.copies.export(), progress, replace=False)

    @cached_property
    def queries(self) -> np.ndarray:
        embedder = Toolkit(self.settings, lambda _: None).embedder
        return np.stack([embedder.query(row["question"]) for row in self.questions])


def size(work: Work) -> None:
    with psycopg.connect(work.options.url) as connection:
        sizes = dict(connection.execute(SIZES).fetchall())
    parts = ", ".join(f"{name} {size / 1e9:.2f}" for name, size in sizes.items() if size >= 5e6)
    say(f"Size: {sum(sizes.values()) / 1e9:.2f} GB. With their indexes: {parts}")


def recall(work: Work) -> None:
    """A passage as close as the exact tenth counts as found, since equal texts tie."""
    tenth = work.copies.best_cosines(work.queries, 10)[:, 0]
    with work.store.read() as index:
        cosines = [index.vectors(index.nearest(query, 10)) @ query for query in work.queries]
    found = [np.sum(own >= least - 1e-6) / 10 for own, least in zip(cosines, tenth, strict=True)]
    say(f"Recall@10: {np.mean(found):.3f} over {len(found)} questions, and {min(found):.1f} at worst")


def lists(work: Work) -> None:
    """A list is complete if it has every copy of everyone whom the embedded index lists."""
    small = BioQA(settings=Settings(index=work.options.index, database_url=None))
    large, marks = BioQA(settings=work.settings), ["", *(f"x{copy}" for copy in range(1, work.copies.times))]
    asked = [row["question"] for row in work.questions if row["kind"] == "who"]
    expected = [{person.id + mark for person in small.ask(question).people for mark in marks} for question in asked]
    listed = [{person.id for person in large.ask(question).people} for question in asked]
    missing = [len(wanted - got) for wanted, got in zip(expected, listed, strict=True)]
    extra = [len(got - wanted) for wanted, got in zip(expected, listed, strict=True)]
    say(
        f"Lists: {missing.count(0)} of {len(asked)} complete. Of {sum(map(len, expected)):,} people, "
        f"{sum(missing):,} are missing, and {sum(extra):,} others are listed"
    )
    for question, count in zip(asked, missing, strict=True):
        if count:
            say(f"  {count} missing: {question}")


def search(work: Work) -> None:
    """The second of two passes, so that the database's cache is warm."""
    with work.store.read() as index:
        forms = [[form for term in analyse(row["question"], index) for form in term.forms] for row in work.questions]
        for name, find, queries in (
            ("meaning", index.nearest, work.queries),
            ("keywords", index.best_keyword_matches, forms),
        ):
            times = [_milliseconds(find, query) for query in (*queries, *queries)][len(queries) :]
            say(f"Search of everyone by {name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


def _milliseconds(find, query) -> float:
    began = time.perf_counter()
    find(query, PROPOSED)
    return 1000 * (time.perf_counter() - began)


def answers(work: Work) -> None:
    run = bioqa("ask", "--batch", work.options.questions, BIOQA_DATABASE_URL=work.options.url)
    say(
        f"Answers: median {run.answer_ms():.0f} ms, p95 {run.answer_ms(95):.0f} ms; bioqa peaks at {run.peak_gb:.2f} GB"
    )


ROWS = {row.__name__: row for row in (size, recall, lists, search, answers)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path, metavar="INDEX")
    parser.add_argument("url", metavar="URL")
    parser.add_argument("questions", type=Path, metavar="QUESTIONS")
    parser.add_argument("--times", type=int, default=10, help="how many copies of each bio")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS, help="the measures to take (all)")
    work = Work(options := parser.parse_args())
    work.load()
    say("{people:,} bios in {passages:,} passages".format(**work.copies.meta))
    for name in options.rows:
        ROWS[name](work)


if __name__ == "__main__":
    main()
