"""Runs in each process of the tests' cluster. It makes a worker one that lacks the build's disk, and that can die."""

import os
import signal
import sys
from pathlib import Path


def watch(event, arguments):
    if event != "open" or not isinstance(arguments[0], str):
        return
    path, notes = Path(arguments[0]), Path(os.environ["TEST_NOTES"])
    if path.is_relative_to(notes):
        return
    if any(path.is_relative_to(folder) for folder in os.environ["TEST_OUT_OF_REACH"].split(os.pathsep)):
        raise FileNotFoundError(f"A worker has no {path}")
    if path.suffix in (".md", ".onnx", ".npz"):
        note = notes / path.name
        is_first = not note.exists()
        note.touch()
        if path.stem == "fatal" or (path.stem == "unlucky" and is_first):
            os.kill(os.getpid(), signal.SIGKILL)


if any(argument.endswith("default_worker.py") for argument in sys.orig_argv):
    sys.addaudithook(watch)
