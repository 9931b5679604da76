"""A run for other tools: TREC files for trec_eval and ir-measures, and CSV for a spreadsheet."""

from urllib.parse import quote

from bioqa.evaluation.run import Run
from bioqa.spreadsheet import to_csv

_COLUMNS = ["id", "kind", "question", "history", "tags", "expected", "got", "status", "score", "stage", "rank", "ms"]


def trec_files(run: Run) -> dict[str, str]:
    """A run and its labels (qrels), for passages and for people, by file name."""
    files: dict[str, str] = {}
    for level in ("passages", "people"):
        ranked, labels = [], []
        for result in run.results:
            ranking = result.passages if level == "passages" else result.people
            if ranking is None:
                continue
            query = _token(result.question.id)
            labels += [f"{query} 0 {_token(key)} 1\n" for key in ranking.relevant]
            for rank, key in enumerate(ranking.ranked, 1):  # TREC tools order by the score, and ignore the rank.
                ranked.append(f"{query} Q0 {_token(key)} {rank} {len(ranking.ranked) - rank + 1} bioqa\n")
        files |= {f"{level}.run": "".join(ranked), f"{level}.qrels": "".join(labels)}
    return files


def results_csv(run: Run) -> str:
    """One row a question. `rank` is that of the first relevant passage."""
    rows: list[list[object]] = [list(_COLUMNS)]
    for result in run.results:
        question = result.question
        ranks = result.passages.ranks if result.passages else []
        asked = [question.id, question.kind, question.question, " | ".join(question.history), " | ".join(question.tags)]
        marked = [result.expected, result.got, result.status, round(result.score, 3), result.stage]
        rows.append([*asked, *marked, min(ranks, default=None), round(result.elapsed_ms)])
    return to_csv(rows)


def _token(key: str) -> str:
    """TREC fields are parted by spaces, which ids and file names may hold."""
    return quote(key, safe="/:#")
