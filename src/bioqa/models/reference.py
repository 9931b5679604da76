"""Each model as torch runs it: the source of the export, the reference for parity, and the GPU path."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from sentence_transformers import CrossEncoder, SentenceTransformer

from bioqa.errors import ModelError
from bioqa.models.cache import Role
from bioqa.models.hub import locate
from bioqa.models.runtime import POOLED

LONGEST_INPUT = 512


class _Graph(torch.nn.Module):  # type: ignore[misc]
    """Token ids of one unpadded text in, one array out."""

    def __init__(self, role: Role, model: Any) -> None:
        super().__init__()
        self.role, self.model = role, model

    def forward(self, input_ids: Any, parts: Any = None) -> Any:
        if self.role == "embedder":
            return self._embed(input_ids, parts)
        inputs = {"input_ids": input_ids} | ({} if parts is None else {"token_type_ids": parts})
        if self.role == "reader":
            output = self.model(**inputs)
            return torch.stack([output.start_logits[0], output.end_logits[0]])
        logits = self.model(**inputs).logits[0]
        if self.role == "reranker":
            return logits[-1:]
        labels = [label.lower() for _, label in sorted(self.model.config.id2label.items())]
        follows = labels.index("entailment")
        others = [position for position in range(len(labels)) if position != follows]
        return logits[follows : follows + 1] - torch.logsumexp(logits[others], 0)

    def _embed(self, input_ids: Any, pooled: Any) -> Any:
        """The mask stands in for `prompt_length`, which an exported graph would take for a constant."""
        features = {"input_ids": input_ids, "attention_mask": torch.ones_like(input_ids)}
        for module in self.model:
            if pooled is not None and _skips_prompt(module):
                features["attention_mask"] = pooled
            features = module(features)
        return features["sentence_embedding"][0]


def _skips_prompt(module: Any) -> bool:
    return not getattr(module, "include_prompt", True)


@dataclass
class Reference:
    graph: Any
    tokenizer: Any
    max_length: int
    prompts: dict[str, str]
    device: str

    @property
    def inputs(self) -> list[str]:
        """With a second, where the model is told which tokens are the question's or the prompt's."""
        model = self.graph.model
        if self.graph.role == "embedder":
            return ["input_ids", POOLED] if any(map(_skips_prompt, model)) else ["input_ids"]
        return ["input_ids", "token_type_ids"] if getattr(model.config, "type_vocab_size", 0) > 1 else ["input_ids"]

    def run(self, inputs: dict[str, NDArray[np.int64]]) -> NDArray[np.float32]:
        with torch.inference_mode():
            output = self.graph(*(torch.from_numpy(ids).to(self.device) for ids in inputs.values()))
        return np.asarray(output.float().cpu().numpy(), dtype=np.float32)

    def encode(self, texts: list[str], prompt: str = "") -> NDArray[np.float32]:
        """An embedder's vectors as sentence-transformers itself makes them."""
        vectors = self.graph.model.encode(texts, prompt=prompt, normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, dtype=np.float32)


def load_reference(
    role: Role, name: str, device: str = "cpu", on_download: Callable[[], None] = lambda: None
) -> Reference:
    """From disk if it is there, which needs no network and no waiting for one."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return _load(role, name, device, local_only=True)
    except Exception as error:
        if isinstance(error, ModelError) or Path(name).expanduser().is_dir():
            raise
    on_download()
    transformers.logging.enable_progress_bar()
    return _load(role, name, device, local_only=False)


def _load(role: Role, name: str, device: str, *, local_only: bool) -> Reference:
    source, revision = locate(name)
    origin = {"revision": revision, "local_files_only": local_only}
    options = {"attn_implementation": "eager", "dtype": torch.float32}
    prompts: dict[str, str] = {}
    if role == "embedder":
        model = SentenceTransformer(source, device=device, model_kwargs=options, **origin)
        tokenizer, length, prompts = model.tokenizer, model.max_seq_length, model.prompts
    elif role == "reranker":
        encoder = CrossEncoder(source, device=device, model_kwargs=options, **origin)
        if later := [type(module).__name__ for module in list(encoder)[1:]]:
            raise ModelError(f"it scores through {' and '.join(later)}, and bioqa runs only a classifier's own head")
        model, tokenizer, length = encoder.model, encoder.tokenizer, encoder.tokenizer.model_max_length
    else:
        reading = role == "reader"
        loader = (
            transformers.AutoModelForQuestionAnswering if reading else transformers.AutoModelForSequenceClassification
        )
        model = loader.from_pretrained(source, **origin, **options).to(device)
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, **origin)
        length = tokenizer.model_max_length
    if role == "entailer" and "entailment" not in map(str.lower, model.config.id2label.values()):
        raise ModelError("it is not a natural-language-inference model: none of its labels is `entailment`")
    return Reference(
        _Graph(role, model).eval(),
        tokenizer,
        int(min(length or LONGEST_INPUT, LONGEST_INPUT)),
        prompts,
        device,
    )
