"""The threads that model calls run on, and how requests share them."""

import functools
import os
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from bioqa.models.budget import Budget, current_budget

Item = TypeVar("Item")
Result = TypeVar("Result")


@functools.cache
def _pool(lane: int | None, cores: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(cores, thread_name_prefix="bioqa-model")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)  # A forked process has the pools, but not their threads.


def run_all(call: Callable[[Item], Result], items: Sequence[Item], cores: int, *, together: bool) -> list[Result]:
    """The results in order. With `together`, several calls may run at once."""
    if budget := current_budget():
        return _take_turns(budget, call, items, cores, cores + 1 if together else 1)
    if together and len(items) > 1:
        return list(_pool(None, cores).map(call, items))
    return [call(item) for item in items]


def _take_turns(
    budget: Budget, call: Callable[[Item], Result], items: Sequence[Item], cores: int, most_queued: int
) -> list[Result]:
    """Only a few calls are queued at a time, so that other requests get in between them."""

    def charged(item: Item) -> Result:
        with budget.spending():
            return call(item)

    queued: deque[Future[Result]] = deque()
    results = []
    for item in items:
        if len(queued) == most_queued:
            results.append(queued.popleft().result())
        budget.check()
        queued.append(_pool(budget.lane, cores).submit(charged, item))
    return results + [future.result() for future in queued]
