"""Keeping the career facts in step with the documents, their owners' names, the extractor and the corrections."""

import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice

from bioqa.indexing.corrections import Corrections
from bioqa.ingest import FactCorrection
from bioqa.ingest.extract import EXTRACTOR_VERSION, extract_facts
from bioqa.models.runtime import usable_cores
from bioqa.schema import Progress
from bioqa.settings import Settings
from bioqa.store import FactChange, FactFinder, NewDocument, NewFact, NewPerson, OwnedDocument, Writer

EXTRACTOR_STAMP = str(EXTRACTOR_VERSION)
# Documents handed to the workers at a time, so that a migration never holds every text in memory.
_BATCH = 256
_SECONDS_A_REPORT = 2.0


def fact_finder(settings: Settings, progress: Progress) -> FactFinder:
    return FactFinder(EXTRACTOR_STAMP, partial(_find, settings=settings, progress=progress))


def update_facts(
    writer: Writer,
    changed: Sequence[NewDocument],
    people: Sequence[NewPerson] | None,
    corrections: Sequence[FactCorrection],
    settings: Settings,
    progress: Progress,
) -> FactChange:
    """`people` is everyone, or None where who is who has not changed."""
    fresh = {document.id: document for document in changed}
    outdated = writer.stamps.extractor != EXTRACTOR_STAMP
    if people is not None:
        names, before = _names(people), _names(writer.people())
    else:
        people = writer.people(None if outdated or corrections else [*fresh, *writer.corrected])
        names = before = _names(people)
    correcting = Corrections(corrections, people)
    again = {*fresh, *writer.corrected, *correcting.document_ids}
    documents = (
        OwnedDocument(fresh.get(document_id) or writer.document(document_id), owner)
        for document_id, owner in names.items()
        if outdated or document_id in again or before.get(document_id) != owner
    )
    found = [(one, correcting.apply(one.id, facts)) for one, facts in _find(documents, settings, progress)]
    return FactChange(found, correcting.document_ids, correcting.warnings())


def _names(people: Iterable[NewPerson]) -> dict[str, tuple[str, ...]]:
    """The name and aliases of each document's owner."""
    return {document_id: (person.name, *person.aliases) for person in people for document_id in person.document_ids}


def _find(
    documents: Iterable[OwnedDocument], settings: Settings, progress: Progress
) -> Iterator[tuple[NewDocument, list[NewFact]]]:
    waiting, done, reported = iter(documents), 0, time.monotonic()
    with ThreadPoolExecutor(settings.threads or usable_cores(), thread_name_prefix="bioqa-facts") as workers:
        while batch := list(islice(waiting, _BATCH)):
            yield from workers.map(_facts_of, batch)
            done += len(batch)
            if time.monotonic() - reported > _SECONDS_A_REPORT:
                progress(f"Finding career facts: {done:,} documents so far")
                reported = time.monotonic()


def _facts_of(owned: OwnedDocument) -> tuple[NewDocument, list[NewFact]]:
    stated = extract_facts(owned.document.text, owned.document.passages, owned.names)
    return owned.document, [NewFact._make(getattr(fact, field) for field in NewFact._fields) for fact in stated]
