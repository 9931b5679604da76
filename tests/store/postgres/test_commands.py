"""Every command on a database, from a folder that holds neither a corpus nor an index."""

import json
from pathlib import Path

import pytest

from bioqa import BioQA
from bioqa.cli.main import main

pytestmark = [pytest.mark.slow, pytest.mark.models]

CORPUS = Path(__file__).parents[1] / "format1" / "corpus"


@pytest.fixture
def command(database_url, postgres, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("BIOQA_DATABASE_URL", database_url)
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0):
        exit_code, said = main(list(map(str, arguments))), capsys.readouterr()
        assert exit_code == code, said.err
        assert postgres.password not in said.out + said.err
        return json.loads(said.out) if "--json" in arguments else said.out + said.err

    return run


def test_every_command_uses_the_database(command):
    assert "There is no index in postgresql://" in command("people", code=2)
    assert command("index", CORPUS, "--json")["people"] == 3
    assert command("index", CORPUS, "--json")["embedded"] == 0
    assert "corpus" in command("index", code=2)
    assert list(Path().iterdir()) == []

    assert [person["name"] for person in command("people", "--json")] == ["Ada Roe", "Ben Poe", "Cy Dovetail"]
    cited = command("ask", "Who restores theorbos?", "--json")["citations"][0]
    assert command("show", cited["document_id"], "--json")["text"][cited["start"] : cited["end"]] == cited["quote"]
    assert "Norvik University" in command("facts", "--person", "ada-roe")
    assert command("match", "Repairing theorbos and lutes", "--json")["people"][0]["name"] == cited["person"]
    command("questions", "draft", "drafted.jsonl")
    assert command("eval", "drafted.jsonl", "--json")["metrics"]["overall"] > 0.5
    with BioQA() as qa:
        assert qa.profile("ada-roe").person.name == "Ada Roe"
        assert [person.id for person in qa.people(topic="theorbos")] == [cited["person_id"]]


def test_a_failure_is_one_line(postgres, run_cli):
    done = run_cli("people", env={"BIOQA_DATABASE_URL": postgres.url("nowhere")})
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
