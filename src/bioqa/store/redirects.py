"""Ids that are no longer in use, and whom each now stands for, so that a shared link goes on working."""

from collections.abc import Mapping, Sequence

from bioqa.store.database import decode
from bioqa.store.records import NewPerson


def carried_over(
    earlier: Mapping[str, str], before: Mapping[str, tuple[str, str, str]], people: Sequence[NewPerson]
) -> dict[str, str]:
    """The redirects of the next version. `before` holds the name, aliases and documents of each id in this one.

    An id changes when a namesake comes or goes. It is the same person if the name and the main document are.
    """
    live = {person.id for person in people}
    holders = {(person.name, document): person.id for person in people for document in person.document_ids}
    moved = {
        old: new
        for old, (name, _, documents) in before.items()
        if old not in live and (new := holders.get((name, decode(documents)[0])))
    }
    followed = {former: moved.get(target, target) for former, target in earlier.items()}
    merged = {former: person.id for person in people for former in person.former_ids}
    kept = {former: target for former, target in (followed | moved).items() if target in live and former not in live}
    return kept | merged
