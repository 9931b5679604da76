"""`bioqa eval`: scores retrieval and answers on a set of labelled questions."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from bioqa.cli.options import Commands, add_command, settings_from
from bioqa.cli.terminal import say, say_json, warn
from bioqa.errors import BioQAError
from bioqa.settings import Settings

if TYPE_CHECKING:
    from bioqa.evaluation import QuestionSet, Run
    from bioqa.evaluation.ablation import Ablation
    from bioqa.evaluation.comparison import Comparison

_PROGRESS_EVERY = 25  # Questions; a line every few seconds.


def register(commands: Commands) -> None:
    parser = add_command(commands, "eval", "Score retrieval and answers on labelled questions.", run, "index", "json")
    add = parser.add_argument
    add("questions", nargs="?", type=Path, metavar="QUESTIONS", help="JSON Lines, YAML or CSV (corpus/questions.*)")
    add("--fail-under", type=share, metavar="X", help="exit 1 if overall (hit@5, with no answer labels) is below X")
    add("--failures", action="store_true", help="list every failure, not just the first few")
    add("--ablate", action="store_true", help="also score each part of retrieval, side by side")
    add("--against", type=Path, metavar="RUN.json", help="compare with a saved run")
    add("--save", type=Path, metavar="RUN.json", help="save this run")
    add("--report", type=Path, metavar="FILE.html", help="write a self-contained report")
    add("--csv", type=Path, metavar="FILE.csv", help="write each question's result, for a spreadsheet")
    add("--trec", type=Path, metavar="DIR", help="write the rankings and labels in TREC format")


def share(text: str) -> float:
    value = float(text)
    if not 0 <= value <= 1:
        raise argparse.ArgumentTypeError(f"{text} is not between 0 and 1")
    return value


def run(args: argparse.Namespace) -> int:
    from bioqa.evaluation import default_set, load_set, summary
    from bioqa.evaluation.ablation import ablate
    from bioqa.evaluation.comparison import compare
    from bioqa.evaluation.run import load_run

    settings = settings_from(args)
    path = args.questions or default_set(settings.corpus)
    if path is None:
        raise BioQAError(f"{settings.corpus} has no questions.jsonl. Name a set, or run `bioqa questions draft`.")
    question_set = load_set(path)
    saved = load_run(args.against) if args.against else None
    _check_outputs(args, path, settings.corpus)

    outcome = _evaluate(question_set, "Asked", settings)
    for line in summary.note_lines(outcome):
        warn(line)
    comparison = compare(saved, outcome) if saved else None
    ablation = None
    if args.ablate:
        ablation = ablate(settings, outcome, lambda name, variant: _evaluate(question_set, f"{name}: asked", variant))
    _write(args, outcome, comparison, ablation)
    _print(args, outcome, comparison, ablation)

    value = outcome.metrics[outcome.headline]
    if args.fail_under is not None and round(value, 9) < args.fail_under:
        warn(f"{outcome.headline} is {value:.3f}, below {args.fail_under}.")
        return 1
    return 0


def _evaluate(question_set: "QuestionSet", label: str, settings: Settings) -> "Run":
    from bioqa.evaluation import evaluate
    from bioqa.service import BioQA

    def progress(done: int, total: int) -> None:
        if done % _PROGRESS_EVERY == 0 or done == total:
            warn(f"{label} {done} of {total}")

    with BioQA(settings=settings, progress=warn) as qa:
        return evaluate(qa, question_set, progress=progress)


def _check_outputs(args: argparse.Namespace, questions: Path, corpus: Path) -> None:
    """Before the run, which takes a while."""
    files = [path for path in (args.save, args.report, args.csv) if path]
    for path in [*files, *([args.trec] if args.trec else [])]:
        if path.exists() and path.samefile(questions):
            raise BioQAError(f"{path} is the question set, and would be overwritten. Name another file.")
        if path.resolve().is_relative_to(corpus.resolve()):
            raise BioQAError(f"{path} is inside the corpus, where it would be read as a bio. Write it elsewhere.")
        if path in files and path.is_dir():
            raise BioQAError(f"{path} is a folder. Name a file.")
        (path.parent if path in files else path).mkdir(parents=True, exist_ok=True)


def _write(args: argparse.Namespace, run: "Run", comparison: "Comparison | None", ablation: "Ablation | None") -> None:
    from bioqa.evaluation import render_report
    from bioqa.evaluation.exports import results_csv, trec_files

    files = {args.trec / name: text.encode() for name, text in trec_files(run).items()} if args.trec else {}
    if args.save:
        files[args.save] = run.model_dump_json().encode()
    if args.report:
        files[args.report] = render_report(run, comparison, ablation).encode()
    if args.csv:
        files[args.csv] = results_csv(run).encode("utf-8-sig")
    for path, data in files.items():
        path.write_bytes(data)
        warn(f"Wrote {path}")


def _print(args: argparse.Namespace, run: "Run", comparison: "Comparison | None", ablation: "Ablation | None") -> None:
    from pydantic_core import to_jsonable_python

    from bioqa.evaluation import summary

    if args.json:
        extras = {name: part for name, part in (("comparison", comparison), ("ablation", ablation)) if part}
        say_json(run.model_dump(mode="json") | to_jsonable_python(extras))
        return
    lines = summary.summary_lines(run, all_failures=args.failures)
    if comparison:
        lines += ["", *summary.comparison_lines(comparison)]
    if ablation:
        lines += ["", *summary.ablation_lines(ablation)]
    say("\n".join(lines))
