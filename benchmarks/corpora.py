"""The corpora that the comparison needs, each made from one JSON Lines directory with `id`, `name` and `bio`."""

import itertools
import json
import re
from collections import Counter
from pathlib import Path

# Each copy's family names get one of these endings, long enough that no name is a typo of the original.
ENDINGS = ("ovar", "eski", "umba", "ithe", "aldo", "ezny", "oupa", "irra", "yndt")
CAPITALISED, NUMBER = re.compile(r"\b[A-Z][a-z]+\b"), re.compile(r"\b\d+\b")
VARIED = re.compile(f"{CAPITALISED.pattern}|{NUMBER.pattern}")


def read_rows(path: Path, most: int | None = None) -> list[dict]:
    with path.open(encoding="utf-8-sig") as lines:
        return [json.loads(line) for line in itertools.islice(filter(str.strip, lines), most)]


def write_rows(path: Path, rows) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return path


def write_one_file_each(folder: Path, records: list[dict]) -> Path:
    folder.mkdir(parents=True)
    for number, record in enumerate(records):
        (folder / f"{number:06}.txt").write_text(f"{record['name']}\n\n{record['bio']}\n", encoding="utf-8")
    return folder


def copy_ending(copy: int) -> str:
    """Of the family names in a copy. Copies count from 1."""
    rounds, turn = divmod(copy - 1, len(ENDINGS))
    return ENDINGS[turn] * (rounds + 1)


def multiplied(records: list[dict], times: int):
    """The records, then copies with other ids, names and text, so that no stored vector can be used twice.

    A copy swaps each capitalised word and each number for another that is about as frequent. That keeps the
    lengths of passages and of keyword lists realistic, though the copies no longer make sense.
    """
    yield from records
    counts = [Counter(word for r in records for word in kind.findall(r["bio"])) for kind in (CAPITALISED, NUMBER)]
    rankings = [[word for word, _ in count.most_common()] for count in counts]
    peers = [ranking[start : start + times] for ranking in rankings for start in range(0, len(ranking), times)]
    for copy in range(1, times):
        swaps = {word: group[(place + copy) % len(group)] for group in peers for place, word in enumerate(group)}
        for record in records:
            name, comma, generation = record["name"].partition(",")
            yield {
                "id": f"{record['id']}x{copy}",
                "name": name + copy_ending(copy) + comma + generation,
                "bio": VARIED.sub(lambda found, swaps=swaps: swaps[found[0]], record["bio"]),
            }
