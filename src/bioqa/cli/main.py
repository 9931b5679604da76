"""The `bioqa` command: finds the subcommands, runs one, and turns errors into one message and an exit code."""

import argparse
import importlib
import io
import os
import pkgutil
import re
import sys
from collections.abc import Sequence

from bioqa.cli import commands
from bioqa.cli.terminal import say, warn
from bioqa.errors import BioQAError


class _Version(argparse.Action):
    """Looks the version up only when asked, which spares every other command the time."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        say(f"bioqa {version('bioqa')}")
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bioqa", description="Cited answers about people, from a folder of bios.")
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").register(subparsers)
    return parser


def _refuse_stray_address(arguments: Sequence[str]) -> None:
    """Its password would be quoted in a message, or become the name of a folder."""
    for before, argument in zip(["", *arguments], arguments, strict=False):
        found = re.match(r"(--[\w-]+=)?postgres(?:ql)?://", argument)
        if found and (arguments[0], (found[1] or before).rstrip("=")) != ("migrate", "--to"):
            raise BioQAError("A database's address goes in BIOQA_DATABASE_URL, or after `bioqa migrate --to`.")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        _refuse_stray_address(sys.argv[1:] if argv is None else argv)
        args = build_parser().parse_args(argv)
        return int(args.run(args))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or the flush at exit fails again.
        return 0
    except KeyboardInterrupt:
        return 130
    except (BioQAError, OSError) as error:
        warn(f"bioqa: {error}")
        return 2
    except Exception as error:
        if os.environ.get("BIOQA_DEBUG"):
            raise
        warn(f"bioqa: unexpected {type(error).__name__}: {error}. Set BIOQA_DEBUG=1 to see where it happened.")
        return 2
