"""What the commands share: common arguments, and the `BioQA` that they describe."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from bioqa.cli.terminal import warn
from bioqa.settings import Settings, load_settings

if TYPE_CHECKING:
    from bioqa.service import BioQA

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(
    commands: Commands, name: str, summary: str, run: Callable[[argparse.Namespace], int], *shared: str
) -> argparse.ArgumentParser:
    """Add a command with those of the `shared` arguments (corpus, index, json) that it takes."""
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(run=run)
    if "corpus" in shared:
        parser.add_argument("corpus", nargs="?", metavar="CORPUS", help="a folder of bios, or one file (corpus)")
    if "index" in shared:
        parser.add_argument("--index", metavar="DIR", help="the index's folder (index)")
    if "json" in shared:
        parser.add_argument("--json", action="store_true", help="print JSON")
    return parser


def settings_from(args: argparse.Namespace) -> Settings:
    """An argument named after a setting overrides the environment."""
    return load_settings(**{name: value for name, value in vars(args).items() if name in Settings.model_fields})


def open_service(args: argparse.Namespace) -> "BioQA":
    from bioqa.service import BioQA

    return BioQA(settings=settings_from(args), progress=warn)
