"""Asks a set's questions and judges the answers."""

from collections.abc import Callable
from datetime import UTC, datetime

from bioqa.errors import BioQAError, InputError
from bioqa.evaluation.figures import by_kind, by_tag, summarise
from bioqa.evaluation.labels import Labeller
from bioqa.evaluation.question import QuestionSet, RowNote
from bioqa.evaluation.result import judge
from bioqa.evaluation.run import MeasuredIndex, Run
from bioqa.evaluation.staleness import StaleNote, check_labels
from bioqa.evaluation.system import System

Counting = Callable[[int, int], None]
"""Told how many questions are done, and out of how many."""

# What can change an answer. Named one by one, so that no login or key ever reaches a saved run.
_MODELS = ("embedder", "reranker", "reader", "entailer")
_SETTINGS = {"query_prompt", "passage_prompt", "precision", "device", "caution", "retrieval", "rerank", "scope"}


def evaluate(qa: System, question_set: QuestionSet, *, progress: Counting | None = None) -> Run:
    """Raises BioQAError if not one question can be scored."""
    status = qa.status()
    labeller = Labeller(qa)
    current, stale = check_labels(labeller, question_set)
    if all(labels.question.kind == "unanswerable" for labels in current) and any(not note.scored for note in stale):
        raise _nothing_to_score(question_set, list(stale))  # Another corpus's set would score 1 on these alone.
    bad_rows = list(question_set.bad_rows)
    if current:
        qa.warm()  # Loading a model is not part of a question's latency.
    results = []
    for done, labels in enumerate(current, 1):
        question = labels.question
        try:
            answer = qa.ask(question.question, tuple(question.history), explain=True)
        except InputError as error:
            bad_rows.append(RowNote(line=question_set.lines.get(question.id, 0), id=question.id, reason=str(error)))
        else:
            results.append(judge(labels, answer, labeller.relevant_passages(labels)))
        if progress:
            progress(done, len(current))
    if not results:
        raise _nothing_to_score(question_set, [*stale, *bad_rows])
    figures, kinds = summarise(results), by_kind(results)
    metrics = {name: figure.value for name, figure in figures.items()}
    metrics |= {kind: group["overall"].value for kind, group in kinds.items() if "overall" in group}
    if "declined" in metrics:
        metrics["missed"] = metrics["declined"]
    warnings = list(question_set.warnings)
    if qa.status().version != status.version:
        warnings.append("The index changed during this run, so run it again.")
    return Run(
        created_at=datetime.now(UTC).isoformat(timespec="seconds"),
        question_set=question_set.path.name,
        corpus_hash=status.corpus_hash,
        index=MeasuredIndex(location=qa.location, **status.model_dump()),
        models={name: getattr(qa.settings, name) for name in _MODELS},
        settings=qa.settings.model_dump(mode="json", include=_SETTINGS),
        metrics=metrics,
        figures=figures,
        by_kind=kinds,
        by_tag=by_tag(results),
        stale=stale,
        bad_rows=sorted(bad_rows, key=lambda note: note.line),
        warnings=warnings,
        results=results,
    )


def _nothing_to_score(question_set: QuestionSet, notes: list[RowNote]) -> BioQAError:
    if not notes:
        return BioQAError(f"{question_set.path} holds no questions. `bioqa questions draft FILE` writes some.")
    first = notes[0]
    advice = " Were they written for another corpus?" if isinstance(first, StaleNote) else ""
    return BioQAError(
        f"The questions in {question_set.path} cannot be scored: {len(notes)} are stale or bad. "
        f"Line {first.line}: {first.reason.rstrip('.')}.{advice}"
    )
