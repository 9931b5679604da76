"""The directory's search, with filters, against the median answer: processor time in one run, on one index.

    python benchmarks/directory.py INDEX QUESTIONS.jsonl

The searches are made from the index itself, with a fixed seed: surnames, misspelt names, words of the bios, and no
words at all. Each has one or two of the largest groups as filters, and gives a page with its counts.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from corpora import read_rows

from bioqa import BioQA
from bioqa.directory import Filter, Search

SEARCHES_A_KIND = 20
PAGE = slice(0, 24)


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def searches(qa: BioQA) -> dict[str, list[Search]]:
    chance = random.Random(0)
    groups = [
        Filter(facet.key, group.value) for facet in qa.browse(Search(), PAGE).facets for group in facet.groups[:3]
    ]
    people = chance.choices(qa.people(), k=SEARCHES_A_KIND)
    bios = [[word for word in qa.documents(person.id)[0].text.split() if word.isalpha()] for person in people]
    texts = {
        "no words": [""] * SEARCHES_A_KIND,
        "surname": [person.name.split()[-1] for person in people],
        "misspelt name": [person.name[:-2] + person.name[:-3:-1] for person in people],
        "topic": [" ".join(words[(start := chance.randrange(len(words))) : start + 3]) for words in bios],
    }
    return {
        kind: [Search(text, tuple(chance.sample(groups, chance.randint(1, 2)))) for text in typed]
        for kind, typed in texts.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("index", type=Path)
    parser.add_argument("questions", type=Path)
    args = parser.parse_args()
    qa = BioQA(index=args.index)
    qa.warm()
    asks = [partial(qa.ask, row["question"]) for row in read_rows(args.questions)]
    asks[0]()
    first = milliseconds(partial(qa.browse, Search("first"), PAGE, wait=False))
    grouping = milliseconds(qa.prepare_directory)
    answer = statistics.median(map(milliseconds, asks))
    print(f"{qa.count_people():,} people. Median of {len(asks)} answers: {answer:.0f} ms.")
    print(f"The first search of each version of the index: {first / answer:.0f} median answers.")
    print(f"Its filters, which follow: {grouping / answer:.0f} median answers.")
    for kind, made in searches(qa).items():
        times = [milliseconds(partial(qa.browse, search, PAGE)) for search in made]
        print(f"{kind}: median {statistics.median(times) / answer:.2f}, slowest {max(times) / answer:.2f} of an answer")


if __name__ == "__main__":
    main()
