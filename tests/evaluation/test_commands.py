"""`bioqa eval` and `bioqa questions draft`, on a real index."""

import json

import pytest

from bioqa.cli.main import main
from bioqa.evaluation import load_set

BIOS = {
    "ada.md": "# Ada Quill\n\nAda Quill is an oceanographer. She interned at Initech in 2019.\n",
    "ben.md": "# Ben Orr\n\nBen Orr is a botanist who studies moss. He lives in Dunedin.\n",
}
QUESTIONS = """\
question,person,answer
Where did Ada Quill intern?,Ada Quill,Initech
Where does Ben Orr live?,Ben Orr,moss
Where does Kay Gone live?,Kay Gone,Oslo
Whose question is this?,,
"""


@pytest.fixture
def bioqa(make_qa, monkeypatch, capsys, tmp_path_factory):
    """Runs a command in this process, where the models are already loaded, from an empty folder."""
    settings = make_qa(BIOS).settings
    monkeypatch.setenv("BIOQA_CORPUS", str(settings.corpus))
    monkeypatch.setenv("BIOQA_INDEX", str(settings.index))
    monkeypatch.chdir(tmp_path_factory.mktemp("work"))

    def run(*args):
        capsys.readouterr()
        return main([str(arg) for arg in args]), *capsys.readouterr()

    run.corpus = settings.corpus
    return run


@pytest.fixture
def questions(bioqa):
    path = bioqa.corpus / "questions.csv"
    path.write_text(QUESTIONS)
    return path


def test_eval_finds_the_corpuss_set_and_reports_stale_and_bad_rows_apart(bioqa, questions):
    code, out, err = bioqa("eval", "--json")
    metrics = json.loads(out)["metrics"]
    assert (code, metrics["overall"], metrics["hit@5"]) == (0, 0.5, 1)
    assert "questions.csv line 4: stale label" in err
    assert "questions.csv line 5: bad row" in err


def test_fail_under_takes_overall_or_else_hit_at_5(bioqa, questions):
    assert bioqa("eval", "--fail-under", 0.5)[0] == 0
    code, _, err = bioqa("eval", "--fail-under", 0.51)
    assert (code, err.splitlines()[-1]) == (1, "overall is 0.500, below 0.51.")
    questions.write_text("question,person\nWhat does Ada Quill do?,Ben Orr\n")
    code, _, err = bioqa("eval", "--fail-under", 0.5)
    assert (code, err.splitlines()[-1]) == (1, "hit@5 is 0.000, below 0.5.")


def test_a_run_is_saved_compared_ablated_and_exported(bioqa, questions, tmp_path):
    out = tmp_path / "out"
    bioqa("eval", "--save", out / "run.json")
    (bioqa.corpus / "ada.md").write_text("# Ada Quill\n\nAda Quill is an oceanographer. She dislikes Initech.\n")
    bioqa("index")
    options = ["--against", out / "run.json", "--report", out / "r.html", "--csv", out / "r.csv", "--trec", out / "t"]
    code, printed, _ = bioqa("eval", "--ablate", *options)
    assert code == 0
    for text in (printed, (out / "r.html").read_text("utf-8")):
        assert all(part in text for part in ("Changed: the corpus", "Broken: 1", "keywords only", "+ person scoping"))
    assert len((out / "r.csv").read_text("utf-8").splitlines()) == 3
    assert (out / "t" / "people.qrels").read_text().startswith("line-2 0 ")


def test_no_output_lands_on_the_set_or_among_the_bios(bioqa, questions):
    for option, path, message in (
        ("--csv", questions, "is the question set"),
        ("--report", bioqa.corpus / "r.html", "inside"),
    ):
        code, _, err = bioqa("eval", option, path)
        assert (code, message in err) == (2, True)
    assert questions.read_text() == QUESTIONS


def test_an_owner_with_no_questions_is_led_to_a_draft_that_is_never_overwritten_or_indexed(bioqa):
    code, _, err = bioqa("eval")
    assert (code, "bioqa questions draft" in err) == (2, True)
    assert bioqa("questions", "draft")[0] == 0
    path = bioqa.corpus / "questions.jsonl"
    drafted = path.read_bytes()
    assert ["Initech"] in [question.answers for question in load_set(path).questions]
    assert (bioqa("questions", "draft")[0], bioqa("questions", "draft", path)[0], path.read_bytes()) == (2, 2, drafted)
    assert json.loads(bioqa("index", "--json")[1])["people"] == 2
    run = json.loads(bioqa("eval", "--json")[1])
    assert (run["stale"], run["bad_rows"], list(run["by_tag"])) == ([], [], ["machine-made"])
