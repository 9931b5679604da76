"""Bringing the index up to date: survey the corpus, settle who is who, embed what is new, and publish."""

import dataclasses
import hashlib
import time
from collections.abc import Callable, Sequence
from functools import partial

from bioqa.errors import BioQAError
from bioqa.indexing.survey import HOLDS_HIDDEN, Survey, survey
from bioqa.ingest import PIPELINE_VERSION, Clues, Overrides, load_overrides, resolve_people, scan
from bioqa.models.toolkit import Toolkit
from bioqa.schema import FileNote, IndexReport, Progress
from bioqa.settings import Settings
from bioqa.store import Change, NewDocument, NewPerson, Stamps, Store, StoredFile, Writer
from bioqa.terms import TERMS_VERSION

# Passages embedded between commits: about a second's work, which is all that a killed build loses.
_BATCH = 512
_SECONDS_A_REPORT = 2.0


def sync(store: Store, models: Toolkit, settings: Settings, progress: Progress, *, rebuild: bool) -> IndexReport:
    if not settings.corpus.exists():
        scan(settings)  # Raises its message before the index's folder is made.
    return store.write(partial(_sync, models, settings, progress, rebuild), progress, check=rebuild)


def _sync(models: Toolkit, settings: Settings, progress: Progress, rebuild: bool, writer: Writer) -> IndexReport:
    found, overrides, old = scan(settings), load_overrides(settings), writer.stamps
    stamps = Stamps(
        embedder=models.embedder_stamp,
        pipeline=f"{PIPELINE_VERSION}.{TERMS_VERSION}",
        overrides=overrides.digest,
        corpus=str(settings.corpus.resolve()),
    )
    everything = rebuild or (old.embedder, old.pipeline) != (stamps.embedder, stamps.pipeline)
    surveyed = survey(found, writer, settings, progress, everything=everything)
    if old.corpus != stamps.corpus and not rebuild:
        _refuse_another_corpus(surveyed, writer, settings)

    people: list[NewPerson] | None = None
    naming_warnings: list[tuple[str, str]] = []
    stored_clues = writer.clues([document.id for document in surveyed.documents])
    same_clues = all(stored_clues.get(document.id) == document.clues for document in surveyed.documents)
    if everything or surveyed.removed or old.overrides != stamps.overrides or not same_clues:
        people, naming_warnings = _settle_people(surveyed, writer, overrides)

    digests = "".join(f"{source}\0{file.digest}\0" for source, file in sorted(surveyed.files.items()))
    stamps = dataclasses.replace(stamps, corpus_hash=hashlib.sha256((digests + overrides.digest).encode()).hexdigest())
    vector_hash = partial(_vector_hash, stamps.embedder)
    embedded = _embed(surveyed.documents, vector_hash, writer, models, progress)
    files = {source: file for source, file in surveyed.files.items() if surveyed.before.get(source) != file}
    gone = sorted(surveyed.before.keys() - surveyed.files.keys())
    if surveyed.documents or surveyed.removed or files or gone or stamps != old:
        if len(surveyed.documents) > _BATCH:
            progress("Writing the index...")
        writer.publish(
            Change(stamps, files, gone, surveyed.documents, surveyed.removed, people, naming_warnings, vector_hash)
        )
    if not writer.tidy():
        reason = "A reader is holding the index open, so deleted text stays in its log until the next `bioqa index`."
        surveyed.warnings.append(FileNote(file=str(settings.index), reason=reason))
    return _report(surveyed, writer, embedded, settings)


def _refuse_another_corpus(surveyed: Survey, writer: Writer, settings: Settings) -> None:
    """A mistyped path that happens to exist must not empty the index. A corpus that has only moved may go on."""
    stored = {id: digest for source in surveyed.before for id, digest in writer.digests(source).items()}
    touched = {document.id for document in surveyed.documents}.union(surveyed.removed)
    if stored and touched.issuperset(stored) and set(stored.values()).isdisjoint(d.digest for d in surveyed.documents):
        raise BioQAError(
            f"The index in {settings.index} was built from {writer.stamps.corpus}, and {settings.corpus} shares no "
            "document with it. Check the path, name another --index, or replace the index with `bioqa index --rebuild`."
        )


def _settle_people(
    surveyed: Survey, writer: Writer, overrides: Overrides
) -> tuple[list[NewPerson], list[tuple[str, str]]]:
    """Work out everyone from the clues of all documents, and take hidden people's documents out of the survey."""
    clues = writer.clues() | {document.id: document.clues for document in surveyed.documents}
    for document_id in surveyed.removed:
        del clues[document_id]
    resolution = resolve_people({id: Clues.from_json(text) for id, text in clues.items()}, overrides)
    stored = writer.clues(sorted(resolution.hidden))
    sources = {document.source for document in surveyed.documents if document.id in resolution.hidden}
    for source in sources.union(writer.document(document_id).source for document_id in stored):
        file = surveyed.files[source]
        surveyed.files[source] = StoredFile(file.digest.removesuffix(HOLDS_HIDDEN) + HOLDS_HIDDEN, file.warnings)
    surveyed.documents = [document for document in surveyed.documents if document.id not in resolution.hidden]
    surveyed.removed += stored
    people = [NewPerson(p.id, p.name, p.aliases, p.document_ids, p.former_ids) for p in resolution.people]
    return people, resolution.warnings


def _vector_hash(embedder: str, text: str) -> bytes:
    return hashlib.sha256(f"{embedder}\0{text}".encode()).digest()[:16]


def _embed(
    documents: Sequence[NewDocument],
    vector_hash: Callable[[str], bytes],
    writer: Writer,
    models: Toolkit,
    progress: Progress,
) -> int:
    """Save a vector for each passage that has none. Returns how many were made."""
    total = sum(len(document.passages) for document in documents)
    texts = (document.searched_text(passage) for document in documents for passage in document.passages)
    batch: dict[bytes, str] = {}
    embedded, reported = 0, time.monotonic()
    for seen, text in enumerate(texts, 1):
        if not writer.has_vector(key := vector_hash(text)):
            batch[key] = text
        if batch and (len(batch) == _BATCH or seen == total):
            writer.save_vectors(list(batch), models.embedder.passages(list(batch.values())))
            embedded += len(batch)
            batch = {}
            if time.monotonic() - reported > _SECONDS_A_REPORT:
                progress(f"Embedding passages: {seen:,} of {total:,}")
                reported = time.monotonic()
    return embedded


def _report(surveyed: Survey, writer: Writer, embedded: int, settings: Settings) -> IndexReport:
    before, after = (
        {source: file.digest.removesuffix(HOLDS_HIDDEN) for source, file in files.items()}
        for files in (surveyed.before, surveyed.files)
    )
    people, passages = writer.counts
    warnings = [FileNote(file=source, reason=reason) for source, reason in writer.warnings()] + surveyed.warnings
    if not people:
        warnings.append(FileNote(file=str(settings.corpus), reason="It holds no readable bio, so the index is empty."))
    return IndexReport(
        people=people,
        passages=passages,
        embedded=embedded,
        added=sorted(after.keys() - before.keys()),
        changed=sorted(source for source in after.keys() & before.keys() if after[source] != before[source]),
        removed=sorted(before.keys() - after.keys()),
        skipped=sorted(surveyed.skipped, key=lambda note: note.file),
        warnings=warnings,
    )
