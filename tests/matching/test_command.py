import json

import pytest


def test_a_batch_echoes_ids_ranks_everyone_and_outlives_bad_rows(researchers, run_cli, tmp_path):
    rows = [
        {"id": "robots", "text": "A robot hand that learns to grasp."},
        {"id": 2},
        {"id": "odd", "text": "Robots", "exclude": "Tomas Okonjo"},
        {"id": "conflict", "text": "A robot hand that learns to grasp.", "exclude": ["Tomas Okonjo"]},
    ]
    (tmp_path / "texts.jsonl").write_text("\n".join(map(json.dumps, rows)))
    done = run_cli(
        "match", "--batch", tmp_path / "texts.jsonl", "--top", 3, "--json", "--index", researchers.settings.index
    )
    robots, empty, odd, conflict = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 0
    assert (robots["id"], len(robots["people"]), robots["people"][0]["name"]) == ("robots", 3, "Tomas Okonjo")
    assert set(robots["people"][0]) == {"id", "name", "score", "citations"}
    assert (empty["id"], set(empty)) == (2, {"id", "error"})
    assert "must be a list" in odd["error"]
    assert conflict["people"] == robots["people"][1:]


def test_a_piped_text_prints_people_with_their_quotes(researchers, run_cli):
    done = run_cli(
        "match", "-", "--top", 1, "--index", researchers.settings.index, input="Auctions for bidders with budgets"
    )
    assert done.stdout.startswith("1. Renata Vidal (renata-vidal)")
    assert "Truthful Auctions with Budgets" in done.stdout


@pytest.mark.parametrize(("arguments", "cause"), [([], "either"), (["x", "--top", "0"], "--top"), (["x"], "no index")])
def test_a_mistake_gets_one_message(run_cli, tmp_path, arguments, cause):
    done = run_cli("match", *arguments, "--index", tmp_path)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr
