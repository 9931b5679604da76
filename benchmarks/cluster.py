"""A build on Ray beside one without it: whether they hold the same and answer the same, as a Markdown table.

Exits with 1 if anything differs.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from corpora import read_rows

from bioqa import BioQA, Settings


def contents(corpus: Path, index: Path, questions: list[dict], address: str | None) -> dict[str, list]:
    with BioQA(corpus, index, settings=Settings(ray_address=address)) as qa:
        qa.sync(progress=lambda line: print(line, file=sys.stderr))
        people = qa.people()
        answers = (qa.ask(row["question"], history=row.get("history", [])) for row in questions)
        return {
            "People": people,
            "Passages": [passage for person in people for passage in qa.passages(person.id)],
            "Career facts": qa.facts(),
            "Answers, with citations and retrieved passages": [a.model_dump(exclude={"elapsed_ms"}) for a in answers],
        }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="BIOS")
    parser.add_argument("questions", type=Path, metavar="QUESTIONS", help="JSON Lines, with `question` and `history`")
    parser.add_argument("--address", default="local", help="as BIOQA_RAY_ADDRESS (local)")
    options = parser.parse_args()
    questions = read_rows(options.questions)
    with tempfile.TemporaryDirectory() as scratch:
        on_ray = contents(options.corpus, Path(scratch, "ray"), questions, options.address)
        without = contents(options.corpus, Path(scratch, "local"), questions, None)
    print("| | without Ray | on Ray | the same |\n| --- | --- | --- | --- |")
    for name, expected in without.items():
        same = sum(one == other for one, other in zip(expected, on_ray[name], strict=False))
        print(f"| {name} | {len(expected):,} | {len(on_ray[name]):,} | {same:,} |")
    return int(on_ray != without)


if __name__ == "__main__":
    sys.exit(main())
