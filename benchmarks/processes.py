"""Running either side as a whole process, and measuring it from outside."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
BYTES_IN_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_gb: float
    output: str

    @property
    def json(self) -> dict:
        return json.loads(self.output)

    def answer_ms(self, percentile: int = 50) -> float:
        times = [json.loads(line)["elapsed_ms"] for line in self.output.strip().split("\n")]
        return statistics.quantiles(times, n=100, method="inclusive")[percentile - 1]


def python(*arguments: object, **environment: str) -> Run:
    command = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        began = time.perf_counter()
        child = subprocess.Popen(command, stdout=output, stderr=errors, env=os.environ | environment)
        _, status, usage = os.wait4(child.pid, 0)
        seconds, child.returncode = time.perf_counter() - began, os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if child.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{errors.read().decode(errors='replace')[-2000:]}")
        return Run(seconds, usage.ru_maxrss * BYTES_IN_RSS_UNIT / 1e9, output.read().decode())


def bioqa(*arguments: object, **environment: str) -> Run:
    return python("-m", "bioqa", *arguments, "--json", **environment)


def plain(*arguments: object, offline: bool = True) -> Run:
    """Offline once its models are on disk, so that waiting for the hub does not count against it."""
    return python(HERE / "plain.py", *arguments, **({"HF_HUB_OFFLINE": "1"} if offline else {}))


def probe(*arguments: object) -> Run:
    return python(HERE / "probes.py", *arguments)


def middle(runs: list[Run]) -> Run:
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]
