"""`bioqa people`: who is in the index."""

import argparse

from bioqa.cli.options import Commands, add_command, open_service
from bioqa.cli.terminal import one_line, say, say_json


def register(commands: Commands) -> None:
    add_command(commands, "people", "List who is in the index.", run, "index", "json")


def run(args: argparse.Namespace) -> int:
    people = open_service(args).people()
    if args.json:
        say_json([person.model_dump() for person in people])
        return 0
    for person in people:
        aliases = f" ({', '.join(person.aliases)})" if person.aliases else ""
        headline = f": {person.headline}" if person.headline else ""
        say(f"{person.name}{aliases}{headline}\n    id {person.id}; from {one_line(', '.join(person.sources))}")
    return 0
