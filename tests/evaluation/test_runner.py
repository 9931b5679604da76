import pytest

from bioqa.errors import BioQAError
from bioqa.evaluation import render_report, summary_lines
from bioqa.evaluation.figures import estimate
from bioqa.evaluation.summary import note_lines
from bioqa.settings import Settings

INTERN = {"people": ["Ada Quill"], "answers": ["Initech"]}
GONE = {"people": ["Kay Gone"]}
NOBODY = {"kind": "unanswerable"}


def test_the_answering_code_never_sees_a_label(fake):
    labels = {
        "question": "Where did she work?",
        "history": ["Who studies the sea?"],
        "kind": "followup",
        "evidence": ["interned at Initech"],
        "person_ids": ["ada"],
        "maybe": ["Ben Orr"],
        "tags": ["career"],
    }
    fake.judge(INTERN | labels)
    assert fake.asked == [(("Where did she work?", ("Who studies the sea?",)), {"explain": True})]


def test_each_figure_is_a_mean_over_the_questions_that_it_applies_to(mixed_run):
    expected = {
        "overall": (0.5, 5),
        "wrong": (0.2, 5),
        "declined": (0.25, 4),
        "wrong_person": (0, 3),
        "hit@1": (1 / 3, 3),
        "hit@5": (2 / 3, 3),
        "mrr": (0.5, 3),
        "person_hit@1": (0.75, 4),
        "latency_p50_ms": (30, 5),
        "latency_p95_ms": (408, 5),
    }
    for name, (value, count) in expected.items():
        assert (mixed_run.metrics[name], mixed_run.figures[name].count) == (pytest.approx(value), count), name


def test_figures_are_given_by_kind_and_by_tag(mixed_run):
    assert [mixed_run.metrics[kind] for kind in ("fact", "who", "unanswerable")] == pytest.approx([1 / 3, 0.5, 1])
    assert mixed_run.metrics["missed"] == 0.25
    assert "summary" not in mixed_run.metrics
    career = mixed_run.by_tag["career"]["overall"]
    assert (career.value, career.count, career.low, career.high) == (0.5, 2, 0, 1)


def test_the_interval_is_repeatable_and_near_the_normal_one():
    marks = [1] * 140 + [0] * 60
    margin = 1.96 * (0.7 * 0.3 / 200) ** 0.5
    figure = estimate(marks)
    assert figure == estimate(marks)
    assert (figure.low, figure.high) == pytest.approx((0.7 - margin, 0.7 + margin), abs=0.01)


def test_a_question_and_a_person_are_scored_on_retrieving_that_person(fake):
    run = fake.run(({"people": ["Ada Quill"]}, fake.reply("moss", ranks=["ben/0", "ada/2"])))
    assert (run.headline, run.metrics["hit@1"], run.metrics["hit@5"], run.failures) == ("hit@5", 0, 1, [])
    assert "overall" not in run.metrics


@pytest.mark.parametrize(
    ("labels", "reason"),
    [
        ({"people": ["Kay Gone"], "answers": ["Initech"]}, '"Kay Gone" is not a person'),
        (NOBODY | GONE, '"Kay Gone" is not a person'),
        ({"kind": "ambiguous", "people": ["Cy Dunn", "Cy Dunn"]}, "one of its namesakes is not in the index"),
        ({"person_ids": ["kay"]}, '"kay" is not a person'),
        ({"kind": "who", "people": ["Ada Quill", "Kay Gone"]}, '"Kay Gone" is not a person'),
        ({"people": ["Ada Quill"], "evidence": ["studies moss"]}, '"studies moss" is not in the bio of Ada Quill'),
        ({"people": ["Ada Quill"], "answers": ["Hooli"]}, '"Hooli" is not in the bio'),
        ({"people": ["Ada Quill"], "answers": ["yes"], "evidence": ["at Hooli"]}, '"at Hooli" is not in the bio'),
    ],
)
def test_a_stale_label_is_reported_apart_and_is_no_failure(fake, labels, reason):
    run = fake.run((INTERN, fake.reply("Initech", cites=["ada/1"], ranks=["ada/1"])), (labels, None))
    assert (run.metrics["overall"], run.metrics["hit@1"], len(fake.asked)) == (1, 1, 1)
    (note,) = note_lines(run)
    assert note.startswith(f"set.jsonl line 2: stale label, left out: {reason}")


def test_reworded_evidence_is_noted_and_still_scored_while_the_answer_stands(fake):
    run = fake.run((INTERN | {"evidence": ["was an intern at Initech"]}, fake.reply("Initech", cites=["ada/1"])))
    assert (run.metrics["overall"], [note.scored for note in run.stale]) == (1, [True])


@pytest.mark.parametrize(
    ("question", "counts"),
    [
        ("How old is kay gone?", False),
        ("What is Kay's age?", False),
        ("Is Kay tall?", False),
        ("How old is Kay Stranger?", True),
        ("Where has Ada gone?", True),
        ("How old is Lee Stranger?", True),
    ],
)
def test_a_question_that_labels_nobody_is_set_aside_if_it_names_someone_who_has_gone(fake, question, counts):
    run = fake.run((INTERN, None), (GONE, None), (NOBODY | {"question": question}, None))
    assert run.metrics["overall"] == (0.5 if counts else 0)


@pytest.mark.parametrize("own_first", [False, True])
def test_the_questions_of_replaced_bios_do_not_inflate_the_score_of_ones_own(fake, own_first):
    others = [{"people": [name]} for name in ("Lee Left", "Mo Moved")]
    old = [(labels, None) for labels in (GONE, NOBODY | GONE, NOBODY, *others)]
    own = [(NOBODY, None), (INTERN, fake.reply("Initech", cites=["ada/1"])), (INTERN, None)]
    run = fake.run(*(own + old if own_first else old + own))
    assert (run.metrics["overall"], run.set_aside) == (pytest.approx(2 / 3), 5)


def test_one_person_leaving_costs_no_question_about_the_others(fake):
    run = fake.run((GONE, None), (NOBODY, None), (GONE, None), (INTERN, None))
    assert [result.question.id for result in run.results] == ["q2", "q4"]


def test_a_run_says_which_index_it_measured(fake):
    fake.location, fake.version = "bios/index", "7"
    run = fake.run((INTERN, None))
    said = "bios/index (people: 5, passages: 0, version 7)"
    assert f"Index: {said}" in summary_lines(run) and said in render_report(run)


def test_another_corpuss_set_does_not_pass_on_its_unanswerable_questions(fake):
    with pytest.raises(BioQAError, match=r'Line 1: "Kay Gone".*another corpus'):
        fake.run(({"people": ["Kay Gone"]}, None), ({"kind": "unanswerable"}, None))


def test_a_question_that_the_service_refuses_is_a_bad_row(fake):
    run = fake.run((INTERN | {"question": "why " * 600}, None), (INTERN, None))
    assert ([(row.line, row.reason) for row in run.bad_rows], len(run.results)) == (
        [(1, "The question is too long.")],
        1,
    )


def test_a_run_says_when_the_index_changed_under_it(fake):
    fake.warm = lambda: setattr(fake, "version", "2")
    assert "index changed" in fake.run((INTERN, None)).warnings[0]


def test_a_run_records_its_settings_and_no_secret(fake):
    fake.settings = Settings(rerank=False, reader="some/reader", auth="me:hunter2", llm_base_url="http://u:hunter2@x")
    run = fake.run((INTERN, None))
    assert (run.settings["rerank"], run.models["reader"], run.corpus_hash) == (False, "some/reader", "c0")
    assert "hunter2" not in run.model_dump_json()


def test_the_summary_lists_wrong_answers_first(mixed_run):
    lines = summary_lines(mixed_run)
    start = lines.index("q2 [misread] Q2?")
    assert lines[start + 1 : start + 4] == [
        "    expected: Initech (Ada Quill)",
        "    got: tides",
        "q3 [not_retrieved] Q3?",
    ]
