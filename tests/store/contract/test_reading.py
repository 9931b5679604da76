"""People, documents and facts."""

import pytest

from bioqa.store import FactFilter, Mention
from tests.store.roll import STAFF, Bio


@pytest.fixture(scope="module")
def bios():
    extras = {"photo": "zed.png", "links": ["https://example.org/z"], "ocr": True, "categories": [["Team", "Ice"]]}
    return STAFF | {"zed": Bio("Ada-Zed Roe", "Zed welds.", former_ids=["zed-old"], extras=extras)}


def ids(people):
    return [person.id for person in people]


def test_people_sort_by_code_point_whatever_the_database_would_choose(index):
    assert ids(index.people()) == ["ada", "zed", "ben", "eli"]
    assert ids(index.people(limit=2, offset=1)) == ["zed", "ben"]
    assert index.people(limit=10**30, offset=10**30) == []


def test_a_query_matches_the_starts_of_words(index):
    assert (ids(index.people("ad")), index.count_people("ad")) == (["ada", "zed"], 2)
    assert ids(index.people("ELI zo")) == ["eli"]
    assert (ids(index.people("ad", among=["zed", "ben"])), index.count_people("", among=[])) == (["zed"], 0)
    assert index.people("feather") == []


def test_people_come_by_id_in_the_order_asked_and_by_a_retired_id(index):
    found = index.people_by_id(["eli", "nobody", "zed-old", "ada"])
    assert {asked: person.id for asked, person in found.items()} == {"eli": "eli", "zed-old": "zed", "ada": "ada"}
    assert list(found) == ["eli", "zed-old", "ada"]
    assert index.person("nobody") is None


def test_a_name_needs_one_token_of_each_group(index):
    asked = [[["ada"]], [["ada", "ben"], ["marlowick"]], [["ada"], ["marlowick"]]]
    assert list(map(ids, index.people_named_each(asked))) == [["ada", "zed"], ["ben"], []]
    assert index.is_name_token("zorn") and not index.is_name_token("glaciers")


def test_a_document_keeps_all_that_came_with_it(index):
    person, document = index.person("zed"), index.document("zed.md")
    assert (person.photo, person.links, person.sources) == ("zed.png", ["https://example.org/z"], ["zed.md"])
    assert (document.text, document.ocr, document.person_id) == ("Zed welds.", True, "zed")
    assert index.documents("zed") == [document] and index.document("none.md") is None
    assert index.categories() == [("zed", "Team", "Ice")]
    assert ids(index.owners("zed.md")) == ["zed"]


def test_passages_quote_their_documents_in_reading_order(index):
    passages = index.passages_of(["ben", "ada"])
    assert [passage.text for passage in passages] == f"{STAFF['ada'].text}\n{STAFF['ben'].text}".splitlines()
    assert all(index.document(one.document_id).text[one.start : one.end] == one.text for one in passages)


@pytest.mark.parametrize(
    ("where", "found"),
    [
        (FactFilter(), ["ada professor", "ada welder", "ben None"]),
        (FactFilter(["ben"]), ["ben None"]),
        (FactFilter([]), []),
        (FactFilter(values=["Norvik Shipyard"], roles=["welder"]), ["ada welder"]),
        (FactFilter(relations=["studied_at"]), []),
        (FactFilter(texts=["professor"]), ["ada professor"]),
        (FactFilter(starts=(2000, 2005)), ["ada professor", "ada welder"]),
    ],
)
def test_facts_pass_a_filter(index, where, found):
    assert [f"{fact.person_id} {fact.role}" for fact in index.facts.find(where)] == found
    assert index.facts.count(where) == len(found)
    assert index.facts.people(where) == {one.split()[0] for one in found}


def test_facts_are_counted_and_listed(index):
    facts = index.facts
    assert facts.people_by("value", FactFilter()) == {"Bergen University": 1, "Norvik Shipyard": 2}
    assert facts.count_people("role", FactFilter()) == 1
    assert facts.mentions() == [Mention("Bergen University", None, 1), Mention("Norvik Shipyard", None, 2)]
    assert facts.mentions(advisers=True) == []
    assert facts.roles() == [("worked_at", "professor"), ("worked_at", "welder")]
    assert facts.texts() == ["Bergen University", "Norvik Shipyard", "professor", "welder"]
    assert facts.brackets() == [("Bergen University", "BU).")]
    assert [fact.role for fact in facts.find(FactFilter(), 1, 1)] == ["welder"]
