"""Embedding runs ahead of saving, and must store no more and no less than a build that waited."""

import threading

import numpy as np
import pytest

from bioqa.errors import BioQAError, ModelError
from bioqa.indexing import reading, survey, vectoriser
from bioqa.models.toolkit import Toolkit
from bioqa.store import open_store
from bioqa.store.sqlite.writer import SqliteWriter

BATCH = 4


class Recorder:
    """An embedder whose vector points the way of the text's last year."""

    def __init__(self):
        self.texts, self.begun = [], threading.Event()

    def passages(self, texts):
        self.texts += texts
        self.begun.set()
        return np.stack([self.query(text) for text in texts])

    def query(self, text):
        return np.eye(100, dtype=np.float32)[int(text.rstrip(".")[-2:])]


@pytest.fixture
def embedder(monkeypatch):
    monkeypatch.setattr(vectoriser, "_BATCH", BATCH)
    monkeypatch.setattr(Toolkit, "embedder", recorder := Recorder())
    return recorder


@pytest.fixture
def saved(monkeypatch):
    """The year of every vector that was ever written."""
    years, save = [], SqliteWriter.save_vectors

    def recording(writer, hashes, vectors):
        years.extend(vectors.argmax(axis=1).tolist())
        save(writer, hashes, vectors)

    monkeypatch.setattr(SqliteWriter, "save_vectors", recording)
    return years


def test_embedding_begins_before_the_last_bio_is_read(empty_site, staff, embedder, monkeypatch):
    parse, begun = reading._parse, []

    def waiting(entry):
        if entry.id.endswith("s9"):
            begun.append(embedder.begun.wait(30))
        return parse(entry)

    monkeypatch.setattr(reading, "_parse", waiting)
    monkeypatch.setattr(survey, "_LONG_DIRECTORY_BYTES", 0)
    empty_site.write_records("staff.jsonl", staff(10))
    empty_site.qa.sync()
    assert begun == [True]


@pytest.mark.parametrize("most_ahead", [0, BATCH + 1, 1000])
@pytest.mark.parametrize("count", [1, BATCH, 2 * BATCH, 5 * BATCH + 1])
def test_each_text_is_embedded_once_and_gets_its_own_vector(
    empty_site, staff, embedder, monkeypatch, most_ahead, count
):
    monkeypatch.setattr(vectoriser, "_MOST_AHEAD", most_ahead)
    empty_site.write_records("staff.jsonl", staff(count))
    empty_site.write_records("twins.jsonl", [record | {"id": f"t{record['id']}"} for record in staff(count)])
    assert empty_site.qa.sync().embedded == len(embedder.texts) == count
    with open_store(empty_site.qa.settings).read() as index:
        passages = index.passages_of([person.id for person in index.people(limit=100)])
        stored = index.vectors([passage.id for passage in passages])
    assert np.array_equal(stored, embedder.passages([passage.text for passage in passages]))


def test_a_hidden_person_s_vector_is_never_written(empty_site, staff, embedder, saved):
    empty_site.write_records("staff.jsonl", staff(14))
    empty_site.write("bioqa.yaml", "hide:\n  - s1\n  - s13\n")
    assert empty_site.qa.sync().embedded == 12
    assert sorted(saved) == [0, *range(2, 13)]


def test_a_refused_corpus_writes_no_vector(empty_site, staff, embedder, saved, tmp_path):
    empty_site.write_records("staff.jsonl", staff(1))
    empty_site.qa.sync()
    empty_site.corpus = tmp_path / "other"
    empty_site.write_records("others.jsonl", staff(3 * BATCH, topic="looms"))
    with pytest.raises(BioQAError, match="shares no document"):
        empty_site.open().sync()
    assert saved == [0]


def test_a_failure_in_the_background_stops_the_build_and_leaves_no_thread(empty_site, staff, embedder, monkeypatch):
    def failing(_):
        raise ModelError("The embedder could not be loaded.")

    monkeypatch.setattr(embedder, "passages", failing)
    empty_site.write_records("staff.jsonl", staff(5 * BATCH))
    with pytest.raises(ModelError, match="could not be loaded"):
        empty_site.qa.sync()
    assert not any(thread.name.startswith("bioqa-embed") for thread in threading.enumerate())
