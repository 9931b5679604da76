"""`bioqa questions draft`: a starter set of questions for the owner to edit."""

import argparse
from pathlib import Path

from bioqa.cli.options import Commands, add_command, open_service, settings_from
from bioqa.cli.terminal import say
from bioqa.errors import BioQAError


def register(commands: Commands) -> None:
    summary = "Make question sets for `bioqa eval`."
    actions = commands.add_parser("questions", help=summary, description=summary).add_subparsers(
        title="actions", metavar="ACTION", required=True
    )
    parser = add_command(actions, "draft", "Write a starter set from the indexed bios.", run, "index")
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a new .jsonl, .yaml or .csv file (corpus/questions.jsonl)"
    )
    parser.add_argument("--count", type=int, default=50, metavar="N", help="at most this many questions (50)")


def run(args: argparse.Namespace) -> int:
    from bioqa.evaluation.drafting import TAG, draft_questions
    from bioqa.evaluation.sets.writing import create_set

    if args.count < 1:
        raise BioQAError("--count must be at least 1.")
    path = args.file or _default_path(settings_from(args).corpus)
    with open_service(args) as qa:
        questions = draft_questions(qa, args.count)
    if not questions:
        raise BioQAError("The index holds nobody to ask about. Add bios, and run `bioqa index`.")
    create_set(path, questions)
    say(f"Wrote {len(questions)} questions to {path}, tagged {TAG}.")
    say("They reuse the bios' words, which flatters retrieval. Check the labels, and reword them as a visitor would.")
    return 0


def _default_path(corpus: Path) -> Path:
    from bioqa.evaluation.sets.loading import DEFAULT_NAMES, default_set, set_folder

    if not corpus.exists():
        raise BioQAError(f"There is no corpus at {corpus}. Name a file for the questions, or set BIOQA_CORPUS.")
    if existing := default_set(corpus):
        raise BioQAError(f"{existing} already exists, and was left as it is. Name another file.")
    return set_folder(corpus) / DEFAULT_NAMES[0]
