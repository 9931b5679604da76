import csv
import io
import random

import ir_measures
import pytest

from bioqa.evaluation.exports import results_csv, trec_files

MEASURES = {"mrr": "RR", "ndcg@10": "nDCG@10"}
MEASURES |= {
    f"{ours}@{k}": f"{theirs}@{k}" for ours, theirs in (("hit", "Success"), ("recall", "R")) for k in (1, 3, 5, 10)
}


@pytest.mark.parametrize(("level", "prefix"), [("passages", ""), ("people", "person_")])
def test_ir_measures_gets_the_same_figures_from_the_trec_files(fake, level, prefix):
    dice = random.Random(0)
    fake.bios = {
        f"id {n}": (
            f"Name{n} Family{n}",
            [f"Line {line} is {dice.choice(['red', 'blue'])}." for line in range(3 + 3 * n)],
        )
        for n in range(12)
    }
    keys = [f"{person_id}/{line}" for person_id in fake.bios for line in range(3)]
    cases = [({"person_ids": ["id 0"], "answers": [" ".join(fake.bios["id 0"][1][:2])]}, fake.reply(ranks=keys[:3]))]
    for number in range(60):
        people = dice.sample(list(fake.bios), dice.randint(1, 4))
        labels = {"kind": "who"} if number % 3 else {"answers": ["red", "Line 1"]}
        reply = fake.reply(ranks=dice.sample(keys, dice.randint(0, 10)))
        cases.append(({"id": f"q {number}", "person_ids": people, **labels}, reply))
    run = fake.run(*cases)

    files = trec_files(run)
    labels, ranked = (
        ir_measures.read_trec_qrels(files[f"{level}.qrels"]),
        ir_measures.read_trec_run(files[f"{level}.run"]),
    )
    theirs = ir_measures.calc_aggregate([ir_measures.parse_measure(name) for name in MEASURES.values()], labels, ranked)
    for ours, name in MEASURES.items():
        assert 0 < run.metrics[prefix + ours] == pytest.approx(theirs[ir_measures.parse_measure(name)]), ours


def test_the_csv_has_a_row_for_each_question_and_no_formula(fake):
    fake.bios["ada"] = ("Ada Quill", ["Hello.", "@SUM(A1) at Initech"])
    labels = {"question": "=1+1", "people": ["Ada Quill"], "answers": ["Initech"]}
    run = fake.run((labels, fake.reply("@SUM(A1)", cites=["ada/1"], ranks=["ada/0", "ada/1"])))
    (row,) = csv.DictReader(io.StringIO(results_csv(run)))
    assert (row["question"], row["got"], row["stage"], row["rank"]) == ("'=1+1", "'@SUM(A1)", "misread", "2")
