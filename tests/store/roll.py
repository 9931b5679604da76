"""Publishing invented bios straight into a store, so that no model is needed."""

import hashlib
import re
from dataclasses import dataclass, field

import numpy as np

from bioqa.store import Change, FactChange, NewDocument, NewFact, NewPassage, NewPerson, Stamps, StoredFile


@dataclass
class Bio:
    """Each line of the text is a passage."""

    name: str
    text: str
    jobs: list = field(default_factory=list)
    """Each an employer and a role, and perhaps two years."""
    former_ids: list = field(default_factory=list)
    extras: dict = field(default_factory=dict)


def vector_hash(text):
    return hashlib.sha256(text.encode()).digest()


def vector_of(text, size=16):
    drawn = np.random.default_rng(list(vector_hash(text))).normal(size=size)
    return (drawn / np.linalg.norm(drawn)).astype(np.float32)


def _document(id, bio):
    passages = [NewPassage(*line.span(), "", None, False) for line in re.finditer("[^\n]+", bio.text)]
    return NewDocument(
        f"{id}.md", f"{id}.md", vector_hash(bio.text).hex(), bio.text, "", "{}", [], passages, **bio.extras
    )


def _facts(bio):
    jobs = ((*job, None, None)[:4] for job in bio.jobs)
    quote = 0, len(bio.text.partition("\n")[0])
    return [NewFact("worked_at", at, role, None, start, end, None, None, *quote) for at, role, start, end in jobs]


def prepare(writer, bios, removed=(), size=16):
    """Save the vectors of these bios, by id, and return the change that would add or replace them."""
    documents = [_document(id, bio) for id, bio in bios.items()]
    texts = list(dict.fromkeys(new.searched_text(passage) for new in documents for passage in new.passages))
    if texts:
        writer.save_vectors(list(map(vector_hash, texts)), np.array([vector_of(text, size) for text in texts]))
    kept = [person for person in writer.people() if person.id not in {*bios, *removed}]
    people = kept + [NewPerson(id, bio.name, [], [f"{id}.md"], bio.former_ids) for id, bio in bios.items()]
    gone = [f"{id}.md" for id in removed]
    files = {new.source: StoredFile(new.digest) for new in documents}
    facts = FactChange(list(zip(documents, map(_facts, bios.values()), strict=True)), [], [])
    return Change(Stamps(f"size {size}", corpus="/bios"), files, gone, documents, gone, people, [], vector_hash, facts)


def publish(store, bios, removed=(), size=16, progress=lambda _: None):
    def build(writer):
        writer.publish(prepare(writer, bios, removed, size))
        assert writer.tidy() is None

    store.write(build, progress)


def names(store):
    with store.read() as index:
        return [person.name for person in index.people()]


def texts(index, ids):
    return [passage.text for passage in index.passages(ids)]


STAFF = {
    "ada": Bio(
        "Ada Quillfeather",
        "Ada studies glaciers at Bergen University (BU).\nShe keeps axolotls.",
        [("Bergen University", "professor", 2001, 2009), ("Norvik Shipyard", "welder")],
    ),
    "ben": Bio("Ben Marlowick", "Ben restores theorbos in Cremona.\nHe writes C++.", [("Norvik Shipyard", None, 1990)]),
    "eli": Bio("Éli de Zorn", "Éli teaches at the University of Bergen.\nHe studies theorbos, and glaciers."),
}
