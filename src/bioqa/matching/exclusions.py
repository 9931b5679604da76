"""The people to leave out, from their ids or names."""

from collections.abc import Sequence

from bioqa.errors import InputError
from bioqa.names.normalise import name_tokens
from bioqa.schema import Person
from bioqa.store import Snapshot

_MOST_NAMED = 5
# Anything longer is a pasted sentence, not a name.
_MOST_WORDS = 12


def excluded(index: Snapshot, typed: Sequence[str]) -> tuple[set[str], list[str]]:
    """Their ids, and a remark on each name that fits nobody or several. Namesakes are all left out."""
    ids: set[str] = set()
    remarks = []
    for name in dict.fromkeys(typed):
        if not name.strip():
            raise InputError("exclude", "A name to leave out is empty.")
        people = [person] if (person := index.person(name)) else _called(index, name)
        ids |= {person.id for person in people}
        if not people:
            remarks.append(f"“{name}” was not left out: nobody here has that name or id.")
        elif len(people) > 1:
            names = ", ".join(person.name for person in people[:_MOST_NAMED])
            more = " and others" if len(people) > _MOST_NAMED else ""
            remarks.append(f"“{name}” fits {len(people)} people, who were all left out: {names}{more}.")
    return ids, remarks


def _called(index: Snapshot, name: str) -> list[Person]:
    """Whose name or alias has these words in any order. An initial need only begin a word, if there is one to spare."""
    tokens = set(name_tokens(name))
    initials = {token for token in tokens if len(token) == 1 and token.isascii()}
    words = tokens - initials
    if not words or len(words) > _MOST_WORDS:
        return []

    def fits(form: str) -> bool:
        own = set(name_tokens(form))
        spare = {token[0] for token in own - words}
        return words <= own and (not spare or initials <= spare)

    candidates = index.people_named([[word] for word in words], limit=index.status.people)
    return [person for person in candidates if any(map(fits, (person.name, *person.aliases)))]
