"""`bioqa init`: a folder with the sample bios and their questions, to start from."""

import argparse
import shutil
from pathlib import Path

import bioqa
from bioqa.cli.options import Commands, add_command
from bioqa.cli.terminal import say, warn
from bioqa.errors import BioQAError


def register(commands: Commands) -> None:
    parser = add_command(commands, "init", "Write the sample corpus and its questions into a folder.", run)
    parser.add_argument("folder", type=Path, metavar="DIR")


def _sample() -> Path:
    """A wheel carries the sample inside the package; a checkout has it at its top."""
    package = Path(bioqa.__file__).parent
    for folder in (package / "sample", package.parent.parent / "corpus"):
        if folder.is_dir():
            return folder
    raise BioQAError("This installation has no sample corpus. Install bioqa again.")


def run(args: argparse.Namespace) -> int:
    corpus: Path = args.folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for source in sorted(path for path in _sample().iterdir() if path.is_file()):
        target = corpus / source.name
        if target.exists() or target.is_symlink():
            warn(f"Kept {target}, which is already there.")
        else:
            shutil.copyfile(source, target)
            say(f"Wrote {target}")
    say(f"Next, in {args.folder}: `bioqa serve`, or `bioqa index` and then `bioqa ask QUESTION`.")
    return 0
