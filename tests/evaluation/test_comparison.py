import json
from pathlib import Path

import pytest

from bioqa.errors import BioQAError
from bioqa.evaluation.ablation import ablate
from bioqa.evaluation.comparison import compare
from bioqa.evaluation.run import load_run
from bioqa.settings import Settings

INTERN = {"people": ["Ada Quill"], "answers": ["Initech"]}


def test_a_comparison_names_what_was_fixed_broken_and_changed(fake):
    right, none = fake.reply("Initech", cites=["ada/1"]), fake.reply(status="not_found")
    saved = fake.run((INTERN, none), (INTERN, none), (INTERN, right), (INTERN, right))
    fake.settings = Settings(caution=0.2)
    comparison = compare(saved, fake.run((INTERN, right), (INTERN, right), (INTERN, right), (INTERN, none)))
    assert [(change.id, change.was, change.now) for change in comparison.broken] == [("q4", "Initech", "no answer")]
    assert [change.id for change in comparison.fixed] == ["q1", "q2"]
    assert (comparison.differences["overall"].value, comparison.changed) == (0.25, ["caution: 0.4 -> 0.2"])


def test_differences_are_paired_so_the_same_answers_leave_no_doubt(mixed_run):
    difference = compare(mixed_run, mixed_run).differences["overall"]
    assert (difference.low, difference.high, difference.count) == (0, 0, 5)


def test_questions_pair_by_their_text_and_an_edited_label_is_not_a_fix(fake):
    reply = fake.reply("2019", cites=["ada/1"])
    saved = fake.run((INTERN, reply), (INTERN, reply))
    comparison = compare(saved, fake.run((INTERN | {"id": "moved"}, reply), (INTERN | {"answers": ["2019"]}, reply)))
    assert (comparison.paired, comparison.unpaired, comparison.fixed) == (1, 2, [])


def test_runs_of_different_sets_are_not_compared(fake, mixed_run):
    with pytest.raises(BioQAError, match="shares no question"):
        compare(mixed_run, fake.run((INTERN | {"question": "Other?"}, None)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_saved_run_reads_back_also_as_powershell_redirects_it(mixed_run, tmp_path, encoding):
    path = tmp_path / "run.json"
    path.write_text(mixed_run.model_dump_json(), encoding)
    assert load_run(path) == mixed_run


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format_version": 1, "crea', "not valid JSON"),
        ("[]", "no format_version"),
        (json.dumps({"format_version": 2}), "has format 2, and this bioqa reads up to 1"),
        (json.dumps({"format_version": 1}), "damaged at created_at"),
    ],
)
def test_a_file_that_is_no_saved_run_says_why(tmp_path, text, message):
    (tmp_path / "run.json").write_text(text)
    with pytest.raises(BioQAError, match=message):
        load_run(tmp_path / "run.json")


def test_an_ablation_adds_one_part_at_a_time_and_reuses_the_run_that_it_has(mixed_run):
    tried = []

    def evaluate_with(name, settings):
        tried.append((settings.retrieval, settings.rerank, settings.scope, settings.caution))
        return mixed_run

    assert len(ablate(Settings(caution=0.3), mixed_run, evaluate_with)) == 5
    assert tried == [
        ("dense", False, False, 0.3),
        ("keywords", False, False, 0.3),
        ("hybrid", False, False, 0.3),
        ("hybrid", True, False, 0.3),
    ]


def test_a_run_saved_in_the_first_format_still_compares(fake):
    saved = load_run(Path(__file__).with_name("run-format-1.json"))
    comparison = compare(saved, fake.run((INTERN, fake.reply("Initech", cites=["ada/1"]))))
    assert [(change.was, change.now) for change in comparison.fixed] == [("tides", "Initech")]
