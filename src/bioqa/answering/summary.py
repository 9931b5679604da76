"""A summary: who the person is, then what they work on and their highlights, all in their documents' own words."""

from collections.abc import Sequence

import numpy as np

from bioqa.answering.inquiry import Inquiry
from bioqa.answering.retrieval import Hit
from bioqa.schema import Person
from bioqa.store import StoredPassage

# What a summary covers after the opening, and the cosine under which a passage is not about it.
_ASPECTS = {
    "Topics": "My work focuses on these research interests and topics.",
    "Background": "Previously I studied at a university, received my degree and worked as",
    "Highlights": "Awards, prizes, achievements and best known projects",
}
_LEAST_COSINE = 0.28
_FEWEST_WORDS = 6


def outline(inquiry: Inquiry, person: Person) -> list[tuple[str, StoredPassage]]:
    """A few passages, each under the label of what it tells."""
    passages = inquiry.index.passages_of([person.id])
    whole = [passage for passage in passages if len(passage.text.split()) >= _FEWEST_WORDS] or passages
    if not whole:
        return []
    # Text made from fields gives the role, and the first of the person's own words the rest.
    opening = dict.fromkeys([whole[0], next((passage for passage in whole if not passage.structured), whole[0])])
    chosen = [("About", passage) for passage in opening]
    vectors = inquiry.index.vectors([passage.id for passage in whole])
    for label, query in _ASPECTS.items():
        cosines = vectors @ inquiry.models.embedder.query(query)
        unused = (row for row in np.argsort(-cosines, kind="stable") if whole[row] not in [p for _, p in chosen])
        if (row := next(unused, None)) is not None and cosines[row] >= _LEAST_COSINE:
            chosen.append((label, whole[row]))
    inquiry.ranked += _unscored([passage for _, passage in chosen])
    return chosen


def _unscored(passages: Sequence[StoredPassage]) -> list[Hit]:
    return [Hit(passage, 0.0, 0.0, 0.0) for passage in passages]
