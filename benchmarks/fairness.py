"""How much longer a plain question takes while four of the costliest legal requests are in flight.

    python benchmarks/fairness.py CORPUS [--index DIR] [--seconds 20]

Each kind of costly request is sent again as soon as it ends. It prints one JSON object for each kind, and exits with 1
if the plain question's median is over ten times its median on the idle server, which is taken just before.
"""

import argparse
import json
import shutil
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
from serving import serving

from bioqa import Settings

COSTLY_CLIENTS, MOST_SLOWDOWN, IDLE_REPEATS = 4, 10, 15


def costly_requests(http: httpx.Client, people: list[dict]) -> dict[str, tuple[str, dict]]:
    """Each at its limits, and made of the bios' own words, so that much is found to weigh."""
    limits = Settings()
    found = http.post("api/v1/search", json={"query": "research work", "limit": 1000}).raise_for_status().json()
    words = " ".join(word for passage in found for word in passage["text"].split() if word.isalpha()).lower() + " "
    text, most = words * (limits.max_match_chars // len(words) + 1), limits.max_question_chars

    def question(opening: str, number: int) -> str:
        return f"{opening} {text[number * 500 :]}"[: most - 1] + "?"

    def with_history(opening: str) -> tuple[str, dict]:
        history = [question(opening, number) for number in range(limits.max_history)]
        return "api/v1/ask", {"question": history[0], "history": history}

    return {
        "list": with_history("Who works on"),
        "yes or no": with_history(f"Does {people[0]['name']} work on"),
        "match": ("api/v1/match", {"text": text[: limits.max_match_chars], "top": 1000}),
    }


def timed(http: httpx.Client, question: str) -> float:
    began = time.perf_counter()
    http.post("api/v1/ask", json={"question": question}).raise_for_status()
    return time.perf_counter() - began


def measure(http: httpx.Client, question: str, route: str, body: dict, seconds: float) -> dict:
    idle = statistics.median(timed(http, question) for _ in range(IDLE_REPEATS))
    stop, statuses, loaded = threading.Event(), Counter(), []

    def hog() -> None:
        while not stop.is_set():
            statuses[http.post(route, json=body).status_code] += 1

    with ThreadPoolExecutor(COSTLY_CLIENTS) as pool:
        hogs, began = [pool.submit(hog) for _ in range(COSTLY_CLIENTS)], time.perf_counter()
        try:
            while not stop.wait(0.2) and time.perf_counter() - began < seconds:
                loaded.append(timed(http, question))
        finally:
            stop.set()
    for ended in hogs:
        ended.result()
    return {
        "idle_ms": round(1000 * idle),
        "median_slowdown": round(statistics.median(loaded) / idle, 1),
        "worst_slowdown": round(max(loaded) / idle, 1),
        "plain_questions": len(loaded),
        "costly_statuses": statuses,
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="a folder of bios, or one file; it is not changed")
    parser.add_argument("--index", type=Path, metavar="DIR", help="an index of CORPUS to start from; it is not changed")
    parser.add_argument("--seconds", type=float, default=20, help="for each kind of costly request")
    options, slowdowns = parser.parse_args(), []
    with tempfile.TemporaryDirectory(prefix="bioqa-fairness-") as home:
        index = shutil.copytree(options.index, Path(home, "index")) if options.index else Path(home, "index")
        with (
            serving(options.corpus, index, 4 * COSTLY_CLIENTS) as (_, url),
            httpx.Client(base_url=url, timeout=None, trust_env=False) as http,
        ):
            people = http.get("api/v1/people").json()
            for kind, (route, body) in costly_requests(http, people).items():
                figures = measure(http, f"What does {people[0]['name']} teach?", route, body, options.seconds)
                slowdowns.append(figures["median_slowdown"])
                print(json.dumps({"costly": kind, **figures}), flush=True)
    return int(max(slowdowns) > MOST_SLOWDOWN)


if __name__ == "__main__":
    sys.exit(main())
