"""`bioqa facts` and `bioqa --version`."""

import csv
import io
import json
from importlib.metadata import version

import pytest

from bioqa.cli.main import main

RECORDS = [
    {
        "id": "=ada",
        "name": "Ada Roe",
        "bio": "Ada Roe is a professor at Norvik University. She was advised by Ben Poe.",
    },
    {"id": "ben", "name": "Ben Poe", "bio": "Ben Poe received his PhD from the University of Tromsø."},
]


@pytest.fixture(scope="module")
def qa(make_qa):
    return make_qa({"staff.jsonl": "\n".join(map(json.dumps, RECORDS))})


@pytest.fixture
def facts(qa, capsys):
    def run(*arguments):
        return main(["facts", "--index", str(qa.settings.index), *arguments]), *capsys.readouterr()

    return run


def test_each_fact_has_an_exact_quote_and_an_adviser_is_linked(facts, qa):
    found = json.loads(facts("--json")[1])
    assert [(fact["person_id"], fact["relation"], fact["value"], fact["adviser_id"]) for fact in found] == [
        ("=ada", "worked_at", "Norvik University", None),
        ("=ada", "advised_by", "Ben Poe", "ben"),
        ("ben", "studied_at", "University of Tromsø", None),
    ]
    for cited in (fact["citation"] for fact in found):
        assert qa.document(cited["document_id"]).text[cited["start"] : cited["end"]] == cited["quote"]


def test_one_persons_facts_read_as_lines(facts):
    assert facts("--person", "ben")[1].startswith("Ben Poe: studied at University of Tromsø (doctorate")


def test_csv_is_marked_as_utf8_and_holds_no_formula(facts):
    rows = list(csv.DictReader(io.TextIOWrapper(io.BytesIO(facts("--csv")[1].encode()), "utf-8-sig")))
    assert [(row["person"], row["person_id"]) for row in rows] == [*[("Ada Roe", "'=ada")] * 2, ("Ben Poe", "ben")]


@pytest.mark.parametrize(("arguments", "cause"), [(["--person", "x"], "Nobody"), (["--csv", "--json"], "Choose one")])
def test_a_mistake_is_named(facts, arguments, cause):
    code, output, errors = facts(*arguments)
    assert (code, output, cause in errors) == (2, "", True)


def test_the_version_needs_no_command(run_cli):
    done = run_cli("--version")
    assert (done.returncode, done.stdout) == (0, f"bioqa {version('bioqa')}\n")
