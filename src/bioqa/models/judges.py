"""The models that give a number for a pair of texts: how relevant, and how well supported."""

from collections.abc import Sequence

from bioqa.models.runtime import Network


class Reranker:
    def __init__(self, network: Network) -> None:
        self._network = network

    def scores(self, query: str, texts: Sequence[str]) -> list[float]:
        """Logits of relevance."""
        return [float(logits[0]) for logits in self._network.run_each([(query, text) for text in texts])]


class Entailer:
    def __init__(self, network: Network) -> None:
        self._network = network

    def support(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each (evidence, claim), the log-odds that the claim follows."""
        return [float(logits[0]) for logits in self._network.run_each(pairs)]
