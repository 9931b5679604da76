"""A change is whole or absent, a reader keeps its version, and writers take turns."""

import dataclasses
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bioqa.errors import IndexUnusableError
from bioqa.lang.terms import terms
from bioqa.store import FactFilter
from tests.store.roll import STAFF, Bio, names, prepare, publish, texts, vector_hash, vector_of

EVERYONE = [bio.name for bio in STAFF.values()]
IVO = {"ivo": Bio("Ivo Tarn", "Ivo breeds axolotls.", [("Tarn Farm", "owner")])}


def contents(index):
    return (
        index.people(),
        index.facts.find(FactFilter()),
        sorted(texts(index, index.nearest(vector_of("anything"), 99))),
        texts(index, index.best_keyword_matches([terms("axolotls"), terms("glaciers")], 99)),
        index.frequencies(["axolotl"]),
        index.name_tokens(),
    )


def current(store):
    with store.read() as index:
        return contents(index)


def test_an_index_that_was_never_published_says_what_to_run(reopen):
    for attempt in (lambda: None, lambda: reopen().write(lambda writer: prepare(writer, IVO), print)):
        attempt()
        with pytest.raises(IndexUnusableError, match=r"There is no index .* `bioqa index`"):
            names(reopen())


def test_a_change_made_elsewhere_is_seen_at_the_next_read(store, reopen):
    before = current(store)
    publish(reopen(), IVO, removed=["ada"])
    assert names(store) == [*EVERYONE[1:], "Ivo Tarn"]
    assert before != current(store) == current(reopen())


def test_a_reader_keeps_its_version_while_the_next_is_published(store, reopen):
    before = current(reopen())
    with store.read() as index:
        reopen().write(lambda writer: writer.publish(prepare(writer, IVO, ["ada"])), print)
        assert "Ivo Tarn" in names(store)
        assert contents(index) == before


def test_a_change_that_fails_halfway_leaves_nothing_but_its_vectors(store):
    before = current(store)

    def build(writer):
        change = prepare(writer, IVO, ["ada"])
        writer.publish(dataclasses.replace(change, facts=dataclasses.replace(change.facts, found=[None])))

    with pytest.raises(TypeError):
        store.write(build, print)
    store.release()
    assert current(store) == before
    saved = store.write(lambda writer: writer.vector(vector_hash(IVO["ivo"].text)), print)
    assert saved == pytest.approx(vector_of(IVO["ivo"].text), abs=1e-3)


def test_vectors_that_no_passage_has_are_dropped(store):
    publish(store, {}, removed=["ada"])
    asked = ("She keeps axolotls.", "He writes C++.")
    assert store.write(lambda writer: [writer.has_vector(vector_hash(text)) for text in asked], print) == [False, True]


def test_a_second_writer_waits_and_says_so(store, reopen):
    told = threading.Event()
    with ThreadPoolExecutor() as pool:

        def build(writer):
            second = pool.submit(publish, reopen(), IVO, progress=lambda _: told.set())
            assert told.wait(30) and names(store) == EVERYONE
            writer.publish(prepare(writer, {}, ["ben"]))
            return second

        store.write(build, print).result()
    assert names(store) == ["Ada Quillfeather", "Éli de Zorn", "Ivo Tarn"]


def test_edits_end_where_one_build_would(store):
    before = current(store)
    publish(store, IVO | {"ada": Bio("Ada Roe", "Ada sells glaciers.")}, removed=["eli"])
    publish(store, STAFF, removed=["ivo"])
    assert current(store) == before


def test_everyone_can_be_removed(store):
    publish(store, {}, removed=list(STAFF))
    assert current(store) == ([], [], [], [], {"axolotl": 0}, [])


def test_another_embedder_may_have_longer_vectors(store):
    before = current(store)
    store.write(lambda writer: prepare(writer, IVO, size=24), print)
    store.release()
    assert current(store) == before
    publish(store, IVO, removed=list(STAFF), size=24)
    with store.read() as index:
        assert texts(index, index.nearest(vector_of("anything", 24), 9)) == [IVO["ivo"].text]


def test_what_is_derived_lasts_as_long_as_its_version(store):
    def derived():
        with store.read() as index:
            return index.remember(contents)

    assert (first := derived()) is derived()
    publish(store, IVO)
    assert derived() != first
