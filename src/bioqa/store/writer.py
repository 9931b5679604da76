"""Changing the index. Vectors are saved as they are made; everything else is published in one transaction."""

import dataclasses
import json
import sqlite3
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np
from numpy.typing import NDArray

from bioqa.lang.letters import fold
from bioqa.lang.terms import terms, words
from bioqa.names.forms import name_forms
from bioqa.store.database import decode, is_damage, is_small, read_meta, transaction, write_meta
from bioqa.store.documents import read_document, replace_facts
from bioqa.store.migrations import migrate
from bioqa.store.records import FactFinder, NewDocument, NewFact, NewPerson, Stamps, StoredFile
from bioqa.store.redirects import carried_over
from bioqa.store.vectors import pack, unpack

# An open read blocks emptying the log. Questions are short, so a few tries succeed; if not, the next sync does it.
_PURGE_TRIES, _PURGE_WAIT_MS = 10, 500


@dataclass
class FactChange:
    found: Sequence[tuple[NewDocument, Sequence[NewFact]]]
    """All the facts of each document that is new, changed or read again."""
    corrected: Sequence[str]
    """The ids of every document that the overrides file corrects."""
    warnings: Sequence[tuple[str, str]]


@dataclass
class Change:
    stamps: Stamps
    files: Mapping[str, StoredFile]
    """Files whose record is new or different."""
    removed_files: Sequence[str]
    documents: Sequence[NewDocument]
    removed_documents: Sequence[str]
    people: Sequence[NewPerson] | None
    """Everyone, or None when who is who has not changed."""
    naming_warnings: Sequence[tuple[str, str]]
    vector_hash: Callable[[str], bytes]
    facts: FactChange


def _person_row(person: NewPerson) -> tuple[str, str, str]:
    return person.name, json.dumps(person.aliases), json.dumps(person.document_ids)


class Writer:
    def __init__(self, connection: sqlite3.Connection, finder: FactFinder) -> None:
        self._connection = connection
        self._run = connection.execute
        for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "secure_delete=ON", "cache_size=-65536"):
            self._run(f"PRAGMA {pragma}")
        migrate(connection, finder)
        self._meta = read_meta(connection)

    @property
    def stamps(self) -> Stamps:
        return Stamps(**self._meta.get("stamps", {}))

    @property
    def counts(self) -> tuple[int, int]:
        """People and passages."""
        return self._meta.get("people", 0), self._meta.get("passages", 0)

    @property
    def corrected(self) -> list[str]:
        """The documents whose facts the overrides file corrected."""
        return list(self._meta.get("corrected", []))

    @property
    def devices(self) -> Mapping[str, int]:
        """Where the corpus's folders lay at the last sync."""
        return dict(self._meta.get("devices", {}))

    def record_devices(self, devices: Mapping[str, int]) -> None:
        if devices != self.devices:
            self._set(devices=dict(devices))

    def people(self, document_ids: Sequence[str] | None = None) -> list[NewPerson]:
        """Everyone, or those who own these documents."""
        owners = "WHERE id IN (SELECT person FROM documents WHERE id IN (SELECT value FROM json_each(?)))"
        where, arguments = ("", ()) if document_ids is None else (owners, (json.dumps(document_ids),))
        rows = self._run(f"SELECT id, name, aliases, documents FROM people {where}", arguments)
        return [NewPerson(id, name, decode(aliases), decode(documents), []) for id, name, aliases, documents in rows]

    def files(self) -> dict[str, StoredFile]:
        rows = self._run("SELECT source, digest, warnings FROM files")
        return {source: StoredFile(digest, decode(warnings)) for source, digest, warnings in rows}

    def digests(self, source: str) -> dict[str, str]:
        """The digest of each of a file's documents, by id."""
        return dict(self._run("SELECT id, digest FROM documents WHERE source = ?", (source,)))

    def clues(self, document_ids: Sequence[str] | None = None) -> dict[str, str]:
        if document_ids is None:
            return dict(self._run("SELECT id, clues FROM documents"))
        sql = "SELECT id, clues FROM documents WHERE id IN (SELECT value FROM json_each(?))"
        return dict(self._run(sql, (json.dumps(document_ids),)))

    def document(self, document_id: str) -> NewDocument:
        return read_document(self._connection, document_id)

    def warnings(self) -> list[tuple[str, str]]:
        """Every standing warning, with its file."""
        of_files = self._run("SELECT source, warnings FROM files WHERE warnings != '[]'").fetchall()
        of_documents = self._run("SELECT source, warnings FROM documents WHERE warnings IS NOT NULL").fetchall()
        found = [(source, reason) for source, reasons in of_files + of_documents for reason in decode(reasons)]
        of_everyone = self._meta.get("naming_warnings", []) + self._meta.get("fact_warnings", [])
        return sorted({*found, *((source, reason) for source, reason in of_everyone)})

    def differs(self, people: Sequence[NewPerson] | None, naming_warnings: Sequence[tuple[str, str]]) -> bool:
        """Whether publishing these would change anything. A change to a hidden document shows only here."""
        if people is None:
            return False
        warned = [tuple(warning) for warning in self._meta.get("naming_warnings", [])]
        return warned != list(naming_warnings) or self._people_rows() != {p.id: _person_row(p) for p in people}

    def has_vector(self, vector_hash: bytes) -> bool:
        return self._run("SELECT 1 FROM vectors WHERE hash = ?", (vector_hash,)).fetchone() is not None

    def vector(self, vector_hash: bytes) -> NDArray[np.float32] | None:
        row = self._run("SELECT vector FROM vectors WHERE hash = ?", (vector_hash,)).fetchone()
        return None if row is None else unpack(row).ravel()

    def save_vectors(self, hashes: Sequence[bytes], vectors: NDArray[np.float32]) -> None:
        """Committed at once, so that a build that is cut short resumes from here."""
        with transaction(self._connection):
            rows = zip(hashes, map(pack, vectors), strict=True)
            replacing = "ON CONFLICT (hash) DO UPDATE SET vector = excluded.vector"
            self._connection.executemany(f"INSERT OR IGNORE INTO vectors (hash, vector) VALUES (?,?) {replacing}", rows)
            self._set(untidy=True)

    def publish(self, change: Change) -> None:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        with transaction(self._connection):
            deleted = [self._delete_document(document_id) for document_id in change.removed_documents]
            owners = {self._put_document(document, change.vector_hash, now) for document in change.documents}
            self._connection.executemany("DELETE FROM files WHERE source = ?", [(s,) for s in change.removed_files])
            self._connection.executemany(
                "REPLACE INTO files VALUES (?, ?, ?)",
                [(source, file.digest, json.dumps(file.warnings)) for source, file in change.files.items()],
            )
            stale = {owner for owner in owners if owner is not None}
            if deleted or stale:
                self._run("INSERT INTO keywords (keywords) VALUES ('optimize')")  # Or deleted terms stay in the file.
            if deleted or (stale and (is_small(self._connection) or len(change.documents) >= self.counts[0])):
                self._set(residue=True)  # Only a small edit of a large index is not worth rewriting the file for.
            self._put_facts(change.facts)
            if change.people is not None:
                stale |= self._put_people(change.people)
                self._set(naming_warnings=list(change.naming_warnings))
            self._describe(stale)
            self._set(
                stamps=dataclasses.asdict(change.stamps),
                version=uuid.uuid4().hex,
                people=self._run("SELECT count(*) FROM people").fetchone()[0],
                passages=self._run("SELECT count(*) FROM passages").fetchone()[0],
                untidy=True,
            )

    def tidy(self) -> str | None:
        """Remove every trace of deleted text. If that must wait for the next build, returns why."""
        try:
            if not self._meta.get("untidy"):
                self._empty_log(tries=1, wait_ms=0)  # A killed build may have left text there that it never published.
                return None
            self._drop_unused()
            if not self._empty_log(_PURGE_TRIES, _PURGE_WAIT_MS):
                return "another process is holding the index open"
            self._set(untidy=False)
        except sqlite3.Error as error:
            if is_damage(error):
                raise
            return f"there is no room to rewrite the index ({error})"
        return None

    def _drop_unused(self) -> None:
        with transaction(self._connection):
            unused = "SELECT key FROM vectors INDEXED BY sqlite_autoindex_vectors_1 EXCEPT SELECT vector FROM passages"
            self._run(f"DELETE FROM vectors WHERE key IN ({unused})")
        if self._meta.get("residue"):
            # `secure_delete` blanks a row where it stands, but not the copies left in pages that it was moved out of.
            self._run("VACUUM")
            self._set(residue=False)

    def _empty_log(self, tries: int, wait_ms: int) -> bool:
        self._run(f"PRAGMA busy_timeout={wait_ms}")
        return any(not self._run("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] for _ in range(tries))

    def _set(self, **values: object) -> None:
        write_meta(self._connection, **values)
        self._meta |= values

    def _delete_document(self, document_id: str) -> tuple[str, int, str, str] | None:
        """Returns the person, rank, digest and date that it had, if it was there."""
        sql = "SELECT key, person, rank, digest, indexed_at FROM documents WHERE id = ?"
        if (row := self._run(sql, (document_id,)).fetchone()) is None:
            return None
        forget = "INSERT INTO keywords (keywords, rowid, terms) SELECT 'delete', id, terms FROM passages"
        self._run(f"{forget} WHERE document = ?", row[:1])
        self._run("DELETE FROM passages WHERE document = ?", row[:1])
        self._run("DELETE FROM facts WHERE document = ?", row[:1])
        self._run("DELETE FROM documents WHERE key = ?", row[:1])
        return row[1], row[2], row[3], row[4]

    def _put_document(self, new: NewDocument, vector_hash: Callable[[str], bytes], now: str) -> str | None:
        """Returns the owner of the document that this one replaces."""
        owner, rank, digest, date = self._delete_document(new.id) or (None, None, None, now)
        warnings = json.dumps(new.warnings) if new.warnings else None
        indexed_at = date if digest == new.digest else now
        row = (new.id, new.source, new.digest, owner, rank, indexed_at, new.headline, warnings, new.clues, new.text)
        key = self._run(
            "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*row, new.photo, json.dumps(new.links), new.ocr, json.dumps(new.categories)),
        ).lastrowid
        for passage in new.passages:
            searched = new.searched_text(passage)
            keywords = " ".join(terms(searched))
            passage_id = self._run(
                "INSERT INTO passages VALUES (NULL, ?, (SELECT key FROM vectors WHERE hash = ?), ?,?,?,?,?,?,?,?)",
                (key, vector_hash(searched), *passage, new.text[passage.start : passage.end], keywords, new.ocr),
            ).lastrowid
            self._run("INSERT INTO keywords (rowid, terms) VALUES (?, ?)", (passage_id, keywords))
        return owner

    def _put_facts(self, change: FactChange) -> None:
        for document, facts in change.found:
            replace_facts(self._connection, document, facts)
        self._set(corrected=list(change.corrected), fact_warnings=list(change.warnings))

    def _people_rows(self) -> dict[str, tuple[str, str, str]]:
        return {row[0]: row[1:] for row in self._run("SELECT id, name, aliases, documents FROM people")}

    def _put_people(self, people: Sequence[NewPerson]) -> set[str]:
        """Make the tables hold exactly these people. Returns those who are new or different."""
        before, rows = self._people_rows(), {person.id: _person_row(person) for person in people}
        for person_id in [person_id for person_id, row in before.items() if rows.get(person_id) != row]:
            self._run("DELETE FROM people WHERE id = ?", (person_id,))
            self._run("DELETE FROM names WHERE person = ?", (person_id,))
        different = [person for person in people if before.get(person.id) != rows[person.id]]
        for person in different:
            row = (person.id, *rows[person.id])
            self._run("INSERT INTO people VALUES (?, ?, ?, ?, '', '', '[]', '', '', '[]')", row)
            self._connection.executemany(
                "UPDATE documents SET person = ?, rank = ? WHERE id = ?",
                [(person.id, rank, document_id) for rank, document_id in enumerate(person.document_ids)],
            )
        redirects = carried_over(dict(self._run("SELECT former, person FROM redirects")), before, people)
        self._run("DELETE FROM redirects")
        self._connection.executemany("INSERT INTO redirects VALUES (?, ?)", redirects.items())
        return {person.id for person in different}

    def _describe(self, person_ids: Iterable[str]) -> None:
        """Work out again all that is derived from these people's names and documents."""
        sql = """SELECT o.name, o.aliases, d.headline, d.source, d.photo, d.links
                 FROM people o JOIN documents d ON d.person = o.id WHERE o.id = ? ORDER BY d.rank"""
        for person_id in sorted(person_ids):
            if not (rows := self._run(sql, (person_id,)).fetchall()):
                continue
            name, aliases = rows[0][0], decode(rows[0][1])
            headline = next((row[2] for row in rows if row[2]), "")
            sources = list(dict.fromkeys(row[3] for row in rows))
            photo = next((row[4] for row in rows if row[4]), "")
            links = list(dict.fromkeys(link for row in rows for link in decode(row[5])))
            searched = " " + " ".join(words(" ".join([name, *aliases, headline])))
            self._run(
                "UPDATE people SET sort = ?, headline = ?, sources = ?, words = ?, photo = ?, links = ? WHERE id = ?",
                (fold(name), headline, json.dumps(sources), searched, photo, json.dumps(links), person_id),
            )
            tokens = {token for form in name_forms(name, aliases) for token in form}
            self._run("DELETE FROM names WHERE person = ?", (person_id,))
            self._connection.executemany("INSERT INTO names VALUES (?, ?)", [(token, person_id) for token in tokens])
