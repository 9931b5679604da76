"""The extractive reader: which words of a text answer a question."""

from dataclasses import dataclass

import numpy as np

from bioqa.models.runtime import Network

_LONGEST_SPAN_TOKENS = 40
_EDGES_TRIED = 10


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    score: float
    margin: float
    """The score, less that of giving no answer."""


class Reader:
    def __init__(self, network: Network) -> None:
        self._network = network

    def spans(self, question: str, text: str) -> list[Span]:
        """Candidate answers as character offsets into `text`, best first."""
        encoding = self._network.tokenizer.encode(question, text)
        starts, ends = self._network.run(encoding)
        inside = np.array([part == 1 for part in encoding.sequence_ids])
        firsts, lasts = (
            [int(token) for token in np.argsort(-np.where(inside, logits, -np.inf))[:_EDGES_TRIED] if inside[token]]
            for logits in (starts, ends)
        )
        offsets, nothing = encoding.offsets, float(starts[0] + ends[0])
        found = [
            Span(offsets[first][0], offsets[last][1], score := float(starts[first] + ends[last]), score - nothing)
            for first in firsts
            for last in lasts
            if first <= last < first + _LONGEST_SPAN_TOKENS
        ]
        return sorted(found, key=lambda span: -span.score)

    def is_common_word(self, word: str) -> bool:
        """Whether the reader's vocabulary holds the word whole in lower case: "hill" and "will", but not "nguyen"."""
        return len(self._network.tokenizer.encode(f" {word.lower()}", add_special_tokens=False).ids) == 1
