"""Converted models on disk: where they live, and converting one, once, in a child process."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bioqa.errors import ModelError
from bioqa.schema import Progress
from bioqa.settings import Settings

Role = Literal["embedder", "reranker", "reader", "entailer"]

# Raise it when the exported graphs or the manifest change: models are then converted again.
CONVERSION_VERSION = 2
MANIFEST = "manifest.json"
GRAPH = "model.onnx"
TOKENIZER = "tokenizer.json"


@dataclass(frozen=True)
class Manifest:
    """What conversion found out about a model. `runtime` is "torch" where no exported graph matched it."""

    runtime: str
    max_length: int
    inputs: list[str]
    query_prompt: str = ""
    passage_prompt: str = ""
    parity: float = 1.0


def model_identity(name: str) -> str:
    """A hub name as it is; for a folder, a digest that survives a move and changes with the weights."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        return name
    digest = hashlib.sha256()
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        relative = path.relative_to(folder)
        if any(part.startswith(".") for part in relative.parts):
            continue
        size = path.stat().st_size
        digest.update(f"{relative.as_posix()}:{size}".encode())
        with path.open("rb") as file:
            for offset in (0, size // 2, max(0, size - 65536)):  # Samples: weights differ throughout, and are large.
                file.seek(offset)
                digest.update(file.read(65536))
    return f"folder:{digest.hexdigest()[:16]}"


def cache_folder(settings: Settings) -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    return (settings.cache or Path(home) / "bioqa").expanduser()


def prepare(role: Role, settings: Settings, progress: Progress) -> tuple[Path, Manifest]:
    """The folder of the converted model. The first call downloads and converts; other processes wait for it."""
    name: str = getattr(settings, role)
    label = re.sub(r"[^A-Za-z0-9.]+", "-", model_identity(name))
    key = hashlib.sha256(model_identity(name).encode()).hexdigest()[:8]
    folder = cache_folder(settings) / f"{role}-{label}-{key}-{settings.precision}-v{CONVERSION_VERSION}"
    if not (folder / MANIFEST).exists():
        from filelock import FileLock, Timeout

        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{folder}.lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            progress(f"Waiting for another process to prepare the {role} {name}...")
            lock.acquire()
        try:
            if not (folder / MANIFEST).exists():
                _convert(role, name, settings.precision, folder, progress)
        finally:
            lock.release()
    return folder, Manifest(**json.loads((folder / MANIFEST).read_text(encoding="utf-8")))


def _convert(role: Role, name: str, precision: str, folder: Path, progress: Progress) -> None:
    """A child keeps torch, and the gigabytes that exporting takes, out of this process."""
    draft = folder.with_name(f"{folder.name}.part")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    progress(f"Preparing the {role} {name}. This happens once.")
    command = [sys.executable, "-m", "bioqa.models.convert", role, name, precision, str(draft)]
    environment = os.environ | {"HF_HUB_DISABLE_TELEMETRY": "1", "PYTHONIOENCODING": "utf-8"}
    last = ""
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, encoding="utf-8", env=environment
    ) as child:
        for line in child.stdout or ():
            if line.startswith("failed: "):
                last = line.removeprefix("failed: ").strip()
            elif line.strip():
                progress(line.strip())
    if child.returncode != 0:
        shutil.rmtree(draft, ignore_errors=True)
        cause = last or f"the conversion stopped with code {child.returncode}, perhaps for lack of memory"
        raise ModelError(
            f"The {role} {name} could not be prepared: {cause.rstrip('.')}. The first use needs a network connection, "
            f"or set BIOQA_{role.upper()} to a folder that holds the model."
        )
    shutil.rmtree(folder, ignore_errors=True)
    draft.rename(folder)
