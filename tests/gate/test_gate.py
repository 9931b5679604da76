"""Quality on invented bios, with the real models. docs/evaluation.md says how to see why a figure fell."""

from pathlib import Path

import pytest

from bioqa import BioQA
from bioqa.evaluation import evaluate, load_set, summary_lines
from bioqa.search.retrieval import Retriever

pytestmark = pytest.mark.models

HERE = Path(__file__).parent

# A little short of what is measured, since int8 arithmetic differs between CPUs and can flip a question or two.
FLOORS = {
    "overall": 0.90,
    "fact": 0.82,
    "followup": 0.80,
    "who": 0.90,
    "yesno": 0.85,
    "compare": 0.80,
    "summary": 0.80,
    "unanswerable": 0.84,
    "ambiguous": 0.80,
    "hit@1": 0.82,
    "hit@5": 0.93,
}
CEILINGS = {"wrong": 0.05, "wrong_person": 0.02}


def shortfalls(metrics):
    low = {name: value for name, value in metrics.items() if value < FLOORS.get(name, value)}
    return low | {name: value for name, value in metrics.items() if value > CEILINGS.get(name, value)}


@pytest.fixture(scope="module")
def qa(tmp_path_factory):
    with BioQA(HERE / "corpus", index=tmp_path_factory.mktemp("index")) as qa:
        qa.sync()
        yield qa


@pytest.fixture
def questions():
    return load_set(HERE / "questions.jsonl")


def test_quality_has_not_dropped(qa, questions):
    run = evaluate(qa, questions)
    assert qa.status().people == len(list((HERE / "corpus").iterdir()))
    assert (run.stale, run.bad_rows) == ([], []), "A question that is left out could hide a failure."
    assert run.metrics.keys() >= {*FLOORS, *CEILINGS}
    assert shortfalls(run.metrics) == {}, "\n".join(summary_lines(run, all_failures=True))


def test_a_broken_retriever_fails_the_gate(qa, questions, monkeypatch):
    rerank = Retriever.rerank
    monkeypatch.setattr(Retriever, "rerank", lambda *args, **options: rerank(*args, **options)[::-1])
    questions.questions = [
        question for question in questions.questions if question.is_factual
    ]  # All that hit@k counts.
    assert "hit@1" in shortfalls(evaluate(qa, questions).metrics)


def test_the_sample_questions_fit_the_sample_corpus(tmp_path):
    corpus = HERE.parent.parent / "corpus"
    with BioQA(corpus, index=tmp_path) as qa:
        assert qa.sync().people == 3
        run = evaluate(qa, load_set(corpus / "questions.jsonl"))
    assert (run.stale, run.bad_rows) == ([], [])
    assert run.metrics["wrong_person"] == 0
