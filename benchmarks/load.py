"""Many clients hold conversations with a server while its index is rebuilt again and again.

    python benchmarks/load.py CORPUS [--clients 16] [--seconds 120] [--index DIR]

It starts `bioqa serve` on a loopback port, over a copy of CORPUS. Half of the clients use the API, and half the
page's own events, where the server holds the conversation. It prints one JSON object, and exits with 1 after an
error, a crossed conversation, or growth in memory.
"""

import argparse
import html
import itertools
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import httpx
import psutil

FOLLOW_UPS = ("Where did they study?", "What do they work on?", "Have they won an award?")
REBUILD_PAUSE_SECONDS = 3
REQUEST_SECONDS = 120
START_SECONDS = 3600
# Memory is level if the last quarter of the run is within this share of the second. The first is warm-up.
LEVEL_WITHIN = 0.10


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    crossed: list[str] = field(default_factory=list)
    follow_ups_checked: list[str] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    rebuilds: int = 0


class ApiClient:
    def __init__(self, http, number):
        self.http, self.history = http, []

    def start(self):
        self.history = []

    def ask(self, question):
        """The conversation's questions as the server has them, and the documents that the last answer cites."""
        response = self.http.post("api/v1/ask", json={"question": question, "history": self.history})
        self.history.append(response.raise_for_status().json())
        return [turn["question"] for turn in self.history], {c["document_id"] for c in self.history[-1]["citations"]}


class PageClient:
    def __init__(self, http, number):
        self.http, self.session = http, f"load-{number}"
        self.events = {event["targets"][0][1]: event for event in http.get("config").json()["dependencies"]}

    def start(self):
        self._raise("new_conversation")

    def ask(self, question):
        transcript = self._raise("ask", question=question)
        asked = [html.unescape(text) for text in re.findall(r'<p class="asked"[^>]*>(.*?)</p>', transcript)]
        cited = re.findall(r'data-do="cite" data-with="(.*?)"', transcript.rpartition("<article")[2])
        return asked, {json.loads(html.unescape(data))["document_id"] for data in cited}

    def _raise(self, action, **data):
        event = self.events[action]
        inputs = [None] * len(event["inputs"])
        body = {"fn_index": event["id"], "data": inputs, "event_data": {"sent": data}, "session_hash": self.session}
        _, effects, transcript, *_ = (
            self.http.post("gradio_api/run/predict", json=body).raise_for_status().json()["data"]
        )
        if "problem" in effects:
            raise RuntimeError(effects["problem"])
        return transcript


def converse(url, number, people, stop, tally):
    with httpx.Client(base_url=url, timeout=REQUEST_SECONDS, trust_env=False) as http:
        client = (ApiClient, PageClient)[number % 2](http, number)
        for person in itertools.cycle(people):
            questions = [f"Tell me about {person['name']}", *FOLLOW_UPS]
            client.start()
            for count, question in enumerate(questions, 1):
                if stop.is_set():
                    return
                began = time.perf_counter()
                try:
                    asked, cited = client.ask(question)
                except (httpx.HTTPError, RuntimeError) as error:
                    tally.errors.append(f"{question}: {error!r}")
                    break
                tally.seconds.append(time.perf_counter() - began)
                if count == 1:
                    own = cited
                    if not own:  # The name was not taken to be one person's, so nothing can follow from it.
                        break
                elif cited:
                    tally.follow_ups_checked.append(question)
                if asked != questions[:count] or not all(is_of(person, document, own) for document in cited):
                    tally.crossed.append(f"{person['name']}: {asked} cited {sorted(cited)}")


def is_of(person, document_id, cited_first):
    """A file of their own, or the entry of a directory file that the conversation began with."""
    return document_id in person["sources"] or document_id in cited_first


def rebuild(url, corpus, stop, tally):
    with httpx.Client(base_url=url, timeout=START_SECONDS, trust_env=False) as http:
        while not stop.is_set():
            bio = f"# Loda Testwright\n\nLoda Testwright is a bell ringer who has rung {tally.rebuilds} peals.\n"
            (corpus / "load-benchmark.md").write_text(bio, encoding="utf-8")
            if (response := http.post("api/v1/rebuild")).is_error:
                tally.errors.append(f"rebuild: {response.text}")
            tally.rebuilds += 1
            stop.wait(REBUILD_PAUSE_SECONDS)


@contextmanager
def serving(corpus, index, clients):
    """The server's process and address. Logins and the language model are off, whatever the environment says."""
    command = [sys.executable, "-m", "bioqa", "serve", corpus, "--index", index, "--host", "127.0.0.1", "--port", "0"]
    off = dict.fromkeys(("BIOQA_AUTH", "BIOQA_OWNER_AUTH", "BIOQA_ROOT_PATH", "BIOQA_LLM_BASE_URL"), "")
    environment = os.environ | off | {"BIOQA_MAX_PENDING": str(2 * clients), "BIOQA_QUESTION_LOG": ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            url = server.stdout.readline().rpartition(" ")[2].strip()
            deadline = time.monotonic() + START_SECONDS
            while not (url and is_ready(url)):
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit("The server did not start.")
                time.sleep(0.5)
            yield psutil.Process(server.pid), url
        finally:
            server.terminate()


def is_ready(url):
    try:
        return httpx.get(f"{url}healthz", trust_env=False).is_success
    except httpx.HTTPError:
        return False


def measure(process, url, corpus, clients, seconds):
    listed = httpx.get(f"{url}api/v1/people?limit=1000", trust_env=False).json()
    names = Counter(person["name"] for person in listed)
    people = [person for person in listed if names[person["name"]] == 1]
    if len(people) < 2:
        sys.exit("The corpus needs at least two people, or no conversation could be crossed.")
    tally, stop, began = Tally(), threading.Event(), time.perf_counter()
    with ThreadPoolExecutor(clients + 1) as pool:
        try:
            jobs = [pool.submit(rebuild, url, corpus, stop, tally)]
            for number in range(clients):
                own = people[number::clients] or [people[number % len(people)]]
                jobs.append(pool.submit(converse, url, number, own, stop, tally))
            while time.perf_counter() - began < seconds:
                time.sleep(0.5)
                tally.megabytes.append(process.memory_info().rss / 2**20)
        finally:
            stop.set()
    tally.errors += [repr(job.exception()) for job in jobs if job.exception()]
    return tally, time.perf_counter() - began


def summarise(tally, clients, elapsed):
    if len(tally.seconds) < 2:
        sys.exit(f"Too few questions were answered to measure. Errors: {tally.errors[:3]}")
    quarter = len(tally.megabytes) // 4
    early, late = (statistics.median(tally.megabytes[part * quarter : (part + 1) * quarter]) for part in (1, 3))
    return {
        "clients": clients,
        "seconds": round(elapsed, 1),
        "questions": len(tally.seconds),
        "questions_a_second": round(len(tally.seconds) / elapsed, 2),
        "median_ms": round(1000 * statistics.median(tally.seconds)),
        "p95_ms": round(1000 * statistics.quantiles(tally.seconds, n=20, method="inclusive")[-1]),
        "rebuilds": tally.rebuilds,
        "errors": len(tally.errors),
        "follow_ups_checked": len(tally.follow_ups_checked),
        "crossed": len(tally.crossed),
        "rss_mb_second_quarter": round(early),
        "rss_mb_last_quarter": round(late),
        "memory_level": late <= early * (1 + LEVEL_WITHIN),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="a folder of bios, or one file; it is not changed")
    parser.add_argument("--clients", type=int, default=16, choices=range(1, 65), metavar="1..64")
    parser.add_argument("--seconds", type=int, default=120, choices=range(4, 3601), metavar="4..3600")
    parser.add_argument("--index", type=Path, metavar="DIR", help="an index of CORPUS to start from; it is not changed")
    args = parser.parse_args()
    if not args.corpus.exists():
        parser.error(f"there is no corpus at {args.corpus}")
    with tempfile.TemporaryDirectory(prefix="bioqa-load-") as home:
        corpus, index = Path(home, "corpus"), Path(home, "index")
        corpus.mkdir()
        if args.corpus.is_dir():
            shutil.copytree(args.corpus, corpus, dirs_exist_ok=True)
            corpus.chmod(0o700)  # The original may be read-only.
        else:
            shutil.copy(args.corpus, corpus)
        if args.index:
            shutil.copytree(args.index, index)
        with serving(corpus, index, args.clients) as (process, url):
            tally, elapsed = measure(process, url, corpus, args.clients, args.seconds)
    figures = summarise(tally, args.clients, elapsed)
    for line in (*tally.errors[:5], *tally.crossed[:5]):
        print(line, file=sys.stderr)
    print(json.dumps(figures, indent=2))
    return 1 if tally.errors or tally.crossed or not figures["memory_level"] else 0


if __name__ == "__main__":
    sys.exit(main())
