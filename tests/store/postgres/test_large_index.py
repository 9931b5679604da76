"""Past a certain size, sketches choose which vectors are scored. Here that size is small."""

import numpy as np
import pytest

from bioqa.store.postgres import sketches, snapshot
from bioqa.store.postgres.postings import BLOCK
from tests.store.roll import Bio, prepare, publish, texts, vector_of

pytestmark = pytest.mark.slow

PEOPLE, LINES, SIZE = 45, 100, 100


def crowd(numbers):
    return {f"p{n}": Bio(f"Kim {n}", "\n".join(f"Kim {n} hobby {line}." for line in range(LINES))) for n in numbers}


@pytest.fixture(autouse=True)
def _small_is_large(monkeypatch):
    monkeypatch.setattr(snapshot, "_MOST_SCANNED", 0)
    monkeypatch.setattr(snapshot, "_LIKELY", 300)


@pytest.fixture
def store(opener, database_url):
    assert PEOPLE * LINES > BLOCK
    publish(store := opener(database_url), crowd(range(PEOPLE)), size=SIZE)
    return store


@pytest.fixture
def fetched(monkeypatch):
    """The blocks whose sketches have been fetched."""
    blocks, read = [], sketches._sketch
    monkeypatch.setattr(sketches, "_sketch", lambda block, *rest: blocks.append(block) or read(block, *rest))
    return blocks


def nearest(store, text, limit=1):
    with store.read() as index:
        return texts(index, index.nearest(vector_of(text, SIZE), limit))


def test_nearly_all_the_nearest_are_found_and_a_long_list_is_whole(store, fetched):
    shares = []
    for text in map(str, range(10)):
        exact = nearest(store, text, 500)
        assert len(set(exact)) == 500
        shares += [one in exact[:10] for one in nearest(store, text, 10)]
    assert len(shares) == 100 and np.mean(shares) >= 0.95
    assert sorted(fetched) == [0, 1]


def test_an_edit_is_found_once_published_and_only_its_block_is_fetched_again(store, fetched):
    new, before = {"ivo": Bio("Ivo Tarn", "Ivo breeds axolotls.")}, nearest(store, "Ivo breeds axolotls.")
    store.write(lambda writer: prepare(writer, new, size=SIZE), print)
    assert nearest(store, "Ivo breeds axolotls.") == before
    fetched.clear()
    with store.read() as earlier:
        publish(store, new, removed=["p44"], size=SIZE)
        assert nearest(store, "Ivo breeds axolotls.") == ["Ivo breeds axolotls."]
        assert not any(text.startswith("Kim 44 ") for text in nearest(store, "Kim 44 hobby 7.", 10))
        assert texts(earlier, earlier.nearest(vector_of("Kim 44 hobby 7.", SIZE), 1)) == ["Kim 44 hobby 7."]
    assert fetched == [1]


class Blocks(list):
    """Sketches as they would come back from the database."""

    def run(self, _sql, block, _stamp, *stored):
        self.append(sketches._sketch(block, *stored))


@pytest.mark.parametrize("lean", [0, 3])
def test_sketches_serve_an_embedder_whose_vectors_all_lean_one_way(lean):
    drawn = np.random.default_rng(0).normal(size=(BLOCK + 101, 384)).astype(np.float32) + lean
    vectors, queries = np.split(drawn / np.linalg.norm(drawn, axis=1, keepdims=True), [BLOCK + 1])
    blocks = Blocks()
    sketches.write_sketch(blocks, 0, range(BLOCK), vectors[:BLOCK])
    sketches.write_sketch(blocks, 1, [BLOCK], vectors[BLOCK:])
    found = [np.isin(np.argsort(vectors @ q)[-10:], sketches.likely_nearest(blocks, q, BLOCK // 8)) for q in queries]
    assert np.mean(found) >= 0.95
    assert sketches.likely_nearest(blocks, vectors[BLOCK], 1) == [BLOCK]
