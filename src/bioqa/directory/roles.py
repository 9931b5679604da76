"""The line under a person's name."""

import re
from collections.abc import Sequence

from bioqa.answer.careers.chronology import in_order
from bioqa.answer.careers.stints import AFFILIATED, Stint, of_relations
from bioqa.ingest.text.vocabulary import names_a_role

# An e-mail or web address, a telephone number, a street address, or a caption in brackets.
_NO_ROLE = re.compile(r"@\w+\.|https?:|\b(?:www\.|\w{2,}\.(?:com|org|net|edu|io)\b)|\d{3}[ .-]\d{4}|^\(|^\d+ [A-Z]")
_DEGREE_STAGES = {"bachelor": "Undergraduate", "master": "Master's student", "doctorate": "Doctoral student"}


def role_of(headline: str, career: Sequence[Stint]) -> str:
    """The headline if it names a role, else a present post, else any headline but an address, else the last step."""
    usable = "" if _NO_ROLE.search(headline) else headline
    if names_a_role(usable):
        return usable
    for stint in sorted(career, key=lambda stint: stint.relation != "worked_at"):
        post = stint.role if stint.relation == "worked_at" else _DEGREE_STAGES.get(stint.stage or "")
        if stint.ongoing and post and stint.relation != "advised_by":
            return capitalised(post) if post == stint.fact.value else f"{capitalised(post)}, {stint.fact.value}"
    if usable or not (steps := of_relations(career, AFFILIATED)):
        return usable
    last = in_order(steps)[-1]
    return f"{'Has worked' if last.relation == 'worked_at' else 'Has studied'} at {last.fact.value}"


def capitalised(text: str) -> str:
    """Unless its first word has capitals of its own, as "fMRI" has."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text
