"""`bioqa show`: a document's text as it was extracted, which citations' offsets point into."""

import argparse

from bioqa.cli.options import Commands, add_command, open_service
from bioqa.cli.terminal import say, say_json, warn


def register(commands: Commands) -> None:
    parser = add_command(commands, "show", "Print a document's extracted text.", run, "index", "json")
    parser.add_argument("document_id", metavar="DOCUMENT_ID")


def run(args: argparse.Namespace) -> int:
    document = open_service(args).document(args.document_id)
    if args.json:
        say_json(document.model_dump())
    else:
        say(document.text)
        if document.ocr:
            warn("Some of this text was recognised in a scan, and may be misread.")
    return 0
