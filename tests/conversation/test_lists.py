import json

import pytest


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who built Firnflow?", ["Ingrid Sørvik"]),
        ("Who works on RL?", ["Mei-ling Qiao"]),
        ("who knows C++", ["Will Thackeray"]),
        ("Do we have any musicians?", ["Robert Vance"]),
        ("Who studied at Uppsala University?", ["Ingrid Sørvik", "Will Thackeray"]),
        ("Who has worked at Uppsala University?", ["Mei-ling Qiao"]),
        ("Who studied at Uppsala University and keeps bees?", ["Ingrid Sørvik"]),
        ("Who are Ingrid Sørvik's students?", ["Mei-ling Qiao"]),
        ("Who works on glaciers or wind farms?", ["Ingrid Sørvik", "Mei-ling Qiao"]),
    ],
)
def test_a_list_holds_those_who_fit_each_with_a_citation(qa, names, question, expected):
    answer = qa.ask(question)
    assert names(answer) == expected
    assert {person.id for person in answer.people} <= {citation.person_id for citation in answer.citations}


@pytest.mark.parametrize("question", ["Who studies volcanoes?", "Who has worked at NASA?", "Who does not know Rust?"])
def test_nobody_is_listed_without_evidence(qa, question):
    answer = qa.ask(question)
    assert (answer.status, answer.people) == ("not_found", [])


def test_everyone_can_be_counted(qa):
    assert qa.ask("How many people are there?").answer == "5"


@pytest.mark.parametrize("size", [12, 60])
def test_a_list_and_its_count_are_complete_however_long(make_qa, size):
    def record(number, told):
        name = f"Tam{chr(97 + number % 26)}ra Vel{chr(97 + number // 26)}ski"
        return json.dumps({"id": f"p{number}", "name": name, "bio": f"{name} is a baker. {name} {told}."})

    graduates = [record(n, f"graduated from Harrowgate College in {1950 + n}") for n in range(size)]
    others = [record(size + n, "graduated from Millbrook College") for n in range(5)]
    qa = make_qa({"people.jsonl": "\n".join(graduates + others)})
    listed, counted = (
        qa.ask("Who studied at Harrowgate College?"),
        qa.ask("How many people studied at Harrowgate College?"),
    )
    assert {person.id for person in listed.people} == {f"p{n}" for n in range(size)}
    assert counted.answer == str(size)


def test_a_school_whose_name_ends_another_s_is_told_apart(make_qa):
    told = ["graduated from Harrowgate College"] * 26 + [
        "graduated from North Harrowgate College, and later from Harrowgate College",
        "attended Elm (N.Y.) Academy and Harrowgate College",
        "graduated from North Harrowgate College",
    ]
    records = [{"id": f"p{n}", "name": f"Tam Vel{chr(97 + n % 26)}ski", "bio": f"Tam {t}."} for n, t in enumerate(told)]
    qa = make_qa({"people.jsonl": "\n".join(map(json.dumps, records))})
    assert {person.id for person in qa.ask("Who studied at Harrowgate College?").people} == {f"p{n}" for n in range(28)}
    assert {person.id for person in qa.ask("Who studied at North Harrowgate College?").people} == {"p26", "p28"}


def test_a_kind_of_school_takes_in_every_named_one(make_qa):
    records = [
        {"id": f"p{n}", "name": f"Tam Vel{chr(97 + n)}ski", "bio": f"Tam graduated from Elm{chr(97 + n)} Law School."}
        for n in range(26)
    ]
    qa = make_qa({"people.jsonl": "\n".join(map(json.dumps, records))})
    assert len(qa.ask("Who went to law school?").people) == 26


def test_a_place_is_not_another_with_the_same_stem(make_qa):
    places = ["Elmwells"] * 24 + ["Elmwells's old town", "Elmwell's", "Elmwell Green"]
    records = [
        {"id": f"p{n}", "name": f"Tam Vel{chr(97 + n % 26)}{n // 26 * 'o'}ski", "bio": f"Tam was born in {place}."}
        for n, place in enumerate(places)
    ]
    qa = make_qa({"people.jsonl": "\n".join(map(json.dumps, records))})
    found = {person.id for person in qa.ask("Who was born in Elmwells?").people}
    assert found == {f"p{n}" for n in range(26)}


def test_one_sentence_in_a_passage_about_other_things_is_enough(make_qa, names):
    told = "audits payroll systems for county councils. She has a diploma in bookkeeping. She trains new clerks."
    qa = make_qa(
        {
            "ada.md": f"# Ada Quill\n\nAda Quill {told} On Sundays she goes kayaking.",
            "eve.md": f"# Eve Marsh\n\nEve Marsh {told}",
        }
    )
    assert names(qa.ask("kayaking")) == ["Ada Quill"]
