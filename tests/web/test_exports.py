import json

from bioqa.cli.main import main
from bioqa.directory import Search
from bioqa.web.exports import NOT_FOUND, answer_csv, directory_csv, matches_csv

FORMULA = '=1+1, "she says"; Zoë studies lava flows.'
PEOPLE = [
    {"id": "007", "name": "Zoë Ångström", "bio": FORMULA},
    {"id": "@tb", "name": "Tomas Berg", "bio": "Tomas Berg studies lava flows. He was born in Uppsala."},
]


def test_a_spreadsheet_program_reads_every_export_as_the_text_that_was_written(make_qa, spreadsheet):
    qa = make_qa({"people.jsonl": "\n".join(map(json.dumps, PEOPLE))})
    *lists, compared = spreadsheet(
        directory_csv(qa.browse(Search("lava flows")).entries),
        matches_csv(qa.match("lava flows")),
        answer_csv(qa.ask("Who studies lava flows?")),
        answer_csv(qa.ask("Where were Tomas Berg and Zoë Ångström born?")),
    )
    for rows in lists:
        assert {row["name"] for row in rows} == {"Zoë Ångström", "Tomas Berg"}
        assert f"'{FORMULA}" in [row["quote"] for row in rows]
    assert [(row["match"], row["detail"]) for row in compared] == [("found", "Uppsala"), (NOT_FOUND, NOT_FOUND)]


def test_a_spreadsheet_program_reads_the_career_facts(make_qa, spreadsheet, capsys):
    bio = "Zoë Ångström received her PhD from the University of Tromsø in 2009."
    qa = make_qa({"people.jsonl": json.dumps({"id": "=zoe", "name": "Zoë Ångström", "bio": bio})})
    assert main(["facts", "--csv", "--index", str(qa.settings.index)]) == 0
    ((fact,),) = spreadsheet(capsys.readouterr().out.removeprefix("\ufeff"))
    assert (fact["person_id"], fact["value"], fact["end"], fact["quote"]) == (
        "'=zoe",
        "University of Tromsø",
        2009,
        bio,
    )
