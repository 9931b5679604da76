"""Retrieval figures for one question, with binary relevance, as trec_eval defines them."""

from math import log2

from pydantic import BaseModel

DEPTH = 10  # An answer carries at most ten passages.
CUTOFFS = (1, 3, 5, 10)


class Ranking(BaseModel):
    """Passages or people as they were retrieved, best first, and all those that should have been."""

    ranked: list[str]
    relevant: list[str]

    @property
    def ranks(self) -> list[int]:
        """Where the relevant ones came, counted from 1."""
        relevant = set(self.relevant)
        return [rank for rank, key in enumerate(self.ranked, 1) if key in relevant]

    def figures(self) -> dict[str, float]:
        ranks = self.ranks
        figures = {f"hit@{k}": float(any(rank <= k for rank in ranks)) for k in CUTOFFS}
        figures |= {f"recall@{k}": sum(rank <= k for rank in ranks) / len(self.relevant) for k in CUTOFFS}
        figures["mrr"] = 1 / ranks[0] if ranks else 0.0
        ideal = sum(_gain(rank) for rank in range(1, min(len(self.relevant), DEPTH) + 1))
        figures[f"ndcg@{DEPTH}"] = sum(_gain(rank) for rank in ranks if rank <= DEPTH) / ideal
        return figures


def _gain(rank: int) -> float:
    return 1 / log2(rank + 1)
