"""Keyword and vector search over one version of the index."""

import json
import random

import pytest

from bioqa.lang.terms import terms
from bioqa.store import Store

TRADES = "bees glaciers violins bridges vaccines sonnets comets tariffs coral chess bread robots".split()
PLACES = "Oslo Lima Accra Hanoi Quebec Perth Tunis Kyoto Porto Almaty".split()


@pytest.fixture(scope="module")
def qa(make_qa):
    records = [
        {"id": f"{trade}{place}", "name": f"Kim {place}{trade}", "bio": f"Works on {trade} in {place}."}
        for trade in TRADES
        for place in PLACES
    ]
    files = {
        "staff.jsonl": "\n".join(map(json.dumps, records)),
        "li.txt": "Li Wenbo\n\nLi Wenbo writes C++ compilers. 他研究机器学习。\n",
        "jo.txt": "Jo Ashgrove\n\nJo Ashgrove writes C drivers.\n",
    }
    return make_qa(files)


@pytest.fixture
def index(qa):
    with Store(qa.settings.index).read() as snapshot:
        yield snapshot


@pytest.mark.parametrize(("text", "name"), [("C++", "Li Wenbo"), ("C", "Jo Ashgrove"), ("机器", "Li Wenbo")])
def test_terms_that_the_default_tokenizer_loses_are_found(index, text, name):
    assert {passage.person for passage in index.passages(index.containing([terms(text)]))} == {name}


@pytest.mark.parametrize("term", ['"', "NEAR(", "terms:", "*", "a OR b", "^", "'; DROP TABLE people; --"])
def test_a_term_is_never_read_as_query_syntax(index, term):
    assert index.best_keyword_matches([[term]], 5) == index.containing([[term]]) == index.people_with([[term]]) == []


def test_keyword_lists_are_complete(index):
    bees, oslo = [terms("bees")], [terms("Oslo")]
    assert len(index.people_with(bees)) == index.count_containing(bees[0][0]) == len(PLACES)
    assert index.people_with(bees, oslo) == ["beesOslo"]
    assert index.passages(index.best_keyword_matches(bees + oslo, 3))[0].person_id == "beesOslo"


def test_asking_for_more_passages_than_exist_gives_each_once(index):
    found = index.nearest(index.vectors(index.containing([terms("bees")], limit=1))[0], 10_000)
    assert len(found) == len(set(found)) == index.status.passages


def test_vector_search_is_exact(index):
    ids = [passage.id for passage in index.passages_of([person.id for person in index.people()])]
    vectors = index.vectors(ids)
    for query in index.vectors(random.Random(0).sample(ids, 30)):
        found = index.vectors(index.nearest(query, 10)) @ query
        assert found == pytest.approx(sorted(vectors @ query, reverse=True)[:10], abs=1e-5)


def test_initials_find_the_words_that_an_acronym_stands_for(index):
    assert {passage.person for passage in index.passages(index.with_initials("wcd", 10))} == {"Jo Ashgrove"}
    assert index.with_initials("zzz", 10) == index.with_initials("", 10) == []
