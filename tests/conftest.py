import itertools
import os
import subprocess
import sys

import pytest

from bioqa import BioQA, Settings

for name in [name for name in os.environ if name.startswith("BIOQA_") and name != "BIOQA_CACHE"]:
    del os.environ[name]


@pytest.fixture(scope="session")
def make_qa(tmp_path_factory):
    """Write some files as a corpus and index them, with the real models."""
    numbers = itertools.count()

    def make(files, **settings):
        home = tmp_path_factory.mktemp(f"qa{next(numbers)}-")
        (home / "corpus").mkdir()
        for name, content in files.items():
            path = home / "corpus" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        qa = BioQA(home / "corpus", home / "index", settings=Settings(**settings))
        qa.sync()
        return qa

    return make


@pytest.fixture(scope="session")
def run_cli():
    def run(*args, env=None, cwd=None, **options):
        command = [sys.executable, "-m", "bioqa", *map(str, args)]
        environment = os.environ | (env or {})
        return subprocess.run(command, env=environment, cwd=cwd, capture_output=True, encoding="utf-8", **options)

    return run
