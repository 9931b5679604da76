"""The tagger's numbers as labels and spans."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from bioqa.models.parser import Tagging
from bioqa.understand.labels import HEADS, NONE

_ENDS = list(accumulate(len(labels) for labels in HEADS.values()))


@dataclass(frozen=True)
class Span:
    label: str
    start: int
    end: int
    text: str
    words: range

    def holds(self, start: int, end: int) -> bool:
        """Whether any of that stretch lies in this one."""
        return self.start < end and start < self.end


class Tags:
    def __init__(self, text: str, tagging: Tagging) -> None:
        self.text, self.words = text, tagging.words
        self._chances = {}
        for head, logits in zip(HEADS, np.split(tagging.logits, _ENDS[:-1], axis=1), strict=True):
            odds = np.exp(logits - logits.max(axis=1, keepdims=True))
            self._chances[head] = odds / odds.sum(axis=1, keepdims=True)

    def ranked(self, head: str, words: Iterable[int]) -> list[tuple[str, float]]:
        """A head's labels by their mean probability over some words, likeliest first."""
        rows = list(words)
        if not rows:
            return [(NONE, 1.0)]
        mean = self._chances[head][rows].mean(axis=0)
        return [(HEADS[head][column], float(mean[column])) for column in np.argsort(-mean, kind="stable")]

    def label(self, head: str, words: Iterable[int]) -> str | None:
        return self.ranked(head, words)[0][0] or None

    def chance(self, head: str, label: str, start: int, end: int) -> float:
        """The mean probability of a label over a stretch of the text."""
        rows = [row for row, (first, last) in enumerate(self.words) if first < end and start < last]
        return dict(self.ranked(head, rows)).get(label, 0.0)

    def span(self, label: str, words: range) -> Span:
        start, end = self.words[words[0]][0], self.words[words[-1]][1]
        return Span(label, start, end, self.text[start:end], words)

    def spans(self, head: str, words: Sequence[int], *, split_on_change: bool = False) -> list[Span]:
        """Runs of labelled words. A run ends where the tagger opens another, and takes its likeliest label."""
        runs: list[list[int]] = []
        for word in words:
            if self._chances[head][word, 0] >= 0.5:
                continue
            goes_on = bool(runs) and runs[-1][-1] == word - 1
            glued = goes_on and self.words[word - 1][1] == self.words[word][0]
            changes = split_on_change and goes_on and self._best(head, [word]) != self._best(head, [word - 1])
            if glued or (goes_on and not changes and not self.opens(head, word)):
                runs[-1].append(word)
            else:
                runs.append([word])
        return [self.span(self._best(head, run), range(run[0], run[-1] + 1)) for run in runs]

    def opens(self, head: str, word: int) -> bool:
        return f"opens_{head}" in HEADS and bool(self._chances[f"opens_{head}"][word, 1] > 0.5)

    def _best(self, head: str, words: Iterable[int]) -> str:
        return next(label for label, _ in self.ranked(head, words) if label)
