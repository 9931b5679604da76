"""Converted models on disk: where they live, and converting one, once, in a child process."""

import hashlib
import json
import os
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path

from bioqa.errors import ModelError
from bioqa.locking import exclusively
from bioqa.models import checksums
from bioqa.models.child import Converter
from bioqa.models.hub import hub_identity, obstacle
from bioqa.schema import Progress
from bioqa.settings import Settings

Role = Literal["embedder", "reranker", "reader", "entailer"]

# Raise it when the exported graphs or the manifest change: models are then converted again.
CONVERSION_VERSION = 5
MANIFEST = "manifest.json"
GRAPH = "model.onnx"
TOKENIZER = "tokenizer.json"

_run_child = Converter().convert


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
    """A hub name and any revision; for a folder, a digest that survives a move and changes with the weights."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        return hub_identity(name)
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
    if settings.cache:
        return settings.cache.expanduser()
    # Where version 0.1 kept them on macOS too.
    former = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "bioqa").expanduser()
    return former if former.is_dir() else user_cache_path("bioqa", appauthor=False, opinion=False)


def prepare(role: Role, settings: Settings, progress: Progress) -> tuple[Path, Manifest]:
    """The folder of the converted model. The first call downloads and converts; other processes wait for it."""
    name: str = getattr(settings, role)
    identity = model_identity(name)
    label, key = re.sub(r"[^A-Za-z0-9.]+", "-", identity)[:100], hashlib.sha256(identity.encode()).hexdigest()[:8]
    folder = cache_folder(settings) / f"{role}-{label}-{key}-{settings.precision}-v{CONVERSION_VERSION}"
    if manifest := _sound_manifest(folder):
        return folder, manifest
    if folder.exists():
        progress(f"The {role}'s files in {folder} are damaged, so it must be prepared again.")
    if cause := obstacle(name):
        raise _unprepared(role, name, cause)
    try:
        with exclusively(Path(f"{folder}.lock"), lambda: progress(f"Waiting for another process to prepare {name}...")):
            return folder, _sound_manifest(folder) or _convert(role, name, settings.precision, folder, progress)
    except OSError as error:
        raise ModelError(
            f"The {role} {name} cannot be stored in {folder.parent}: {error.strerror}. Change BIOQA_CACHE."
        ) from error


def _sound_manifest(folder: Path) -> Manifest | None:
    manifest = _read_manifest(folder)
    return manifest if manifest and checksums.is_intact(folder) else None


def _read_manifest(folder: Path) -> Manifest | None:
    try:
        return Manifest(**json.loads((folder / MANIFEST).read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return None


def _unprepared(role: Role, name: str, cause: str) -> ModelError:
    return ModelError(
        f"The {role} {name} could not be prepared: {cause.rstrip('.')}. A model from the hub needs a network "
        f"connection the first time; or set BIOQA_{role.upper()} to a folder that holds the model."
    )


def _convert(role: Role, name: str, precision: str, folder: Path, progress: Progress) -> Manifest:
    """Each attempt has a draft of its own, since the child of a killed process may still be writing to the last."""
    for abandoned in folder.parent.glob(f"{folder.name}.part*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    progress(f"Preparing the {role} {name}. This happens once.")
    with tempfile.TemporaryDirectory(prefix=f"{folder.name}.part", dir=folder.parent) as scratch:
        draft = Path(scratch) / "model"
        draft.mkdir()
        cause = _run_child([role, name, precision, str(draft)], progress)
        if (manifest := _read_manifest(draft)) is None:
            raise _unprepared(role, name, cause)
        checksums.record(draft)
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
    return manifest
