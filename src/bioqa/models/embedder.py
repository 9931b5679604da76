"""Texts as unit vectors."""

from collections.abc import Sequence

import numpy as np

from bioqa.models.runtime import Floats, Network
from bioqa.settings import Settings


class Embedder:
    def __init__(self, network: Network, settings: Settings) -> None:
        self.network = network
        own = network.manifest
        self._query_prompt = own.query_prompt if settings.query_prompt is None else settings.query_prompt
        self._passage_prompt = own.passage_prompt if settings.passage_prompt is None else settings.passage_prompt

    def query(self, text: str) -> Floats:
        return self._embed([text], self._query_prompt).ravel()

    def passages(self, texts: Sequence[str]) -> Floats:
        return self._embed(texts, self._passage_prompt)

    def _embed(self, texts: Sequence[str], prompt: str) -> Floats:
        network = self.network
        vectors = np.stack((network.encode_on_torch if network.on_torch else network.run_each)(texts, prompt))
        unit: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
        return unit

    def reach(self, text: str) -> int:
        """How many of the text's characters the model reads, under either prompt."""
        prompt = max(self._query_prompt, self._passage_prompt, key=len)
        encoding = self.network.tokenizer.encode(prompt + text)
        return int(max(end for _, end in encoding.offsets)) - len(prompt) if encoding.overflowing else len(text)
