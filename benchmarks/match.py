"""Match against the plain mean of a person's three best sections, where nobody has rated their own expertise.

    python benchmarks/match.py INDEX QUESTIONS.jsonl

Each "who" question is a text. Its `people` are rated 1, its `maybe` 0.5 and everyone else 0. A loss is the share of
pairs that are put in the wrong order, each weighted by the gap between its ratings: 0 is perfect and 0.5 is chance.

Then the bios' paragraphs are dealt, with a fixed seed, into records like lists of papers. Other paragraphs are the
texts, and the two scores are compared with each other.
"""

import argparse
import random
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from corpora import read_rows

from bioqa import BioQA
from bioqa.evaluation import Question
from bioqa.evaluation.labels import Labeller
from bioqa.models.toolkit import Toolkit
from bioqa.store.records import searched_text

PARAGRAPH_WORDS = range(60, 351)
RECORDS, PAPERS_A_RECORD, TITLE_WORDS = 12, (3, 20), 6
LONG_RECORD = 10
RESAMPLES = 1000


def sections(qa: BioQA, person_id: str) -> list[tuple[str, str]]:
    """Each heading, with all the text under it."""
    under = defaultdict(list)
    for passage in qa.passages(person_id):
        under[passage.document_id, passage.section].append(passage.quote)
    return [(heading, " ".join(texts)) for (_, heading), texts in under.items()]


def both_scores(qa: BioQA, texts: list[str]) -> dict[str, np.ndarray]:
    """A row a person, and a column a text."""
    ids, embedder = [person.id for person in qa.people()], Toolkit(qa.settings, print).embedder
    ranked = [{person.id: person.score for person in qa.match(text, top=len(ids)).people} for text in texts]
    queries = np.stack([embedder.query(text) for text in texts])
    bios = ([searched_text(*section) for section in sections(qa, one)] for one in ids)
    return {
        "bioqa": np.array([[scores[one] for scores in ranked] for one in ids]),
        "plain": np.array([np.sort(embedder.passages(bio) @ queries.T, axis=0)[-3:].mean(axis=0) for bio in bios]),
    }


def misordered(scores: np.ndarray, ratings: np.ndarray, counted: np.ndarray | bool = True) -> np.ndarray:
    """For each row, the weight of its wrong pairs and that of all its pairs. A tie is half wrong."""
    weights = np.maximum(ratings[:, :, None] - ratings[:, None, :], 0) * counted
    wrong = (1 - np.sign(scores[:, :, None] - scores[:, None, :])) / 2
    return np.stack([(weights * wrong).sum(axis=(1, 2)), weights.sum(axis=(1, 2))], axis=1)


def losses(rows: dict[str, np.ndarray]) -> str:
    """With the 95% interval of the difference, from resampling the rows."""
    ours, plain = rows["bioqa"], rows["plain"]
    picks = np.random.default_rng(0).integers(len(ours), size=(RESAMPLES, len(ours)))
    low, high = np.percentile((ours - plain)[picks, 0].sum(axis=1) / ours[picks, 1].sum(axis=1), (2.5, 97.5))
    each = ", ".join(f"{name} {wrong / total:.3f}" for name in rows for wrong, total in [rows[name].sum(axis=0)])
    return f"{each} (difference {low:+.3f} to {high:+.3f})"


def against_labels(qa: BioQA, path: Path) -> None:
    questions = [Question.model_validate(row) for row in read_rows(path) if row.get("kind") == "who"]
    labels, people = list(map(Labeller(qa).labels, questions)), qa.people()
    ratings = np.array([[(one.id in of.person_ids) or (one.id in of.maybe) / 2 for of in labels] for one in people])
    scores = both_scores(qa, [question.question for question in questions])
    words = np.array([sum(len(text.split()) for _, text in sections(qa, one.id)) for one in people])
    is_shorter = 2 * words[:, None] <= words
    print(f"{len(people)} people, {len(questions)} texts. Loss in ordering")
    print("  one person's texts:", losses({name: misordered(of, ratings) for name, of in scores.items()}))
    for title, counted in {
        "one text's people": True,
        "a fitting bio against one at least twice as long": is_shorter,
        "a fitting bio against one at most half as long": is_shorter.T,
    }.items():
        print(f"  {title}:", losses({name: misordered(of.T, ratings.T, counted) for name, of in scores.items()}))
    for name, of in scores.items():
        unrelated = np.where(ratings == 0, of, np.nan)
        slope = np.polyfit(np.log2(words), np.nanmean(unrelated, axis=1), 1)[0]
        print(f"{name}: a bio that does not fit gains {slope:+.3f} each time that its words double.")


def against_plain(qa: BioQA, folder: Path) -> None:
    found = sorted({text for person in qa.people() for _, text in sections(qa, person.id)})
    paragraphs, chance = (
        [" ".join(text.split()) for text in found if len(text.split()) in PARAGRAPH_WORDS],
        random.Random(0),
    )
    chance.shuffle(paragraphs)
    texts, papers = paragraphs[::2], paragraphs[1::2]
    (folder / "records").mkdir()
    sizes = np.linspace(*PAPERS_A_RECORD, RECORDS).round().astype(int)
    for number, size in enumerate(sizes):
        parts = (paper.split(maxsplit=TITLE_WORDS) for paper in chance.sample(papers, size))
        record = "".join(f"## {' '.join(title)}\n\n{abstract}\n\n" for *title, abstract in parts)
        (folder / "records" / f"{number}.md").write_text(f"# Ana Ro{'a' * number}y\n\n{record}", encoding="utf-8")
    with BioQA(folder / "records", index=folder / "records-index") as records:
        records.sync()
        scores = both_scores(records, texts)
        is_long = np.array([len(sections(records, person.id)) >= LONG_RECORD for person in records.people()])
    print(f"{len(is_long)} records of {sizes[0]} to {sizes[-1]} papers, {len(texts)} texts. Of one person's pairs")
    for title, rows in ((f"under {LONG_RECORD} papers", ~is_long), (f"{LONG_RECORD} or more", is_long)):
        ours, plain = (np.sign(of[rows, :, None] - of[rows, None, :]) for of in scores.values())
        wrong, total = misordered(scores["bioqa"][rows], scores["plain"][rows]).sum(axis=0)
        differing = np.mean((ours != plain)[plain != 0])
        print(f"  {title}: {differing:.3f} differ from the plain order; {wrong / total:.3f} weighted by its gap")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("index", type=Path)
    parser.add_argument("questions", type=Path)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, BioQA(index=args.index) as qa:
        against_labels(qa, args.questions)
        against_plain(qa, Path(folder))


if __name__ == "__main__":
    main()
