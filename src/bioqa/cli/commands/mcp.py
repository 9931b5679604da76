"""`bioqa mcp`: serve read-only tools to an assistant, over standard input and output."""

import argparse

from bioqa.cli.options import Commands, add_command, settings_from
from bioqa.cli.terminal import warn
from bioqa.errors import BioQAError


def register(commands: Commands) -> None:
    add_command(commands, "mcp", "Serve read-only MCP tools over standard input and output.", run, "index")


def run(args: argparse.Namespace) -> int:
    from bioqa.service import BioQA

    try:
        from bioqa.mcp_server import build_server
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] != "mcp":
            raise
        raise BioQAError('This needs the mcp extra. Run `pip install ".[mcp]"` in the bioqa folder.') from None

    # The assistant words its own answers, so no bio goes to a second language model.
    settings = settings_from(args).model_copy(update={"llm_base_url": None})
    with BioQA(settings=settings, progress=warn) as qa:
        warn(f"Serving {qa.status().people:,} people from {qa.location} over standard input and output.")
        build_server(qa).run("stdio")
    return 0
