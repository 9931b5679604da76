import sqlite3
import sys
from contextlib import closing

import numpy as np
import pytest

from bioqa.store.sqlite import vectors


@pytest.mark.parametrize("use_faiss", {vectors._USE_FAISS, False})
def test_the_search_is_exact_with_faiss_and_without(use_faiss, monkeypatch):
    stored = np.random.default_rng(0).normal(size=(50, 16)).astype(np.float16).astype(np.float32)
    monkeypatch.setattr(vectors, "ROWS_AT_ONCE", 16)
    monkeypatch.setattr(vectors, "_EVERY_VECTOR", "SELECT id, vector FROM vectors")
    monkeypatch.setattr(vectors, "_USE_FAISS", use_faiss)
    if not use_faiss:
        monkeypatch.setitem(sys.modules, "faiss", None)
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE TABLE vectors (id, vector)")
        connection.executemany("INSERT INTO vectors VALUES (?, ?)", enumerate(map(vectors.pack, stored), 100))
        index = vectors.VectorIndex(connection)
    expected = (100 + np.argsort(-stored @ stored[7])).tolist()
    assert (index.search(stored[7], 5), index.search(stored[7], 99)) == (expected[:5], expected)
