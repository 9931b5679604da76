"""The build's hold on Ray: a child process, `driver`, that runs each call which it is sent as a task.

Ray takes over the signals and the output of a process that joins it, hands its environment to local workers, and ends
it when the cluster goes away. None of that may happen to a server, or to a program that calls `BioQA.sync`.
"""

import json
import os
import pickle
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from multiprocessing.connection import Client
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from bioqa.errors import BioQAError

Result = TypeVar("Result")

# A machine that is there answers within the first. Ray, left alone, goes on trying for minutes.
_REACH_SECONDS, _JOIN_SECONDS, _START_SECONDS, _STOP_SECONDS = 5, 45, 180, 20
# bioqa's settings, and the variables from which its database and language model clients take passwords.
_PRIVATE_VARIABLES = ("BIOQA_", "PG", "OPENAI_")
_ADVICE = "Check BIOQA_RAY_ADDRESS, or unset it to build without Ray."


class WorkerLostError(BioQAError):
    """A task's worker died at every try."""


def require_ray() -> None:
    if find_spec("ray") is None:
        raise BioQAError('BIOQA_RAY_ADDRESS needs the ray extra. Run `pip install ".[ray]"` in the bioqa folder.')


def environment(address: str, scratch: Path) -> dict[str, str]:
    """For the driver, and so for all of a local Ray: no secrets, and nothing that reaches out of the machine."""
    variables = {name: value for name, value in os.environ.items() if not name.upper().startswith(_PRIVATE_VARIABLES)}
    variables |= {
        "PYTHONPATH": os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path if folder),
        "TMPDIR": str(scratch),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # Or, under `uv run`, it uploads the working folder.
        "RAY_task_oom_retries": "2",  # Or a task that runs out of memory is tried for ever.
    }
    if address == "local" or _place(address)[0] in ("127.0.0.1", "localhost", "::1"):
        # On every system, this keeps Ray on loopback. Otherwise it swaps that for the address that faces the internet.
        variables["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    if address == "local":
        # Even with its reports off, Ray asks the clouds' metadata services where it runs, unless it finds this file.
        (scratch / "ray_bootstrap_config.yaml").write_text("{}")
        variables |= dict.fromkeys(("HOME", "USERPROFILE", "RAY_TMPDIR"), str(scratch))
        variables |= {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex()}  # Other users cannot join it.
    return variables


class Session:
    def __init__(self, address: str, cores: int) -> None:
        """`cores` is for a local Ray."""
        _reach(address)
        # Ray's sockets lie deep inside it, and their paths may have only about 100 characters.
        parent = os.environ.get("RAY_TMPDIR") or ("/tmp" if os.name == "posix" else None)
        self._scratch = Path(tempfile.mkdtemp(prefix="bioqa-", dir=parent)).absolute()
        self._key = secrets.token_hex()
        self._driver = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.driver", address, str(cores), str(self._scratch)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
            env=environment(address, self._scratch),
            cwd=self._scratch,
            start_new_session=True,  # Ctrl-C is for the parent.
        )
        try:
            greeting = self._greeting(_START_SECONDS if address == "local" else _JOIN_SECONDS)
            if "cause" in greeting:
                failed = "Ray could not be started" if address == "local" else f"Ray at {address} could not be joined"
                raise BioQAError(f"{failed}: {greeting['cause']}. {_ADVICE}")
        except BaseException:
            self.close()
            raise
        self._socket: str = greeting["socket"]
        self.processors: int = greeting["processors"]

    def run(self, call: Callable[..., Result], *arguments: object, folder: Path | None = None) -> Result:
        """Waits for one task. The files of `folder` become its last argument, and travel once to each machine."""
        request = pickle.dumps(partial(call, *arguments)), folder and folder.absolute()
        try:
            with Client(self._socket, authkey=self._key.encode()) as connection:
                connection.send(request)
                outcome: Result | BioQAError = pickle.loads(connection.recv_bytes())
        except (EOFError, OSError):
            raise BioQAError("Ray went away during the build. Run `bioqa index` again to resume it.") from None
        if isinstance(outcome, BioQAError):
            raise outcome
        return outcome

    def close(self) -> None:
        """The driver stops Ray once its input is closed, which also happens if this process is killed."""
        with suppress(subprocess.TimeoutExpired):
            self._driver.communicate(timeout=_STOP_SECONDS)
        self._driver.kill()
        self._driver.wait()
        if self._driver.returncode and os.name == "posix":  # It died first, and Ray's agents are still in its group.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._driver.pid, signal.SIGKILL)
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _greeting(self, seconds: int) -> dict[str, Any]:
        assert self._driver.stdin and self._driver.stdout
        deadline = threading.Timer(seconds, self._driver.kill)
        deadline.start()
        try:
            os.write(self._driver.stdin.fileno(), f"{self._key}\n".encode())
            line = self._driver.stdout.readline()
            silence = f"it gave no answer in {seconds} s" if deadline.finished.is_set() else "it stopped at once"
        finally:
            deadline.cancel()
        return dict(json.loads(line)) if line else {"cause": silence}


def _place(address: str) -> tuple[str | None, int | None]:
    parts = urlsplit(address if "://" in address else f"//{address}")
    return parts.hostname, parts.port


def _reach(address: str) -> None:
    host, port = _place(address)
    if port is not None:
        try:
            socket.create_connection((host, port), _REACH_SECONDS).close()
        except OSError as error:
            raise BioQAError(f"Ray at {address} cannot be reached: {error.strerror or error}. {_ADVICE}") from None
