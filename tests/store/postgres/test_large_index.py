"""Past a certain size, vectors are searched through lists. Here that size is small."""

import pytest

from tests.store.roll import Bio, prepare, publish, texts, vector_of

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _small_is_large(monkeypatch):
    monkeypatch.setattr("bioqa.store.postgres.vectors.MOST_SCANNED", 500)


def crowd(numbers):
    return {f"p{n}": Bio(f"Kim {n}", "\n".join(f"Kim {n} has hobby {line}." for line in range(100))) for n in numbers}


@pytest.fixture
def store(opener, database_url):
    publish(store := opener(database_url), crowd(range(20)))
    return store


@pytest.fixture
def lists(sql):
    return lambda: sql("SELECT indexname FROM pg_indexes WHERE indexdef LIKE '%ivfflat%'")


def nearest(store, text, limit=1, size=16):
    with store.read() as index:
        return texts(index, index.nearest(vector_of(text, size), limit))


def test_a_search_goes_through_the_lists_and_on_until_it_has_enough(store, sql):
    assert nearest(store, "Kim 7 has hobby 7.") == ["Kim 7 has hobby 7."]
    assert len(set(nearest(store, "anything", 1500))) == 1500
    store.release()
    while sql("SELECT FROM pg_stat_activity WHERE application_name = 'bioqa' AND datname = current_database()"):
        pass  # A connection reports what it did as it ends.
    assert sql("SELECT idx_scan > 0 FROM pg_stat_user_indexes WHERE indexrelname LIKE 'lists%'") == [(True,)]


def test_search_within_a_person_misses_nothing(store):
    with store.read() as index:
        passages = index.passages_of(["p3"])
        cosines = index.vectors([passage.id for passage in passages]) @ vector_of("anything")
    exact = [vector_of(f"Kim 3 has hobby {line}.") @ vector_of("anything") for line in range(100)]
    assert cosines == pytest.approx(exact, abs=1e-3)


def test_an_edit_keeps_the_lists_and_is_found_in_them_once_published(store, lists):
    before, new = lists(), {"ivo": Bio("Ivo Tarn", "Ivo breeds axolotls.")}
    store.write(lambda writer: prepare(writer, new), print)
    assert nearest(store, "Ivo breeds axolotls.")[0].startswith("Kim")
    publish(store, new, removed=["p7"])
    assert nearest(store, "Ivo breeds axolotls.") == ["Ivo breeds axolotls."]
    assert not any(text.startswith("Kim 7 ") for text in nearest(store, "Kim 7 has hobby 7.", 50))
    assert lists() == before


@pytest.mark.parametrize("size", [16, 24])
def test_new_vectors_get_new_lists(store, lists, size):
    before = lists()
    publish(store, crowd(range(20, 35)), removed=list(crowd(range(20))), size=size)
    assert len(lists()) == 1 and lists() != before
    assert nearest(store, "Kim 22 has hobby 7.", size=size) == ["Kim 22 has hobby 7."]


def test_an_index_that_has_become_small_is_scanned_whole_again(store, lists):
    publish(store, {}, removed=list(crowd(range(1, 20))))
    assert lists() == []
    assert len(nearest(store, "anything", 999)) == 100
