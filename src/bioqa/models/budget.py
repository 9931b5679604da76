"""What one request may spend on the models. Every model call checks it, so no other code has to."""

import time
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bioqa.errors import StoppedError

# The processor seconds after which a request moves to the next lane. Most questions end in the first, a long list in
# the second. Each lane has its own workers, so a request never queues behind a costlier one.
_LANE_ENDS = (0.5, 2.0)

_current: ContextVar["Budget | None"] = ContextVar("budget", default=None)


class Budget:
    def __init__(self, seconds: float) -> None:
        self.spent = 0.0
        """Processor seconds inside the models."""
        self._seconds, self._deadline = seconds, time.monotonic() + seconds
        self._stopped = ""

    @property
    def lane(self) -> int:
        return bisect(_LANE_ENDS, self.spent)

    @property
    def is_costly(self) -> bool:
        return self.lane == len(_LANE_ENDS)

    def stop(self, reason: str) -> None:
        """The request ends at its next model call, with this message."""
        self._stopped = reason

    def check(self) -> None:
        if self._stopped:
            raise StoppedError(self._stopped)
        if time.monotonic() > self._deadline:
            raise StoppedError(
                f"This took over {self._seconds:g} seconds, so it was stopped (BIOQA_MAX_REQUEST_SECONDS). "
                "Try again, or ask for less at once."
            )

    @contextmanager
    def spending(self) -> Iterator[None]:
        """Around one model call, on the thread that makes it."""
        self.check()
        began = time.thread_time()
        yield
        self.spent += time.thread_time() - began


def current_budget() -> Budget | None:
    """None outside a request, as in a build or on the command line."""
    return _current.get()


@contextmanager
def charged_to(budget: Budget | None) -> Iterator[None]:
    token = _current.set(budget)
    try:
        yield
    finally:
        _current.reset(token)
