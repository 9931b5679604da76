"""All SQL and all FAISS. `Store.read()` gives one version of the index; `Store.write()` publishes the next."""

from bioqa.store.facts import Mention
from bioqa.store.records import (
    FactField,
    FactFilter,
    FactFinder,
    NewDocument,
    NewFact,
    NewPassage,
    NewPerson,
    OwnedDocument,
    Relation,
    Stamps,
    StoredFact,
    StoredFile,
    StoredPassage,
)
from bioqa.store.snapshot import Snapshot
from bioqa.store.store import Store
from bioqa.store.writer import Change, FactChange, Writer

__all__ = [
    "Change",
    "FactChange",
    "FactField",
    "FactFilter",
    "FactFinder",
    "Mention",
    "NewDocument",
    "NewFact",
    "NewPassage",
    "NewPerson",
    "OwnedDocument",
    "Relation",
    "Snapshot",
    "Stamps",
    "Store",
    "StoredFact",
    "StoredFile",
    "StoredPassage",
    "Writer",
]
