"""Searching and filtering everyone, and counting the groups that they fall into."""

import numpy as np

from bioqa.directory.catalogue import catalogue_of
from bioqa.directory.finding import Found, by_name_or_topic, by_topic
from bioqa.directory.lines import line_of
from bioqa.directory.values import Entry, Listing, Search
from bioqa.models.embedder import Embedder
from bioqa.schema import Person
from bioqa.store import Snapshot

# A smaller group than these is found by typing its name.
_GROUPS_COUNTED = 30


def browse(index: Snapshot, embedder: Embedder, search: Search, page: slice) -> Listing:
    catalogue = catalogue_of(index)
    among = catalogue.passing(index, search.filters)
    found = by_name_or_topic(index, catalogue, embedder, search.text) if search.text else Found()
    order = np.array(list(found.rows), dtype=np.int64) if search.text else np.arange(len(among))
    fitting = np.zeros_like(among)
    fitting[order] = among[order]
    if search.order != "fit":
        order = catalogue.by_given_name if search.order == "given" else np.arange(len(among))
    rows: list[int] = order[fitting[order]][page].tolist()
    shown = {row: passage_id for row in rows if (passage_id := found.rows.get(row)) is not None}
    passages = zip(shown, index.passages(list(shown.values())), strict=True)
    lines = {row: line_of(passage, found.sought) for row, passage in passages}
    return Listing(
        [Entry(catalogue.people[row], catalogue.roles[row], lines.get(row)) for row in rows],
        int(fitting.sum()),
        [facet for one in catalogue.groupings.values() if (facet := one.counted(fitting, _GROUPS_COUNTED)).groups],
        found.is_guess,
    )


def people_on(index: Snapshot, embedder: Embedder, topic: str) -> list[Person]:
    """Those who fit a topic, best first."""
    ids = by_topic(index, embedder, topic)
    people = {person.id: person for person in index.people(among=ids)}
    return [people[person_id] for person_id in ids]
