"""Keyword and vector search over one version of the index."""

import random

import pytest

from bioqa.lang.terms import terms
from tests.store.roll import Bio, texts, vector_of

TRADES = "bees glaciers violins bridges vaccines sonnets comets tariffs coral chess bread robots".split()
PLACES = "Oslo Lima Accra Hanoi Quebec Perth Tunis Kyoto Porto Almaty".split()


@pytest.fixture(scope="module")
def bios():
    staff = {f"{t}{p}": Bio(f"Kim {p}{t}", f"Works on {t} in {p}.") for t in TRADES for p in PLACES}
    return staff | {
        "li": Bio("Li Wenbo", "Li Wenbo writes C++ compilers. 他研究机器学习。\nLives in Oslo, by a red\nkite farm."),
        "jo": Bio("Jo Ashgrove", "Jo Ashgrove writes C drivers."),
    }


@pytest.mark.parametrize(("text", "name"), [("C++", "Li Wenbo"), ("C", "Jo Ashgrove"), ("机器", "Li Wenbo")])
def test_terms_that_the_default_tokenizer_loses_are_found(index, text, name):
    assert {passage.person for passage in index.passages(index.containing([terms(text)]))} == {name}


@pytest.mark.parametrize(
    "term", ['"', "NEAR(", "terms:", "*", "a OR b", "^", "%s", "{a,b}", "'; DROP TABLE people; --"]
)
def test_a_term_is_never_read_as_query_syntax(index, term):
    assert index.best_keyword_matches([[term]], 5) == index.containing([[term]]) == index.people_with([[term]]) == []


def test_keyword_lists_are_complete(index):
    bees, oslo = [terms("bees")], [terms("Oslo")]
    assert len(index.people_with(bees)) == index.frequencies(["bee"])["bee"] == len(PLACES)
    assert index.people_with(bees, oslo) == ["beesOslo"]
    assert index.passages(index.best_keyword_matches(bees + oslo, 3))[0].person_id == "beesOslo"


def test_a_phrase_stands_in_order_and_within_one_passage(index):
    asked = [tuple(terms(text)) for text in ("kite farm", "farm kite", "red kite", "")]
    assert index.stated(asked) == {asked[0]}
    assert [texts(index, ids) for ids in index.containing_each([[one] for one in asked], 5)] == [
        ["kite farm."],
        [],
        [],
        [],
    ]


def test_a_person_may_have_the_groups_in_different_passages(index):
    groups = [terms("compilers")], [terms("kite")]
    assert (index.people_with(*groups), index.containing(*groups)) == (["li"], [])


def test_asking_for_nothing_finds_nothing(index):
    assert index.containing() == index.containing([]) == index.people_with() == index.people_with([]) == []
    assert index.best_keyword_matches([], 5) == index.passages([]) == index.passages_of([]) == []
    assert index.frequencies(["unheard"]) == {"unheard": 0}


def test_asking_for_more_passages_than_exist_gives_each_once(index):
    found = index.nearest(vector_of("anything"), 10**30)
    assert len(found) == len(set(found)) == index.status.passages


def test_vector_search_is_exact(index):
    ids = [passage.id for passage in index.passages_of([person.id for person in index.people()])]
    vectors = index.vectors(ids)
    for query in index.vectors(random.Random(0).sample(ids, 30)):
        found = index.vectors(index.nearest(query, 10)) @ query
        assert found == pytest.approx(sorted(vectors @ query, reverse=True)[:10], abs=1e-5)


def test_vectors_come_back_in_the_order_asked_at_half_precision(index):
    passages = index.passages_of(["li"])[::-1]
    stored = index.vectors([passage.id for passage in passages])
    assert stored.tolist() == [vector_of(passage.text).astype("f2").tolist() for passage in passages]


def test_initials_find_the_words_that_an_acronym_stands_for(index):
    assert {passage.person for passage in index.passages(index.with_initials(["wcd"], 10)[0])} == {"Jo Ashgrove"}
    assert index.with_initials(["zzz", ""], 10) == [[], []]
