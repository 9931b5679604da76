"""One page of a long list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class Paging:
    wanted: int
    size: int
    total: int

    @property
    def last(self) -> int:
        return max(self.total - 1, 0) // self.size

    @property
    def number(self) -> int:
        """From 0. The list may have shrunk since the page was asked for."""
        return min(max(self.wanted, 0), self.last)

    @property
    def start(self) -> int:
        return self.number * self.size

    @property
    def end(self) -> int:
        return min(self.start + self.size, self.total)

    def of(self, items: Sequence[Item]) -> Sequence[Item]:
        return items[self.start : self.end]
