"""Many clients hold conversations with a server while its index is rebuilt again and again, and while parts of it fail.

    python benchmarks/load.py CORPUS [--clients 16] [--seconds 120] [--workers 2] [--postgres] [--nginx] [--faults]

It starts `bioqa serve` on a loopback port, over a copy of CORPUS. Half of the clients use the API, and half the page's
own events. Each first holds its conversations with the idle server, and a later answer that differs counts as wrong.
After a refusal, a client asks again. It prints one JSON object, and exits with 1 after a wrong or crossed answer, a
lost edit, an error, or growth in memory. --postgres and --nginx start those programs as the tests do.
"""

import argparse
import itertools
import json
import math
import os
import shutil
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import httpx
import psutil
from processes import bioqa
from serving import OWNER, ApiClient, PageClient, PageProblemError, Reply, serving

from bioqa.web.problems import DATABASE_AWAY

sys.path.append(str(Path(__file__).parents[1]))
from tests.nginx_server import proxying
from tests.postgres_server import PostgresServer

FOLLOW_UPS = ("Where did they study?", "What do they work on?", "Have they won an award?")
PEOPLE_A_CLIENT = 3
EDITED = "load-benchmark.md"
REBUILD_PAUSE_SECONDS = 3
RETRY_SECONDS = 0.5
OUTAGE_SECONDS = 5
REQUEST_SECONDS = 120
# Memory is level if the last quarter of the run is within this share of the second. The first is warm-up.
LEVEL_WITHIN = 0.10

Result = TypeVar("Result")


@dataclass
class Run:
    """What the clients see. Only lists are shared, since appending is safe between threads."""

    url: str
    stop: threading.Event = field(default_factory=threading.Event)
    seconds: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    events: list[str] = field(default_factory=list)
    failures: list[tuple[str, str]] = field(default_factory=list)
    outages: list[list[float]] = field(default_factory=list)

    def connect(self, **options: object) -> httpx.Client:
        return httpx.Client(base_url=self.url, timeout=REQUEST_SECONDS, trust_env=False, **options)

    @contextmanager
    def outage(self, event: str) -> Iterator[None]:
        self.outages.append(span := [time.monotonic(), math.inf])
        self.events.append(event)
        yield
        span[1] = time.monotonic()

    def persist(self, request: Callable[[], Result]) -> Result | None:
        """Tries until it works. None if the run ends first."""
        while not self.stop.is_set():
            began = time.monotonic()
            try:
                return request()
            except (httpx.HTTPError, PageProblemError) as error:
                is_refusal = str(error) == DATABASE_AWAY or (
                    isinstance(error, httpx.HTTPStatusError) and error.response.status_code == 503
                )
                is_cut = isinstance(error, httpx.NetworkError | httpx.RemoteProtocolError)
                if (is_refusal or is_cut) and any(began <= end for _, end in self.outages):
                    self.events.append("refused_while_down" if is_refusal else "connections_cut_while_down")
                else:
                    self.failures.append(("errors", repr(error)))
            self.stop.wait(RETRY_SECONDS)
        return None


def questions_on(person: dict) -> list[str]:
    return [f"Tell me about {person['name']}", *FOLLOW_UPS]


def rehearse(client: ApiClient | PageClient, people: list[dict]) -> list[tuple[dict, list[Reply]]]:
    """Without those whose name was not taken for one person's, since nothing can follow from it."""
    script = []
    for person in people:
        client.start()
        replies = [client.ask(question) for question in questions_on(person)]
        if replies[0].cited:
            script.append((person, replies))
    return script


def converse(run: Run, client: ApiClient | PageClient, script: list[tuple[dict, list[Reply]]]) -> None:
    for person, expected in itertools.cycle(script):
        questions, own = questions_on(person), {*person["sources"], *expected[0].cited}
        client.start()
        for count, question in enumerate(questions, 1):
            began = time.perf_counter()
            if (reply := run.persist(lambda question=question: client.ask(question))) is None:
                return
            run.seconds.append(time.perf_counter() - began)
            if count > 1 and reply.cited:
                run.events.append("follow_ups_checked")
            if reply.asked != questions[:count] or not reply.cited <= own:
                run.failures.append(("crossed", f"{person['name']}: {reply.asked} cited {sorted(reply.cited)}"))
            elif reply.shown != expected[count - 1].shown:
                run.failures.append(("wrong", f"{reply.asked}: {reply.shown!r}, not {expected[count - 1].shown!r}"))


def edit(corpus: Path, number: int) -> str:
    bio = f"Loda Testwright is a bell ringer who has rung {number} peals."
    (corpus / EDITED).write_text(f"# Loda Testwright\n\n{bio}\n", encoding="utf-8")
    return bio


def rebuild(run: Run, corpus: Path, people: int) -> None:
    """Once a rebuild has replied, its edit must be there, with everyone else, on whichever worker is asked."""
    with run.connect(auth=OWNER, headers={"Connection": "close"}) as http:

        def holds(bio: str) -> bool:
            total = int(http.get("api/v1/people?limit=1").raise_for_status().headers["X-Total-Count"])
            return total == people and bio in http.get(f"api/v1/documents/{EDITED}").raise_for_status().json()["text"]

        for number in itertools.count(101):
            bio = edit(corpus, number)
            if run.persist(lambda: http.post("api/v1/rebuild").raise_for_status()) is None:
                return
            run.events.append("rebuilds")
            if any(run.persist(lambda bio=bio: holds(bio)) is False for _ in range(3)):
                run.failures.append(("lost", bio))
            run.stop.wait(REBUILD_PAUSE_SECONDS)


def workers_of(server: psutil.Process) -> list[psutil.Process]:
    workers = []
    for child in server.children():
        with suppress(psutil.Error):
            workers += [child] if "spawn_main" in str(child.cmdline()) else []
    return workers


def break_parts(run: Run, server: psutil.Process, database: PostgresServer | None, seconds: int) -> None:
    """At even intervals: kills a worker, restarts the database, kills the other worker, and crashes the database."""
    for mode in (None, "fast", None, "immediate"):
        if run.stop.wait(seconds / 5 - (OUTAGE_SECONDS / 2 if database else 0)):
            return
        if mode is None:
            worker = min(workers_of(server), key=psutil.Process.create_time)
            with run.outage("workers_killed"):
                worker.kill()
                worker.wait()
        elif database:
            with run.outage("database_restarts"), database.stopped(mode):
                time.sleep(OUTAGE_SECONDS)


def measure(
    run: Run, server: psutil.Process, database: PostgresServer | None, corpus: Path, options: argparse.Namespace
) -> float:
    with ExitStack() as stack, ThreadPoolExecutor(options.clients + 2) as pool:
        listing = stack.enter_context(run.connect()).get("api/v1/people?limit=1000")
        names = Counter(person["name"] for person in listing.json())
        people = [person for person in listing.json() if names[person["name"]] == 1 and EDITED not in person["sources"]]
        if len(people) < 2:
            sys.exit("The corpus needs at least two people, or no conversation could be crossed.")
        scripts = {}
        for number in range(options.clients):
            client = (ApiClient, PageClient)[number % 2](stack.enter_context(run.connect()))
            own = people[number :: options.clients][:PEOPLE_A_CLIENT] or [people[number % len(people)]]
            scripts[client] = rehearse(client, own)
        began = time.perf_counter()
        try:
            jobs = [pool.submit(converse, run, client, script) for client, script in scripts.items()]
            jobs.append(pool.submit(rebuild, run, corpus, int(listing.headers["X-Total-Count"])))
            jobs += [pool.submit(break_parts, run, server, database, options.seconds)] if options.faults else []
            while time.perf_counter() - began < options.seconds:
                time.sleep(0.5)
                with suppress(psutil.Error):
                    run.megabytes.append(sum(one.memory_info().rss for one in (server, *workers_of(server))) / 2**20)
        finally:
            run.stop.set()
        run.failures += [("errors", repr(job.exception())) for job in jobs if job.exception()]
    if options.workers > 1 and len(workers_of(server)) != options.workers:
        run.failures.append(("lost", "A killed worker was not replaced."))
    return time.perf_counter() - began


def summarise(run: Run, elapsed: float) -> dict:
    if len(run.seconds) < 2:
        sys.exit(f"Too few questions were answered to measure: {run.failures[:3]}")
    quarter = len(run.megabytes) // 4
    early, late = (statistics.median(run.megabytes[part * quarter : (part + 1) * quarter]) for part in (1, 3))
    return {
        "seconds": round(elapsed, 1),
        "questions": len(run.seconds),
        "questions_a_second": round(len(run.seconds) / elapsed, 2),
        "median_ms": round(1000 * statistics.median(run.seconds)),
        "p95_ms": round(1000 * statistics.quantiles(run.seconds, n=20, method="inclusive")[-1]),
        **Counter(sorted(run.events)),
        **dict.fromkeys(("wrong", "crossed", "lost", "errors"), 0),
        **Counter(kind for kind, _ in run.failures),
        "rss_mb_second_quarter": round(early),
        "rss_mb_last_quarter": round(late),
        "memory_level": None if run.outages else late <= early * (1 + LEVEL_WITHIN),  # A new worker starts small.
    }


@contextmanager
def own_database() -> Iterator[PostgresServer]:
    initdb = shutil.which("initdb", path=os.environ.get("POSTGRES_BIN")) or sys.exit("No initdb: set POSTGRES_BIN.")
    with tempfile.TemporaryDirectory(prefix="bioqa-postgres-") as home:
        database = PostgresServer(Path(initdb).resolve().parent, Path(home))
        database.start()
        try:
            yield database
        finally:
            database.stop()


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="a folder of bios, or one file; it is not changed")
    parser.add_argument("--clients", type=int, default=16, choices=range(1, 65), metavar="1..64")
    parser.add_argument("--seconds", type=int, default=120, choices=range(4, 3601), metavar="4..3600")
    parser.add_argument("--index", type=Path, metavar="DIR", help="an index of CORPUS to start from; it is not changed")
    parser.add_argument("--workers", type=int, default=1, choices=range(1, 65), metavar="1..64")
    parser.add_argument("--postgres", action="store_true", help="keep the index in a PostgreSQL of its own")
    parser.add_argument("--nginx", action="store_true", help="go through nginx, set up as docs/deploy.md says")
    parser.add_argument("--faults", action="store_true", help="kill two workers, and take the database down twice")
    options = parser.parse_args()
    if not options.corpus.exists():
        parser.error(f"there is no corpus at {options.corpus}")
    if options.faults and options.workers < 2:
        parser.error("--faults needs --workers 2 or more")
    return options


def main() -> int:
    options = read_options()
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="bioqa-load-")))
        corpus, index, database, settings = home / "corpus", home / "index", None, {"workers": options.workers}
        corpus.mkdir()
        if options.corpus.is_dir():
            shutil.copytree(options.corpus, corpus, dirs_exist_ok=True)
            corpus.chmod(0o700)  # The original may be read-only.
        else:
            shutil.copy(options.corpus, corpus)
        edit(corpus, 100)
        if options.index:
            shutil.copytree(options.index, index)
        if options.postgres:
            database = stack.enter_context(own_database())
            settings["database_url"] = database.new_database()
            if options.index:
                bioqa("migrate", "--index", index, BIOQA_DATABASE_URL=settings["database_url"])
        settings["root_path"] = "/people" if options.nginx else ""
        server, url = stack.enter_context(serving(corpus, index, options.clients, **settings))
        if options.nginx:
            url = f"{stack.enter_context(proxying(home, [url]))}/people/"
        run = Run(url)
        figures = summarise(run, measure(run, server, database, corpus, options))
    for kind, line in run.failures[:10]:
        print(f"{kind}: {line}", file=sys.stderr)
    print(json.dumps(figures, indent=2))
    return int(bool(run.failures) or figures["memory_level"] is False)


if __name__ == "__main__":
    sys.exit(main())
