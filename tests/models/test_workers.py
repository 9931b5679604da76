"""How requests share the model threads, with calls that need no model."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bioqa.errors import StoppedError
from bioqa.models.budget import Budget, charged_to
from bioqa.models.workers import run_all

PATIENCE = 60


def run(budget, call, items):
    with charged_to(budget):
        return run_all(call, items, 2, together=True)


@pytest.mark.parametrize("budget", [None, Budget(3600)])
def test_results_keep_their_order(budget):
    assert run(budget, str, range(50)) == [str(number) for number in range(50)]


def test_a_request_past_its_deadline_makes_no_call():
    with pytest.raises(StoppedError, match="BIOQA_MAX_REQUEST_SECONDS"):
        run(Budget(-1), pytest.fail, ["called"])


def test_a_stopped_request_drops_the_rest_of_its_batch():
    budget, called = Budget(PATIENCE), []
    with pytest.raises(StoppedError, match="Gone"):
        run(budget, lambda item: (called.append(item), budget.stop("Gone.")), range(1000))
    assert len(called) <= 2


def test_calls_are_charged_to_their_request():
    budget = Budget(PATIENCE)
    run(budget, lambda _: sum(range(500_000)), [1])
    assert budget.spent > 0


@pytest.mark.parametrize("spent", [1, 100, None])
def test_a_new_request_waits_neither_for_costlier_ones_nor_for_a_build(spent):
    entered, release = threading.Semaphore(0), threading.Event()

    def hog():
        budget = spent and Budget(PATIENCE)
        if budget:
            budget.spent = spent
        run(budget, lambda _: (entered.release(), release.wait()), range(10))

    with ThreadPoolExecutor(5) as clients:
        try:
            for _ in range(4):
                clients.submit(hog)
            assert entered.acquire(timeout=PATIENCE) and entered.acquire(timeout=PATIENCE)
            assert clients.submit(run, Budget(PATIENCE), str, [1, 2]).result(PATIENCE) == ["1", "2"]
        finally:
            release.set()
