"""What a visitor can take away: a conversation as Markdown, and lists of people as CSV."""

import re
from collections.abc import Iterable

from bioqa.schema import Answer, Citation, Matches
from bioqa.spreadsheet import to_csv
from bioqa.web.render import place

# A `[1]` marker that starts no link is kept; then whatever Markdown, HTML or math would act on.
_ACTIVE = re.compile(r"(\[\d+\](?![(:]))|[\\`*_\[\]<>#|~$&]|^[-+=]|:(?=//)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_EVIDENCE_COLUMNS = ("quote", "source", "section", "page")


def conversation_markdown(title: str, answers: Iterable[Answer]) -> str:
    blocks = [f"# {_plain(title)}"]
    for answer in answers:
        blocks.append(f"## {_plain(answer.question)}")
        blocks += [_plain(line) for line in answer.text.splitlines() if line.strip()]
        blocks += [
            f"{number}. **{_plain(citation.person)}** ({_plain(', '.join(place(citation)))})\n"
            f"{' ' * len(f'{number}. ')}> {_plain(citation.quote)}"
            for number, citation in enumerate(answer.citations, 1)
        ]
    return "\n\n".join(blocks) + "\n"


def answer_csv(answer: Answer) -> str:
    possible = {person.id for person in answer.possible}
    rows: list[tuple[object, ...]] = [("name", "id", "match", "detail", *_EVIDENCE_COLUMNS)]
    for row in answer.rows:
        strength = "possible" if row.person.id in possible else "yes" if row.citations else "not stated"
        citations = [answer.citations[number - 1] for number in row.citations]
        rows.append((row.person.name, row.person.id, strength, row.detail, *_best_evidence(citations)))
    return to_csv(rows)


def matches_csv(matches: Matches) -> str:
    rows: list[tuple[object, ...]] = [("rank", "name", "id", "score", *_EVIDENCE_COLUMNS)]
    for rank, person in enumerate(matches.people, 1):
        rows.append((rank, person.name, person.id, person.score, *_best_evidence(person.citations)))
    return to_csv(rows)


def _best_evidence(citations: list[Citation]) -> tuple[object, ...]:
    if not citations:
        return ("",) * len(_EVIDENCE_COLUMNS)
    return citations[0].quote, citations[0].source, citations[0].section, citations[0].page or ""


def _plain(text: str) -> str:
    """One line that a Markdown viewer shows as it was written."""
    line = _ACTIVE.sub(lambda found: found[1] or f"\\{found[0]}", " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", line)
