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

from bioqa.models.cache import Role

LONGEST_INPUT = 512


class _Graph(torch.nn.Module):  # type: ignore[misc]
    """Token ids of one unpadded text in, one array out."""

    def __init__(self, role: Role, model: Any) -> None:
        super().__init__()
        self.role, self.model = role, model

    def forward(self, input_ids: Any, token_type_ids: Any = None) -> Any:
        inputs = {"input_ids": input_ids} | ({} if token_type_ids is None else {"token_type_ids": token_type_ids})
        if self.role == "embedder":
            return self.model(inputs | {"attention_mask": torch.ones_like(input_ids)})["sentence_embedding"][0]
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


@dataclass
class Reference:
    graph: Any
    tokenizer: Any
    max_length: int
    prompts: dict[str, str]
    device: str

    @property
    def has_segments(self) -> bool:
        """Whether the model is told which tokens are the question's."""
        return self.graph.role != "embedder" and getattr(self.graph.model.config, "type_vocab_size", 0) > 1

    def run(self, inputs: dict[str, NDArray[np.int64]]) -> NDArray[np.float32]:
        with torch.inference_mode():
            output = self.graph(**{name: torch.from_numpy(ids).to(self.device) for name, ids in inputs.items()})
        return np.asarray(output.float().cpu().numpy(), dtype=np.float32)

    def encode(self, texts: list[str]) -> NDArray[np.float32]:
        """An embedder's vectors as sentence-transformers itself makes them, with no prompt added."""
        vectors = self.graph.model.encode(texts, prompt="", normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, dtype=np.float32)


def load_reference(
    role: Role, name: str, device: str = "cpu", on_download: Callable[[], None] = lambda: None
) -> Reference:
    """From disk if it is there, which needs no network and no waiting for one."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return _load(role, name, device, local_only=True)
    except Exception:
        if Path(name).expanduser().is_dir():
            raise
    on_download()
    transformers.logging.enable_progress_bar()
    return _load(role, name, device, local_only=False)


def _load(role: Role, name: str, device: str, *, local_only: bool) -> Reference:
    source = str(Path(name).expanduser()) if Path(name).expanduser().is_dir() else name
    options = {"attn_implementation": "eager", "dtype": torch.float32}
    prompts: dict[str, str] = {}
    if role == "embedder":
        model = SentenceTransformer(source, device=device, model_kwargs=options, local_files_only=local_only)
        tokenizer, length, prompts = model.tokenizer, model.max_seq_length, model.prompts
    elif role == "reranker":
        encoder = CrossEncoder(source, device=device, model_kwargs=options, local_files_only=local_only)
        model, tokenizer, length = encoder.model, encoder.tokenizer, encoder.tokenizer.model_max_length
    else:
        reading = role == "reader"
        loader = (
            transformers.AutoModelForQuestionAnswering if reading else transformers.AutoModelForSequenceClassification
        )
        model = loader.from_pretrained(source, local_files_only=local_only, **options).to(device)
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, local_files_only=local_only)
        length = tokenizer.model_max_length
    if role == "entailer" and "entailment" not in map(str.lower, model.config.id2label.values()):
        raise ValueError("it is not a natural-language-inference model: none of its labels is `entailment`")
    return Reference(
        _Graph(role, model).eval(),
        tokenizer,
        int(min(length or LONGEST_INPUT, LONGEST_INPUT)),
        prompts,
        device,
    )
