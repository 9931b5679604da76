"""The same questions on the embedded index and on PostgreSQL: how far the answers agree, and how long they take.

INDEX is an embedded index. It is copied into the database at URL, unless it is there already. The sides take turns
at going first, so that a slow spell of the machine falls on both. Only the times need an idle machine.
"""

import argparse
import statistics
from collections.abc import Sequence
from pathlib import Path

from corpora import read_rows
from processes import bioqa

from bioqa import Answer, BioQA, Settings
from bioqa.evaluation import evaluate, load_set

Key = tuple[str, tuple[str, ...]]
# What a reader sees of an answer.
SHOWN = {"understood", "status", "answer", "items", "text", "people", "possible", "citations"}


class Side(BioQA):
    """It keeps its answers, so that scoring them asks nothing twice."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings=settings)
        self.answers: dict[Key, Answer] = {}

    def ask(self, question: str, history: Sequence[str] = (), *, explain: bool = True) -> Answer:
        if (key := (question, tuple(history))) not in self.answers:
            self.answers[key] = super().ask(question, history, explain=True)
        return self.answers[key]


def agreement(keys: list[Key], sides: Sequence[Side], fields: set[str]) -> str:
    differing = [key for key in keys if len({side.answers[key].model_dump_json(include=fields) for side in sides}) > 1]
    same = len(keys) - len(differing)
    return f"{same} of {len(keys)} ({same / len(keys):.1%})" + "".join(f"\n  not: {key[0]}" for key in differing)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path, metavar="INDEX")
    parser.add_argument("url", metavar="URL")
    parser.add_argument("questions", type=Path, nargs="+", metavar="QUESTIONS")
    options = parser.parse_args()
    bioqa("migrate", "--index", options.index, BIOQA_DATABASE_URL=options.url)
    sides = [Side(Settings(index=options.index, database_url=url)) for url in (None, options.url)]
    for side in sides:
        side.warm()
    for path in options.questions:
        keys = [(row["question"], tuple(row.get("history") or ())) for row in read_rows(path)]
        for number, key in enumerate(keys):
            for side in sides[:: 1 if number % 2 else -1]:
                side.ask(*key)
        print(f"{path.name}, on {sides[0].status().people:,} bios")
        print("The same answer, text, people and citations:", agreement(keys, sides, SHOWN))
        print("The same ten passages, in order:", agreement(keys, sides, {"passages"}))
        ours, theirs = (evaluate(side, load_set(path)).metrics for side in sides)
        gaps = {name: abs(ours[name] - theirs[name]) for name in ours if not name.endswith("_ms")}
        widest = max(gaps, key=gaps.get)
        print(f"The widest gap among {len(gaps)} figures: {gaps[widest]:.4f}, in {widest}")
        embedded, served = (statistics.median(side.answers[key].elapsed_ms for key in keys) for side in sides)
        print(
            f"Median answer: {embedded:.0f} ms embedded, {served:.0f} ms on PostgreSQL, {served / embedded:.2f} times"
        )


if __name__ == "__main__":
    main()
