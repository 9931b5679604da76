"""DOCX: paragraphs, tables, text boxes, headers and notes, each once and in reading order."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docx
from docx.oxml.parser import parse_xml

from bioqa.ingest.documents import Block, Draft
from bioqa.ingest.formats.plain import BULLET
from bioqa.ingest.limits import check_archive, too_deep
from bioqa.ingest.text.decoding import tidy
from bioqa.ingest.text.outline import mark_sections
from bioqa.ingest.text.passages import TITLE_WORDS
from bioqa.ingest.text.vocabulary import is_link_labels, is_section_name
from bioqa.lang.sentences import size
from bioqa.settings import Settings

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Deleted and moved text, properties, and the second copy of each drawing that is kept for old versions of Word.
_UNREAD = frozenset({"del", "moveFrom", "pPr", "rPr", "Fallback"})
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HEADING_STYLE = re.compile(r"heading ([1-6])|title", re.IGNORECASE)
_WIDE_GAP = re.compile(r"(?<=[^\s:•·])(?: *+\t\s*+| {5,}+)(?=\S)")


def read_docx(path: Path, settings: Settings) -> Draft:
    check_archive(path, settings)
    try:
        document = docx.Document(str(path))
    except SyntaxError as error:  # lxml has a depth limit of its own.
        raise (too_deep(settings) if "depth" in str(error).lower() else error) from None
    reader = _Reader({style.style_id: style.name or "" for style in document.styles}, settings)
    relations = sorted(document.part.rels.values(), key=lambda relation: relation.target_ref)
    for kind in ("header", "body", "footnotes", "endnotes", "footer"):
        if kind == "body":
            reader.read(document.element.body, 0)
        for relation in relations:
            if relation.reltype.endswith(f"/{kind}") and not relation.is_external:
                reader.read_margin(parse_xml(relation.target_part.blob))
    draft = Draft(reader.blocks, links=[relation.target_ref for relation in relations if relation.is_external])
    draft.hints = [
        ("title", document.core_properties.title or ""),
        ("description", document.core_properties.author or ""),
    ]
    largest = max((points for points, _ in reader.opening), default=0)
    if len(lines := [line for points, line in reader.opening if points == largest]) <= 2:
        draft.hints += [("largest type", line) for line in lines if largest]
    mark_sections(draft.blocks)
    return draft


class _Reader:
    def __init__(self, styles: dict[str, str], settings: Settings) -> None:
        self.blocks: list[Block] = []
        self.opening: list[tuple[int, str]] = []  # The first lines, each after the size of its type.
        self._styles, self._settings = styles, settings
        self._bond = 0

    def read(self, parent: Any, depth: int) -> None:
        if depth >= self._settings.max_depth:
            raise too_deep(self._settings)
        for element in parent:
            tag = _tag(element)
            if tag == "p":
                self._paragraph(element, depth)
            elif tag not in _UNREAD:
                self.read(element, depth + 1)
                self._bond = min(self._bond, 4 * depth)

    def read_margin(self, part: Any) -> None:
        """A header, a footer or the notes, without page numbers or what has been said already."""
        start, self._bond = len(self.blocks), 0
        said = {block.text for block in self.blocks}
        self.read(part, 0)
        new = (block for block in self.blocks[start:] if block.text not in said)
        self.blocks[start:] = [block for block in new if re.sub(r"(?i)page|of|[\W\d]", "", block.text)]
        self._bond = 0

    def _paragraph(self, paragraph: Any, depth: int) -> None:
        boxes: list[Any] = []
        text = "".join(_text(paragraph, boxes))
        style = self._styles.get(_value(paragraph, "pPr", "pStyle") or "", "")
        heading = _HEADING_STYLE.fullmatch(style)
        is_item = _value(paragraph, "pPr", "numPr", "numId") not in (None, "0") or style.startswith("List ")
        runs = [run for run in paragraph.iterchildren(f"{_W}r") if (run.findtext(f"{_W}t") or "").strip()]
        bold = bool(runs) and all(_is_on(run, "b") for run in runs)
        if not text.strip():
            self._bond = min(self._bond, 4 * depth)
        for written in text.split("\n"):
            if not any(map(str.isalnum, line := tidy(_WIDE_GAP.sub(" · ", written)))):
                continue
            bullet = BULLET.match(line)
            block = Block(line[bullet.end() if bullet else 0 :], item=is_item or bool(bullet), bold=bold)
            block.bond = self._bond + (block.item and self._bond > 4 * depth)
            # Inside a table, heading styles are mostly used for their looks.
            if heading and size(line) <= TITLE_WORDS and (depth == 0 or is_section_name(line)):
                block.level = int(heading[1] or 1)
            block.label = is_link_labels(line) and not (is_section_name(line) or block.item)
            self.blocks.append(block)
            if len(self.blocks) <= 40 and not is_section_name(line):
                points = [_value(run, "rPr", "sz") or "" for run in runs]
                self.opening.append((max((int(one) for one in points if one.isdecimal()), default=0), line))
            self._bond = 4 * depth + 3
        self._bond = min(self._bond, 4 * depth + 1)
        for box in boxes:
            self.read(box, depth + 1)
            self._bond = min(self._bond, 4 * depth)


def _text(parent: Any, boxes: list[Any]) -> Iterator[str]:
    for element in parent:
        tag = _tag(element)
        if tag == "t":
            yield element.text or ""
        elif tag in _SIGNS:
            yield _SIGNS[tag]
        elif tag == "txbxContent":
            boxes.append(element)
        elif tag not in _UNREAD and not (tag == "r" and _is_on(element, "vanish")):
            yield from _text(element, boxes)


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _value(element: Any, *path: str) -> str | None:
    found = element.find("/".join(_W + step for step in path))
    return None if found is None else str(found.get(f"{_W}val", ""))


def _is_on(run: Any, switch: str) -> bool:
    return _value(run, "rPr", switch) not in (None, "0", "false")
