"""Means over questions, each with its count and a bootstrap interval."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from bioqa.evaluation.question import KINDS
from bioqa.evaluation.result import Result

RESAMPLES = 1000  # Enough to steady the ends of a 95% interval to about 0.01.
SEED = 0  # The same answers always give the same intervals.
RETRIEVAL_ONLY = "retrieval"  # Stands for the kind of a question that has none.
_LATENCIES = {"latency_p50_ms": 50, "latency_p95_ms": 95}


class Figure(BaseModel):
    value: float
    count: int
    low: float
    high: float


Figures = dict[str, Figure]


def estimate(values: Sequence[float], statistic: Callable[..., NDArray[np.float64]] = np.mean) -> Figure:
    """The statistic, with the middle 95% of what it comes to when the questions are drawn again with replacement."""
    sample = np.asarray(values, dtype=np.float64)
    draws = np.random.default_rng(SEED).choice(sample, size=(RESAMPLES, len(sample)))
    low, high = np.percentile(statistic(draws, axis=1), [2.5, 97.5])
    return Figure(value=float(statistic(sample)), count=len(sample), low=float(low), high=float(high))


def mean_figures(rows: Iterable[dict[str, float]]) -> Figures:
    """Each figure over the rows that have it."""
    columns = defaultdict(list)
    for row in rows:
        for name, value in row.items():
            columns[name].append(value)
    return {name: estimate(values) for name, values in columns.items()}


def summarise(results: Sequence[Result]) -> Figures:
    times = [result.elapsed_ms for result in results]
    latencies = {name: estimate(times, partial(np.percentile, q=percent)) for name, percent in _LATENCIES.items()}
    return mean_figures(result.values for result in results) | latencies


def by_kind(results: Sequence[Result]) -> dict[str, Figures]:
    groups = {kind: [result for result in results if result.question.kind == kind] for kind in (*KINDS, None)}
    return {kind or RETRIEVAL_ONLY: summarise(group) for kind, group in groups.items() if group}


def by_tag(results: Sequence[Result]) -> dict[str, Figures]:
    groups = defaultdict(list)
    for result in results:
        for tag in set(result.question.tags):
            groups[tag].append(result)
    return {tag: summarise(groups[tag]) for tag in sorted(groups)}
