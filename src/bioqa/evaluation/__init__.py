"""Labelled question sets, and how well bioqa retrieves and answers on them. Described in docs/evaluation.md."""

from bioqa.evaluation.question import Question, QuestionSet
from bioqa.evaluation.report import render_report
from bioqa.evaluation.run import Run
from bioqa.evaluation.runner import evaluate
from bioqa.evaluation.sets.loading import default_set, load_set
from bioqa.evaluation.sets.writing import append_question
from bioqa.evaluation.summary import summary_lines

__all__ = [
    "Question",
    "QuestionSet",
    "Run",
    "append_question",
    "default_set",
    "evaluate",
    "load_set",
    "render_report",
    "summary_lines",
]
