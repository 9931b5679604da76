"""`bioqa ask`: answer one question, or a file of them."""

import argparse
import json
from typing import Any

from bioqa.cli.batch import run_batch
from bioqa.cli.options import Commands, add_command, open_service
from bioqa.cli.terminal import describe, say, say_json
from bioqa.errors import BioQAError
from bioqa.schema import Answer

_PASSAGES_EXPLAINED = 10


def register(commands: Commands) -> None:
    parser = add_command(commands, "ask", "Answer a question from the index as it stands.", run, "index", "json")
    parser.add_argument("question", nargs="?", metavar="QUESTION")
    parser.add_argument("--person", action="append", metavar="ID", help="confine it to this person; may be repeated")
    parser.add_argument("--batch", metavar="FILE", help="JSON lines with id, question and history; - is standard input")
    parser.add_argument("--explain", action="store_true", help="also show the plan and each stage's scores")


def run(args: argparse.Namespace) -> int:
    if (args.question is None) == (args.batch is None):
        raise BioQAError("Give either a question or --batch FILE.")
    qa = open_service(args)
    if args.batch is None:
        answer = qa.ask(args.question, person_ids=args.person, explain=args.explain)
        if args.json:
            say_json(answer.model_dump())
        else:
            _show(answer)
        return 0

    def answer_row(row: dict[str, Any]) -> Answer:
        return qa.ask(row.get("question", ""), row.get("history"), args.person, explain=args.explain)

    qa.status()
    qa.warm()
    return run_batch(args.batch, answer_row, None if args.json else _show)


def _show(answer: Answer) -> None:
    say(answer.text)
    for number, citation in enumerate(answer.citations, 1):
        say(f"\n[{number}] {describe(citation)}")
    if answer.explanation:
        _explain(answer.explanation)


def _explain(explanation: dict[str, Any]) -> None:
    say(f"\nPlan: {json.dumps(explanation['plan'], ensure_ascii=False)}")
    say("\nRetrieved:\n  cosine  keywords  rerank  passage")
    for hit in explanation["retrieved"][:_PASSAGES_EXPLAINED]:
        rerank = f"{hit['rerank']:6.2f}" if "rerank" in hit else "     -"
        text = " ".join(hit["text"].split())[:70]
        say(f"  {hit['cosine']:6.2f}  {hit['keywords']:8.2f}  {rerank}  {hit['person']}: {text}")
    say("\nWeighed:")
    for candidate in explanation["weighed"]:
        scores = ", ".join(f"{name} {value:g}" for name, value in candidate["features"].items() if value)
        say(f"  {candidate['probability']:.2f}  {candidate['person']}: {' '.join(candidate['text'].split())[:70]}")
        say(f"        {scores}")
