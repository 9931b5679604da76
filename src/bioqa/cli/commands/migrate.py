"""`bioqa migrate`: copy an embedded index into PostgreSQL, with its vectors."""

import argparse
from functools import partial

from bioqa.cli.options import Commands, add_command, settings_from
from bioqa.cli.terminal import say, say_json, warn
from bioqa.errors import BioQAError


def register(commands: Commands) -> None:
    parser = add_command(commands, "migrate", "Copy the index's folder into a database.", run, "index", "json")
    parser.add_argument("--to", dest="database_url", metavar="URL", help="postgresql://... (BIOQA_DATABASE_URL)")
    parser.add_argument("--replace", action="store_true", help="overwrite another index that the database holds")


def run(args: argparse.Namespace) -> int:
    from bioqa.indexing.facts import fact_finder
    from bioqa.store import move_index

    settings = settings_from(args)
    if settings.database_url is None:
        raise BioQAError("Name the database with --to postgresql://user:password@host/database.")
    finder = partial(fact_finder, settings, warn)
    status, location = move_index(settings, settings.database_url, finder, warn, replace=args.replace)
    if args.json:
        say_json({"people": status.people, "passages": status.passages, "embedded": 0})
    else:
        say(f"{location} now holds the index: {status.people:,} people in {status.passages:,} passages.")
        say("Set BIOQA_DATABASE_URL to its address to use it.")
    return 0
