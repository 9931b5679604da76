"""`BIOQA_RAY_ADDRESS=local`: a real Ray that the build starts, keeps to itself, and takes away again."""

import json
import pickle
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from bioqa import Settings
from bioqa.errors import ModelError
from bioqa.indexing.cluster import tasks
from bioqa.models.toolkit import Toolkit

SECRET = "tessellate"
SECRETS = {"auth": f"ada:{SECRET}", "owner_auth": f"ben:{SECRET}", "llm_api_key": SECRET}
# Stops the build, until a line is typed, once it has saved its first four vectors.
PAUSE = """
from bioqa.indexing import vectoriser
vectoriser._BATCH, commit = 4, vectoriser.Vectoriser._commit
def pausing(*arguments):
    saved, vectoriser.Vectoriser._commit = commit(*arguments), commit
    print("paused", file=sys.stderr, flush=True)
    sys.stdin.readline()
    return saved
vectoriser.Vectoriser._commit = pausing
"""


@pytest.fixture
def scratch(monkeypatch):
    pytest.importorskip("ray", reason='It needs the ray extra: pip install ".[ray]"')
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        monkeypatch.setenv("RAY_TMPDIR", folder)
        yield Path(folder)


@pytest.fixture
def paused(empty_site, staff, scratch, monkeypatch):
    """A build in the middle of embedding 100 passages, and its processes."""
    empty_site.write_records("staff.jsonl", staff(100))
    with monkeypatch.context() as patch:
        for name, value in (SECRETS | {"ray_address": "local", "threads": "1"}).items():
            patch.setenv(f"BIOQA_{name.upper()}", value)
        patch.setenv("PGPASSWORD", SECRET)
        build = empty_site.start(PAUSE)
    with build:
        assert "paused\n" in build.stderr
        yield build, psutil.Process(build.pid).children(recursive=True)
        build.kill()


def survivors(processes):
    def is_alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    deadline = time.monotonic() + 30
    while (alive := [*filter(is_alive, processes)]) and time.monotonic() < deadline:
        time.sleep(0.1)
    return alive


def test_a_killed_build_takes_ray_with_it_and_resumes(paused, empty_site, scratch):
    build, processes = paused
    assert any(process.name() == "raylet" for process in processes)
    assert not any(SECRET in f"{process.environ()} {process.cmdline()}" for process in processes)
    assert not any(SECRET.encode() in path.read_bytes() for path in scratch.rglob("*") if path.is_file())
    listening = [one for process in processes for one in process.net_connections() if one.status == "LISTEN"]
    assert {one.laddr.ip.removeprefix("::ffff:") for one in listening} == {"127.0.0.1"}
    build.kill()
    assert survivors(processes) == []
    assert list(scratch.iterdir()) == []
    report = empty_site.open(ray_address="local", threads=1).sync()
    assert (report.passages, report.embedded) == (100, 96)


def test_a_ray_that_dies_stops_the_build_with_one_message(paused, scratch):
    build, processes = paused
    next(process for process in processes if process.name() == "raylet").kill()
    output, errors = build.communicate("\n")
    assert (build.returncode, output) == (2, "")
    assert re.fullmatch("(Embedding [^\n]*\n)*bioqa: [^\n]*Ray[^\n]*\n", errors)
    assert survivors(processes) == []
    assert list(scratch.iterdir()) == []


def test_it_prints_nothing_of_its_own_and_contacts_only_loopback(site, scratch, program, monkeypatch, tmp_path):
    monkeypatch.setenv("BIOQA_RAY_ADDRESS", "local")
    site.write("ben.txt", "Ben Marlowick\n\nBen Marlowick is a pilot.\n")
    calls = "trace=connect,sendto,sendmsg,sendmmsg"
    trace = [program("strace"), "-f", "--seccomp-bpf", "-qq", "-s0", "-e", calls, "-o", tmp_path / "trace"]
    command = [sys.executable, "-m", "bioqa", "index", site.corpus, "--index", site.index, "--json"]
    done = subprocess.run([*trace, *command], capture_output=True, text=True, check=True)  # It waits for each process.
    assert json.loads(done.stdout)["embedded"] == 1
    assert re.fullmatch(r"Starting Ray...\nBuilding on Ray, which has \d+ processors?.\n", done.stderr)
    contacted = re.findall('sa_family=AF_INET[^"]*"([^"]+)', (tmp_path / "trace").read_text())
    assert {address.removeprefix("::ffff:") for address in contacted} == {"127.0.0.1"}
    assert list(scratch.iterdir()) == []


@pytest.mark.models
def test_no_secret_is_in_the_settings_that_workers_get(monkeypatch):
    monkeypatch.setenv("BIOQA_DATABASE_URL", f"postgresql://ada:{SECRET}@127.0.0.1/bios")
    settings = Settings(max_depth=7, **SECRETS)
    sent = tasks.for_reading(settings), tasks.PackedEmbedder.of(Toolkit(settings, print), settings)
    assert SECRET.encode() in pickle.dumps(settings) and SECRET.encode() not in pickle.dumps(sent)
    assert sent[0].max_depth == 7


@pytest.mark.models
def test_a_worker_whose_vectors_differ_is_refused():
    models = Toolkit(Settings(), print)
    packed = replace(tasks.PackedEmbedder.of(models, Settings()), probe=models.embedder.query("Something else"))
    with pytest.raises(ModelError, match="BIOQA_PRECISION=float"):
        packed.load(tasks.files_of(models.embedder.network.folder))
