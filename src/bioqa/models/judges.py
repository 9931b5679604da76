"""The models that give a number for a pair of texts: how relevant, how well supported, how answerable."""

from collections.abc import Sequence

import numpy as np

from bioqa.models.runtime import Network


class Reranker:
    def __init__(self, network: Network) -> None:
        self._network = network

    def scores(self, query: str, texts: Sequence[str]) -> list[float]:
        """Logits of relevance."""
        return [float(logits[-1]) for logits in self._network.run_each([(query, text) for text in texts])]


class Entailer:
    def __init__(self, network: Network) -> None:
        self._network = network

    def support(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each (evidence, claim), the log-odds that the claim follows."""
        return [float(logits[0] - logits[1]) for logits in self._network.run_each(pairs)]


class Verifier:
    def __init__(self, network: Network) -> None:
        self._network = network

    def agreement(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each (evidence, yes-or-no question), the log-odds of yes."""
        prompts = [f"{text}\n\nQuestion: {question}\nAnswer yes or no." for text, question in pairs]
        return [float(np.logaddexp(v[0], v[2]) - np.logaddexp(v[1], v[3])) for v in self._network.run_each(prompts)]

    def silence(self, text: str, question: str) -> float:
        """The log-likelihood that the text does not answer the question."""
        prompt = f'Read this and answer the question. If the question is unanswerable, say "unanswerable".\n\n{text}\n\n{question}'
        return float(self._network.run_each([prompt])[0][4])
