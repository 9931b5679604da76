"""One question and its answer, small enough for a browser to keep."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bioqa.names.normalise import name_tokens
from bioqa.schema import Answer, Item, Row
from bioqa.web.exports import LINES_COPIED
from bioqa.web.links import fingerprint

ROWS_KEPT = LINES_COPIED


class Extent(NamedTuple):
    """Of a whole answer."""

    counted: int
    weaker: int
    fingerprint: int

    @classmethod
    def of(cls, answer: Answer) -> "Extent":
        weaker = {person.id for person in answer.possible}
        counted = sum(row.person.id not in weaker for row in answer.rows)
        return cls(counted, len(answer.rows) - counted, fingerprint(answer.text))


@dataclass
class Turn:
    number: int
    answer: Answer
    scoped: bool = False
    """The question was confined to a person whom its words may not name."""
    page: int = 0
    whole: Extent | None = None
    """Set where only the start of the answer is kept. The rest comes by asking again."""

    @property
    def leans_on_context(self) -> bool:
        """Whether the question was taken to be about someone whom it does not name."""
        asked, understood = (set(name_tokens(text)) for text in (self.answer.question, self.answer.understood))
        names = [set(name_tokens(person.name)) for person in self.answer.people]
        return any(name <= understood and name.isdisjoint(asked) for name in names)

    def shortened(self) -> "Turn":
        """A single list can cite thousands of people."""
        answer = self.answer
        if self.whole or len(answer.rows) <= ROWS_KEPT:
            return self
        start = {
            "rows": _citing_the_start(answer.rows[:ROWS_KEPT]),
            "items": _citing_the_start(answer.items),
            "citations": answer.citations[:ROWS_KEPT],
            "people": answer.people[:ROWS_KEPT],
            "possible": answer.possible[:ROWS_KEPT],
            "text": "\n".join(answer.text.splitlines()[: ROWS_KEPT + 1]),
        }
        return replace(self, answer=answer.model_copy(update=start), whole=Extent.of(answer))


def _citing_the_start(parts: list[Row] | list[Item]) -> list[Row | Item]:
    return [
        part.model_copy(update={"citations": [number for number in part.citations if number <= ROWS_KEPT]})
        for part in parts
    ]
