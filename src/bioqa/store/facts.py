"""Reading the career facts of one version of the index."""

import json
import sqlite3
from typing import Any, NamedTuple

from bioqa.store.records import FactField, FactFilter, Relation, StoredFact

_TABLES = "facts f JOIN documents d ON d.key = f.document"
_FACTS = f"""
SELECT d.person, o.name, f.relation, f.value, f.role, f.subject, f.start_year, f.end_year, f.is_current, f.place,
       d.id, d.source, f.start, f.end, f.section, f.page, f.structured, f.ocr, f.quote
FROM {_TABLES} JOIN people o ON o.id = d.person"""
_COLUMNS = {
    "person_ids": "d.person",
    "relations": "f.relation",
    "values": "f.value",
    "roles": "f.role",
    "subjects": "f.subject",
}
# Enough for an acronym and its brackets.
_BRACKET_CHARS = 16


class Mention(NamedTuple):
    """One way in which the bios write an organisation or an adviser."""

    value: str
    place: str | None
    facts: int


class Facts:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def _select(self, sql: str, where: FactFilter, rest: str = "", *more: object) -> list[Any]:
        given = {column: values for field, column in _COLUMNS.items() if (values := getattr(where, field)) is not None}
        # A plus keeps SQLite from choosing the index of a column that a narrower one stands beside.
        narrowest = min(given, key=["d.person", "f.value", "f.role", "f.relation", "f.subject"].index, default="")
        indexed = {"f.relation", "f.role"} if narrowest == "f.role" else {narrowest}
        tests = [f"{'' if column in indexed else '+'}{column} IN (SELECT value FROM json_each(?))" for column in given]
        arguments = [json.dumps(list(values)) for values in given.values()]
        sql = f"{sql} WHERE {' AND '.join(tests) or '1'} {rest}"
        return self._connection.execute(sql, (*arguments, *more)).fetchall()

    def find(self, where: FactFilter, limit: int | None = None, offset: int = 0) -> list[StoredFact]:
        """By person's name, and then as their documents give them."""
        page = (-1 if limit is None else min(limit, 2**62), min(offset, 2**62))
        rows = self._select(_FACTS, where, "ORDER BY o.sort, o.id, d.rank, f.id LIMIT ? OFFSET ?", *page)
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

    def brackets(self) -> list[tuple[str, str]]:
        """Each organisation that a bio follows with a bracket, and the start of what the bracket holds."""
        sql = """SELECT DISTINCT value, substr(quote, instr(quote, value || ' (') + length(value) + 2, ?) FROM facts
                 WHERE relation != 'advised_by' AND instr(quote, value || ' (')"""
        return self._connection.execute(sql, (_BRACKET_CHARS,)).fetchall()
