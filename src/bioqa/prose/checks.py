"""Which of a model's sentences may be shown."""

import re
from collections.abc import Mapping, Sequence

from bioqa.lang.terms import words
from bioqa.models.judges import Entailer
from bioqa.names.normalise import name_tokens
from bioqa.prose.claims import Claim
from bioqa.prose.literals import unfounded
from bioqa.prose.sources import Source

# Log-odds. Even odds are too low: dropping a true sentence costs only fluency.
_LEAST_SUPPORT = 2.0
# These keep a claim and its evidence inside the entailer's window, and a rambling reply from holding the processor.
_MOST_WORDS, _MOST_CITED, _MOST_CHECKED = 70, 3, 8
# A fragment claims nothing that can be checked.
_FEWEST_WORDS = 3
# The reader is never told "I", and a question or markup is no answer.
_NOT_A_STATEMENT = re.compile(r"^(?:I|My|We|Our)\b(?!\.)|\?$|[<>\[\]{}]")


def supported(claims: Sequence[Claim], sources: Mapping[int, Source], entailer: Entailer) -> list[Claim]:
    checked = [claim for claim in claims if _is_in_order(claim, sources)][:_MOST_CHECKED]
    if not checked:
        return []
    supports = entailer.support([(_evidence(claim, sources), claim.text) for claim in checked])
    return [claim for claim, support in zip(checked, supports, strict=True) if support >= _LEAST_SUPPORT]


def _evidence(claim: Claim, sources: Mapping[int, Source]) -> str:
    return "\n".join(sources[number].text for number in claim.numbers)


def _is_in_order(claim: Claim, sources: Mapping[int, Source]) -> bool:
    """All that can be told without a model."""
    return (
        0 < len(claim.numbers) <= _MOST_CITED
        and all(number in sources for number in claim.numbers)
        and _FEWEST_WORDS <= len(words(claim.text)) <= _MOST_WORDS
        and not _NOT_A_STATEMENT.search(claim.text)
        and _is_the_owners(claim, sources)
        and not unfounded(claim.text, _evidence(claim, sources))
    )


def _is_the_owners(claim: Claim, sources: Mapping[int, Source]) -> bool:
    """It cites one person. In an answer about several, it names that person and none of the others."""
    owners = {sources[number].person_id for number in claim.numbers}
    if len(owners) > 1:
        return False
    others = {token for source in sources.values() if source.person_id not in owners for token in _name(source)}
    own, said = _name(sources[claim.numbers[0]]), set(words(claim.text))
    return not others or bool(said & (own - others) and not said & (others - own))


def _name(source: Source) -> set[str]:
    return {word for token in name_tokens(source.person) for word in words(token) if len(word) > 1}
