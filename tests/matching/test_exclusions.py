import json

import pytest

from bioqa.errors import InputError

TEXT = "Glaciers and ice sheets"
PEOPLE = [
    {"id": "1", "name": "Ada Roe", "bio": "Ada studies glaciers.", "advisor": "Cy van Doe"},
    {"id": "2", "name": "Ben Poe", "bio": "Ben studies sea ice."},
    {"id": "3", "name": "Cy van Doe", "bio": "Cy drills ice cores."},
    {"id": "4", "name": "Dee Loe", "bio": "Dee maps moraines.", "advisor": "Ada Roe"},
    {"id": "5", "name": "Zed Roe", "bio": "Zed models snow."},
]


@pytest.fixture(scope="module")
def qa(make_qa):
    return make_qa({"people.jsonl": "\n".join(map(json.dumps, PEOPLE))})


@pytest.mark.parametrize(
    "authors",
    [
        "A. Roe and B. Poe",
        "A. Roe, and B. Poe.",
        "Ada Roe¹ & Ben Poe²",
        "Ada Roe1,2*, Ben Poe3†",
        "Ada Roeᵃ Ben Poeᵇ",
        "Roe AB, Poe B, et al.",
        "AB Roe, B Poe",
        "Roe, A. B., & Poe, B. (2021)",
        "Roe, Ada and Poe, Ben and others",
        "Roe, Ada; Poe, Ben",
        "Roe, Ada, Poe, Ben",
        "Ada Roe\r\nBen Poe\r\n",
        "1. Ada Beth Roe, PhD\n2. Dr. Ben Poe (Norvik University, Oslo)",
        "Authors: ADA ROE <ada@example.org> · BEN POE",
        "1, 2",
    ],
)
def test_an_author_list_is_read_as_it_is_pasted(qa, authors):
    matches = qa.match(TEXT, exclude=[authors])
    assert [person.name for person in matches.left_out] == ["Ada Roe", "Ben Poe"]
    assert {person.id for person in matches.people} == {"3", "4", "5"}
    assert matches.note == ""


@pytest.mark.parametrize("authors", ["Loe¹ & Poe²", "Loe, Poe"])
def test_surnames_alone_will_do(qa, authors):
    assert [person.name for person in qa.match(TEXT, exclude=[authors]).left_out] == ["Dee Loe", "Ben Poe"]


def test_unknown_authors_are_reported_and_do_not_take_a_stranger_with_them(qa):
    matches = qa.match(TEXT, exclude=["Roe, Quentin; Poe B; M. Moe"])
    assert [(person.name, person.reason) for person in matches.left_out] == [("Ben Poe", "listed as “Poe B”")]
    assert matches.note.startswith("“Roe, Quentin”, “M. Moe” were not left out")


def test_advisers_and_students_are_left_out_on_request_with_the_quote_that_says_why(qa):
    matches = qa.match(TEXT, exclude=["A. Roe"], exclude_related=True)
    assert [(person.name, person.reason) for person in matches.left_out] == [
        ("Ada Roe", "listed as “A. Roe”"),
        ("Cy van Doe", "adviser of Ada Roe"),
        ("Dee Loe", "student of Ada Roe"),
    ]
    assert "Cy van Doe" in matches.left_out[1].citation.quote
    assert {person.id for person in matches.people} == {"2", "5"}


def test_a_list_past_the_limit_is_refused(qa):
    with pytest.raises(InputError, match="limit"):
        qa.match(TEXT, exclude=["Ada Roe, " * 20_000])
