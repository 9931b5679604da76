"""Running a prepared model: ONNX Runtime on a CPU, torch on any other device.

Every text runs alone and unpadded. That wastes no work on padding, and makes a result independent of its batch
mates, which dynamic int8 otherwise is not: an index built edit by edit equals one built at once.
"""

import functools
import math
import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bioqa.errors import ModelError
from bioqa.models.cache import GRAPH, TOKENIZER, Role, prepare
from bioqa.models.workers import run_all
from bioqa.schema import Progress
from bioqa.settings import Settings

Floats = NDArray[np.float32]
Feed = dict[str, NDArray[np.int64]]

# Past this, one short text cannot keep more threads busy.
_MOST_THREADS_A_TEXT = 4
_TORCH_BATCH = 128
# The second input of an embedder that leaves its prompt out of the vector.
POOLED = "pooled"


class Tokens(NamedTuple):
    ids: Sequence[int]
    parts: Sequence[int]
    """For each token, 0 in the question or prompt, and 1 in the text."""

    def feed(self, inputs: Sequence[str]) -> Feed:
        return {name: np.array([ids], dtype=np.int64) for name, ids in zip(inputs, self, strict=False)}


def tokenize(tokenizer: Any, text: str | tuple[str, str], prompt: str = "") -> Tokens:
    if not isinstance(text, str):
        encoding = tokenizer.encode(*text)
        return Tokens(encoding.ids, encoding.type_ids)
    ids = tokenizer.encode(prompt + text).ids
    # As sentence-transformers counts a prompt: with the token that opens it, and without the one that closes it.
    specials = tokenizer.encode(prompt).special_tokens_mask if prompt else []
    length = len(specials) - sum(specials[-1:])
    return Tokens(ids, [0] * length + [1] * (len(ids) - length))


def usable_cores() -> int:
    """The cores that this process may really use: its affinity, less what a container's quota withholds."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        return max(1, min(cores, math.ceil(int(quota) / int(period))))
    except (OSError, ValueError):
        return cores


def load_tokenizer(folder: Path, max_length: int) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_length)
    return tokenizer


def start_session(path: Path, options: Any) -> Any:
    import onnxruntime

    # The fused operator is slower on a CPU than the two that it replaces, by a tenth of the whole model's time.
    slower = ["SkipLayerNormFusion"]
    return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"], disabled_optimizers=slower)


def open_session(path: Path, threads: int) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Older builds for Windows ignore the variable that this package sets.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    options.add_session_config_entry("session.force_spinning_stop", "1")  # Models take turns on the same cores.
    return start_session(path, options)


class Network:
    """One model with its tokenizer, each loaded on first use.

    A `wide` network spreads each text over the cores; any other gives each core a text of its own.
    """

    def __init__(self, role: Role, settings: Settings, progress: Progress, *, wide: bool = False) -> None:
        self.folder, self.manifest = prepare(role, settings, progress)
        self.on_torch = settings.device != "cpu" or self.manifest.runtime == "torch"
        self._role, self._settings, self._wide = role, settings, wide
        self._cores = settings.threads or usable_cores()
        self._engine: Any = None
        self._loading = threading.Lock()

    def engine(self) -> Any:
        """The torch reference, or the ONNX Runtime session."""
        with self._loading:
            if self._engine is None:
                try:
                    self._engine = self._load()
                except Exception as error:
                    cause = (str(error).strip() or type(error).__name__).splitlines()[0]
                    raise ModelError(
                        f"The {self._role} could not be loaded on the device {self._settings.device}: {cause}. "
                        f"Check BIOQA_DEVICE, or delete {self.folder} to have the model prepared again."
                    ) from error
            return self._engine

    def _load(self) -> Any:
        if not self.on_torch:
            return open_session(self.folder / GRAPH, min(self._cores, _MOST_THREADS_A_TEXT) if self._wide else 1)
        from bioqa.models.reference import load_reference

        return load_reference(self._role, getattr(self._settings, self._role), self._settings.device)

    @functools.cached_property
    def tokenizer(self) -> Any:
        try:
            return load_tokenizer(self.folder, self.manifest.max_length)
        except Exception as error:  # The library raises nothing more specific.
            raise ModelError(
                f"The {self._role}'s tokenizer could not be loaded: {error}. "
                f"Delete {self.folder} to have the model prepared again."
            ) from error

    def encode_on_torch(self, texts: Sequence[str], prompt: str) -> list[Floats]:
        """An embedder's vectors in sentence-transformers' own batches, which a GPU needs to be busy."""
        batches = [list(texts[start : start + _TORCH_BATCH]) for start in range(0, len(texts), _TORCH_BATCH)]
        encode = functools.partial(self.engine().encode, prompt=prompt)
        return [vector for batch in run_all(encode, batches, self._cores, together=False) for vector in batch]

    def run(self, encoding: Any) -> Floats:
        return run_all(self._run, [Tokens(encoding.ids, encoding.type_ids)], self._cores, together=False)[0]

    def _run(self, tokens: Tokens) -> Floats:
        feed = tokens.feed(self.manifest.inputs)
        output: Floats = self.engine().run(feed) if self.on_torch else self.engine().run(None, feed)[0]
        return output

    def run_each(self, texts: Sequence[str | tuple[str, str]], prompt: str = "") -> list[Floats]:
        tokenizer = self.tokenizer

        def run(text: str | tuple[str, str]) -> Floats:
            return self._run(tokenize(tokenizer, text, prompt))

        return run_all(run, texts, self._cores, together=not (self._wide or self.on_torch))
