"""A stored document and its facts, as both a build and a migration handle them."""

import sqlite3
from collections.abc import Iterator, Sequence

from bioqa.store.database import decode
from bioqa.store.records import NewDocument, NewFact, NewPassage, OwnedDocument

_DOCUMENT = """
SELECT key, source, digest, text, headline, clues, warnings, photo, links, ocr, categories
FROM documents WHERE id = ?"""
_PASSAGES = "SELECT start, end, section, page, structured FROM passages WHERE document = ? ORDER BY id"


def read_document(connection: sqlite3.Connection, document_id: str) -> NewDocument:
    key, *texts, warnings, photo, links, ocr, categories = connection.execute(_DOCUMENT, (document_id,)).fetchone()
    source, digest, text, headline, clues = texts
    passages = [NewPassage(*row) for row in connection.execute(_PASSAGES, (key,))]
    warned = decode(warnings or "[]")
    extras = photo, decode(links), ocr, decode(categories)
    return NewDocument(document_id, source, digest, text, headline, clues, warned, passages, *extras)


def every_document(connection: sqlite3.Connection) -> Iterator[OwnedDocument]:
    owners = "SELECT d.id, o.name, o.aliases FROM documents d JOIN people o ON o.id = d.person"
    for document_id, name, aliases in connection.execute(owners).fetchall():
        yield OwnedDocument(read_document(connection, document_id), [name, *decode(aliases)])


def replace_facts(connection: sqlite3.Connection, document: NewDocument, facts: Sequence[NewFact]) -> None:
    """The document must be stored already."""
    (key,) = connection.execute("SELECT key FROM documents WHERE id = ?", (document.id,)).fetchone()
    connection.execute("DELETE FROM facts WHERE document = ?", (key,))
    rows = []
    for fact in facts:
        near, quote = _nearest(document.passages, fact), document.text[fact.quote_start : fact.quote_end]
        rows.append((key, *fact, near.section, near.page, near.structured, document.ocr, quote))
    connection.executemany("INSERT INTO facts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def _nearest(passages: Sequence[NewPassage], fact: NewFact) -> NewPassage:
    """The passage whose section and page a quote takes. One that starts at a heading belongs with what follows."""
    return next((passage for passage in passages if passage.end > fact.quote_start), passages[-1])
