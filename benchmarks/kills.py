"""Kills builds at random moments, and checks that each leaves one whole version of the index, which answers.

    python benchmarks/kills.py [--kills 1000] [--seed 0]

Each build edits every bio, adds one and removes one. It is forked from this process with its models loaded, so that
the moments fall in the build and not in start-up. It prints one JSON object, and exits with 1 at the first failure.
"""

import argparse
import json
import os
import random
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from bioqa import BioQA, Settings

STAYING = ("Ada Roe", "Ben Poe", "Cleo Dunn")
PASSING = ("Dev Anand", "Eva Lind")
FIRST_YEAR = 1000


def names(version: int) -> list[str]:
    return [*STAYING, PASSING[version % 2]]


def write(corpus: Path, version: int) -> None:
    for path in corpus.iterdir():
        path.unlink()
    for name in names(version):
        bio = f"# {name}\n\n{name} was born in {FIRST_YEAR + version}, and studied at Bergen University.\n"
        (corpus / f"{name}.md").write_text(bio, encoding="utf-8")


def build(qa: BioQA, kill_after: float) -> bool:
    """Whether it was killed before it ended."""
    if (child := os.fork()) == 0:
        try:
            qa.sync()
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    time.sleep(kill_after)
    os.kill(child, signal.SIGKILL)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if code > 0:
        sys.exit("A build failed on what the last one left.")
    return code < 0


def version_of(qa: BioQA) -> int:
    """As an answer gives it. The people and every passage must be of that version."""
    answer = qa.ask("When was Ada Roe born?")
    if not answer.answer.isdigit():
        sys.exit(f"The index does not answer: {answer.text}")
    version, passages = int(answer.answer) - FIRST_YEAR, qa.search("born")
    whole = all(answer.answer in passage.text for passage in passages)
    if not whole or not [p.name for p in qa.people()] == sorted(p.person for p in passages) == names(version):
        sys.exit(f"The index mixes versions: {passages}")
    return version


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, tally = random.Random(options.seed), Counter()
    with tempfile.TemporaryDirectory(prefix="bioqa-kills-") as home:
        (corpus := Path(home, "corpus")).mkdir()
        qa = BioQA(corpus, Path(home, "index"), settings=Settings(threads=1, rerank=False))
        write(corpus, version := 0)
        qa.sync()
        published, span = version_of(qa), 0.1
        while tally["killed"] < options.kills:
            write(corpus, version := version + 1)
            killed = build(qa, chance.uniform(0, span))
            span *= 1.02 if killed else 0.85  # It settles where one build in nine finishes, so that the end is covered.
            if (found := version_of(qa)) not in ((published, version) if killed else (version,)):
                sys.exit(f"Version {version} was built over {published}, and the index holds {found}.")
            tally.update(killed=killed, finished=not killed, killed_after_publishing=killed and found == version)
            published = found
            if killed and tally["killed"] % 100 == 0:
                print(f"{tally['killed']:,} killed so far", file=sys.stderr)
    print(json.dumps({name: int(count) for name, count in tally.items()}))


if __name__ == "__main__":
    main()
