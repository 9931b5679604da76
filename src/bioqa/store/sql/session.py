"""One connection to either database, and the little in which their SQL differs."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from typing import Any, ClassVar, TypeVar

Item = TypeVar("Item")
Row = tuple[Any, ...]
Statement = tuple[str, Sequence[object]]

# The largest LIMIT or OFFSET that is sent, which also stands for none.
_UNLIMITED = 2**62
# Documents or people that a writer turns into rows at a time.
_BATCH = 5000


class Session(ABC):
    """In a statement, `?` takes a value and `IN (?)` takes a list."""

    by_name: ClassVar[str]
    """Orders the people `o`."""
    unindexed: ClassVar[str]
    """Put before a column, it keeps the planner from choosing that column's index."""

    @abstractmethod
    def rows(self, sql: str, *arguments: object) -> list[Any]: ...

    @abstractmethod
    def rows_each(self, statements: Sequence[Statement]) -> list[list[Any]]:
        """The rows of several statements, for one round trip."""

    @abstractmethod
    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None: ...

    @abstractmethod
    def insert(self, table: str, rows: Iterable[Row]) -> None:
        """Rows of the table's `COLUMNS`. Making them must not use this session."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[object]: ...

    @abstractmethod
    def damage(self, what: str) -> Exception:
        """For damage that the database itself does not see."""

    def run(self, sql: str, *arguments: object) -> None:
        self.rows(sql, *arguments)

    def column(self, sql: str, *arguments: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *arguments)]

    def number(self, sql: str, *arguments: object) -> int:
        """The one value of an aggregate, or 0 for none."""
        return int(self.rows(sql, *arguments)[0][0] or 0)

    def decode(self, stored: str) -> Any:
        try:
            return json.loads(stored)
        except (ValueError, TypeError):
            raise self.damage("a stored value is garbled") from None

    def read_meta(self) -> dict[str, Any]:
        return {key: self.decode(value) for key, value in self.rows("SELECT key, value FROM meta")}

    def write_meta(self, **values: object) -> None:
        sql = "INSERT INTO meta VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value"
        self.run_many(sql, [(key, json.dumps(value)) for key, value in values.items()])


def bounded(count: int | None) -> int:
    return _UNLIMITED if count is None else min(count, _UNLIMITED)


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    waiting = iter(items)
    return iter(lambda: list(islice(waiting, _BATCH)), [])
