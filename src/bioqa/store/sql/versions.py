"""What a process works out from the latest version of an index on first use, and shares between its snapshots."""

import threading
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

# Questions bring new words without end, so only so many answers about words are kept.
_MOST_KEPT = 100_000


@dataclass
class Derived:
    version: str
    counts: dict[str, int] = field(default_factory=dict)
    stated: dict[tuple[str, ...], bool] = field(default_factory=dict)
    _values: dict[object, Any] = field(default_factory=dict)
    _locks: dict[object, threading.Lock] = field(default_factory=dict)

    def once(self, name: object, derive: Callable[[], Value]) -> Value:
        with self._locks.setdefault(name, threading.Lock()):
            if name not in self._values:
                self._values[name] = derive()
        value: Value = self._values[name]
        return value


class Latest:
    def __init__(self) -> None:
        self._derived = Derived("")
        self._lock = threading.Lock()

    def of(self, version: str) -> Derived:
        with self._lock:
            if self._derived.version != version:
                self._derived = Derived(version)
            return self._derived

    def release(self) -> None:
        self.of("")


def looked_up(
    kept: dict[Key, Value], keys: Collection[Key], fetch: Callable[[list[Key]], Mapping[Key, Value]]
) -> dict[Key, Value]:
    """The value of each key. `fetch` is asked once, for those that are not kept yet."""
    missing = [key for key in dict.fromkeys(keys) if key not in kept]
    fetched = fetch(missing) if missing else {}
    if len(kept) < _MOST_KEPT:
        kept.update(fetched)
    return {key: fetched[key] if key in fetched else kept[key] for key in keys}
