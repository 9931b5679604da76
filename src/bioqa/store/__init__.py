"""All SQL and all FAISS. `Store.read()` gives one version of the index; `Store.write()` publishes the next."""

from bioqa.store.records import NewDocument, NewPassage, NewPerson, Stamps, StoredFile, StoredPassage
from bioqa.store.snapshot import Snapshot
from bioqa.store.store import Store
from bioqa.store.writer import Change, Writer

__all__ = [
    "Change",
    "NewDocument",
    "NewPassage",
    "NewPerson",
    "Snapshot",
    "Stamps",
    "Store",
    "StoredFile",
    "StoredPassage",
    "Writer",
]
