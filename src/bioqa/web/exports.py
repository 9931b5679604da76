"""What a visitor can take away: an answer as text, a conversation as Markdown, and lists of people as CSV."""

import re
from collections.abc import Iterable

from bioqa.directory import Entry
from bioqa.schema import Answer, Citation, Matches, Row
from bioqa.spreadsheet import to_csv
from bioqa.web.render import MARKER, place

# A `[1]` marker that starts no link is kept; then whatever Markdown, HTML or math would act on.
_ACTIVE = re.compile(r"(\[\d+\](?![(:]))|[\\`*_\[\]<>#|~$&]|^[-+=]|:(?=//)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_EVIDENCE_COLUMNS = ("quote", "source", "section", "page")
LINES_COPIED = 100
NOT_FOUND = "not found in the bio"


def is_found(row: Row) -> bool:
    """In a comparison, a row may cite the nearest passages although they hold no answer."""
    return bool(row.citations) and not row.detail.startswith("no direct answer")


def answer_text(answer: Answer) -> str:
    """For the clipboard. A very long list is cut, since the text travels with the page."""
    lines, cited = answer.text.splitlines(), list(enumerate(answer.citations, 1))
    if len(lines) > LINES_COPIED:
        lines = [*lines[:LINES_COPIED], "(The list goes on. Its CSV export holds everyone.)"]
        numbers = set(map(int, MARKER.findall(" ".join(lines))))
        cited = [(number, citation) for number, citation in cited if number in numbers]
    sources = [
        f"[{number}] {citation.person} ({', '.join(place(citation))}): “{' '.join(citation.quote.split())}”"
        for number, citation in cited
    ]
    return "\n".join([answer.question, "", *lines, "", *sources]).strip()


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
        if not is_found(row):
            rows.append((row.person.name, row.person.id, NOT_FOUND, NOT_FOUND, *_best_evidence([])))
            continue
        strength = "found" if answer.kind == "compare" else "possible" if row.person.id in possible else "yes"
        citations = [answer.citations[number - 1] for number in row.citations]
        rows.append((row.person.name, row.person.id, strength, row.detail, *_best_evidence(citations)))
    return to_csv(rows)


def directory_csv(entries: Iterable[Entry]) -> str:
    rows: list[tuple[object, ...]] = [("name", "id", "role", *_EVIDENCE_COLUMNS)]
    for entry in entries:
        evidence = _best_evidence([entry.line.citation] if entry.line else [])
        rows.append((entry.person.name, entry.person.id, entry.role, *evidence))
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
