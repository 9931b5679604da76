"""Reading the career facts of one version of the index."""

import json
import sqlite3
from typing import Any, NamedTuple

from bioqa.store.records import FactField, FactFilter, Relation, StoredFact

_TABLES = "facts f JOIN documents d ON d.key = f.document"
_FIELDS = """d.person, o.name, f.relation, f.value, f.role, f.subject, f.start_year, f.end_year, f.is_current, f.place,
             d.id, d.source, f.start, f.end, f.section, f.page, f.structured, f.ocr, f.quote"""
_SOME = f"SELECT {_FIELDS} FROM {_TABLES} JOIN people o ON o.id = d.person"
# In the order of its rows, so that a page needs no sorting of every fact.
_ALL = f"""SELECT {_FIELDS} FROM people o CROSS JOIN documents d ON d.person = o.id
           CROSS JOIN facts f ON f.document = d.key"""
# The narrowest first.
_COLUMNS = {
    "person_ids": "d.person",
    "values": "f.value",
    "roles": "f.role",
    "relations": "f.relation",
    "subjects": "f.subject",
}
_AMONG = "IN (SELECT value FROM json_each(?))"
# Enough for an acronym and its brackets.
_BRACKET_CHARS = 16


class Mention(NamedTuple):
    """One way in which the bios write an organisation or an adviser."""

    value: str
    place: str | None
    facts: int


def _tests(where: FactFilter) -> tuple[str, list[object]]:
    given = {column: values for field, column in _COLUMNS.items() if (values := getattr(where, field)) is not None}
    narrowest = next(iter(given), "")
    indexed = {"f.relation", "f.role"} if narrowest == "f.role" else {narrowest}
    # A plus keeps SQLite from choosing the index of a wider column.
    tests = [f"{'' if column in indexed else '+'}{column} {_AMONG}" for column in given]
    arguments: list[object] = [json.dumps(list(values)) for values in given.values()]
    if where.texts is not None:
        tests.append(f"(f.value {_AMONG} OR f.role {_AMONG} OR f.subject {_AMONG})")
        arguments += [json.dumps(list(where.texts))] * 3
    for column, years in (("f.start_year", where.starts), ("f.end_year", where.ends)):
        if years is not None:
            tests.append(f"coalesce({column} BETWEEN ? AND ?, 1)")
            arguments += years
    return " AND ".join(tests) or "1", arguments


class Facts:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def _select(self, sql: str, where: FactFilter, rest: str = "", *more: object) -> list[Any]:
        tests, arguments = _tests(where)
        return self._connection.execute(f"{sql} WHERE {tests} {rest}", (*arguments, *more)).fetchall()

    def find(self, where: FactFilter, limit: int | None = None, offset: int = 0) -> list[StoredFact]:
        """By person's name, and then as their documents give them."""
        page = (-1 if limit is None else min(limit, 2**62), min(offset, 2**62))
        rows = self._select(
            _ALL if where == FactFilter() else _SOME,
            where,
            "ORDER BY o.sort, o.id, d.rank, f.id LIMIT ? OFFSET ?",
            *page,
        )
        return [StoredFact._make((*row[:8], None if row[8] is None else bool(row[8]), *row[9:])) for row in rows]

    def count(self, where: FactFilter) -> int:
        return int(self._select(f"SELECT count(*) FROM {_TABLES}", where)[0][0])

    def people(self, where: FactFilter) -> frozenset[str]:
        """The ids of those who have such a fact."""
        return frozenset(row[0] for row in self._select(f"SELECT DISTINCT d.person FROM {_TABLES}", where))

    def count_people(self, field: FactField, where: FactFilter) -> int:
        """How many have such a fact that gives this field."""
        sql = f"SELECT count(DISTINCT d.person) FROM {_TABLES}"
        return int(self._select(sql, where, f"AND f.{field} IS NOT NULL")[0][0])

    def people_by(self, field: FactField, where: FactFilter) -> dict[str, int]:
        """How many people have each value of a field."""
        sql = f"SELECT f.{field}, count(DISTINCT d.person) FROM {_TABLES}"
        return dict(self._select(sql, where, f"AND f.{field} IS NOT NULL GROUP BY 1"))

    def mentions(self, *, advisers: bool = False) -> list[Mention]:
        """Of every organisation, or of every adviser."""
        sql = "SELECT value, place, count(*) FROM facts WHERE (relation = 'advised_by') = ? GROUP BY 1, 2"
        return [Mention._make(row) for row in self._connection.execute(sql, (advisers,))]

    def roles(self) -> list[tuple[Relation, str]]:
        return self._connection.execute("SELECT DISTINCT relation, role FROM facts WHERE role IS NOT NULL").fetchall()

    def texts(self) -> list[str]:
        """Every value, role and subject."""
        sql = "SELECT value FROM facts UNION SELECT role FROM facts UNION SELECT subject FROM facts"
        return [text for (text,) in self._connection.execute(sql) if text]

    def brackets(self) -> list[tuple[str, str]]:
        """Each organisation that a bio follows with a bracket, and the start of what the bracket holds."""
        sql = """SELECT DISTINCT value, substr(quote, instr(quote, value || ' (') + length(value) + 2, ?) FROM facts
                 WHERE relation != 'advised_by' AND instr(quote, value || ' (')"""
        return self._connection.execute(sql, (_BRACKET_CHARS,)).fetchall()
