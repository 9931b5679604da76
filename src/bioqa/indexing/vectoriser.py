"""Giving every passage a vector. Embedding runs in the background, beside parsing and saving."""

import hashlib
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from itertools import islice

import numpy as np

from bioqa.indexing.workers import Workers
from bioqa.models.runtime import Floats
from bioqa.models.toolkit import Toolkit
from bioqa.schema import Progress
from bioqa.store import NewDocument, Writer

# Passages embedded and committed at a time. A build that is cut short loses only the batches that are under way.
_BATCH = 128
# The most vectors that are held in memory while the corpus is still being read: about 50 MB with their texts.
_MOST_AHEAD = 20_000
_SECONDS_A_REPORT = 2.0
# An audit of so many vectors takes a few seconds, and almost surely meets a fault in one passage of a hundred.
_AUDITED = 500
# The same model gives the same vector, but for rounding.
_LEAST_COSINE = 0.999


class Vectoriser:
    """Only `save` writes, so nothing is stored of a document that was expected and then hidden or refused."""

    def __init__(self, writer: Writer, models: Toolkit, workers: Workers, progress: Progress) -> None:
        self._writer, self._models, self._workers, self._progress = writer, models, workers, progress
        self._afresh = False
        self._renewed: set[bytes] = set()
        self._waiting: dict[bytes, str] = {}
        self._begun: dict[bytes, tuple[Future[Floats], int]] = {}
        """Each vector's batch, and its row there."""

    def vector_hash(self, text: str) -> bytes:
        return hashlib.sha256(f"{self._models.embedder_stamp}\0{text}".encode()).digest()[:16]

    def expect(self, document: NewDocument) -> None:
        """Make a start on a document that will probably be saved."""
        if len(self._begun) < _MOST_AHEAD:
            for text in _texts([document]):
                self._request(text)

    def audit(self, documents: Sequence[NewDocument]) -> None:
        """If a sample of the stored vectors is not what the model gives now, have `save` make them all again."""
        texts = list(_texts(documents))
        sample = {text: self._writer.vector(self.vector_hash(text)) for text in texts[:: len(texts) // _AUDITED + 1]}
        if stored := {text: vector for text, vector in sample.items() if vector is not None}:
            made = self._workers.embed(list(stored)).result()
            self._afresh = not all(old @ new >= _LEAST_COSINE for old, new in zip(stored.values(), made, strict=True))
        if self._afresh:
            self._progress("The stored vectors are not what the embedder gives now, so they are being made again.")

    def save(self, documents: Sequence[NewDocument]) -> int:
        """Store a vector for each passage that has none. Returns how many were made."""
        total = sum(len(document.passages) for document in documents)
        self._waiting.clear()
        unsaved: dict[bytes, None] = {}
        saved, reported = 0, time.monotonic()
        for seen, text in enumerate(_texts(documents), 1):
            if key := self._request(text):
                unsaved[key] = None
            if len(unsaved) == self._workers.width * _BATCH:
                saved += self._commit(unsaved)
                if time.monotonic() - reported > _SECONDS_A_REPORT:
                    self._progress(f"Embedding passages: {seen:,} of {total:,}")
                    reported = time.monotonic()
        while unsaved:
            saved += self._commit(unsaved)
        return saved

    def _request(self, text: str) -> bytes | None:
        """Returns the text's hash, unless its vector is stored already."""
        key = self.vector_hash(text)
        if key not in self._begun:
            if key in self._renewed if self._afresh else self._writer.has_vector(key):
                return None
            self._waiting[key] = text
            if len(self._waiting) == _BATCH:
                self._begin()
        return key

    def _begin(self) -> None:
        if self._waiting:
            batch = self._workers.embed(list(self._waiting.values()))
            self._begun |= {key: (batch, row) for row, key in enumerate(self._waiting)}
            self._waiting.clear()

    def _commit(self, unsaved: dict[bytes, None]) -> int:
        """Wait for the oldest batch of these, store it, and take it out of them."""
        self._begin()
        keys = list(islice(unsaved, _BATCH))
        vectors = [batch.result()[row] for batch, row in map(self._begun.pop, keys)]
        self._writer.save_vectors(keys, np.stack(vectors))
        if self._afresh:
            self._renewed.update(keys)
        for key in keys:
            del unsaved[key]
        return len(keys)


def _texts(documents: Iterable[NewDocument]) -> Iterator[str]:
    return (document.searched_text(passage) for document in documents for passage in document.passages)
