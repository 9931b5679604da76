"""All use of PDFium: a PDF's lines of text, each with its place and the size of its type."""

import ctypes
import math
import re
import threading
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pypdfium2
from pypdfium2 import raw

from bioqa.ingest.documents import Draft, UnreadableFile
from bioqa.ingest.limits import MEGABYTE, over_limit
from bioqa.settings import Settings

SOFT_HYPHEN = "\x02"
"""Stands for a hyphen at the end of a line, which may or may not belong to the word."""
COLUMN_GAP = "\t"
"""Stands for a wide gap inside a line, as before a date at the right margin."""
SPACED_LETTERS = 4  # A line of more single letters than this is a name or heading in spaced capitals.
WIDE_GAP_EMS = 1.5  # Justified text stretches its spaces to about one em.

_ICON_FONT = re.compile(rb"awesome|icon|dings|dingbat|marvosym", re.IGNORECASE)
_BOLD_FONT = re.compile(rb"Bold|Black|BX|Medi(?!um)")
_STREAM = re.compile(rb"stream\r?\n(?=[\x48\x58\x68\x78])")
_pdfium = threading.Lock()  # PDFium is not thread-safe, even across documents.


@dataclass(slots=True)
class Line:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool


def read_lines(path: Path, settings: Settings) -> tuple[list[list[Line]], Draft]:
    """Each page's lines, and a draft with what the metadata and links say."""
    content = path.read_bytes()
    _check_streams(content, settings)
    with _pdfium:
        try:
            document = pypdfium2.PdfDocument(content)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower() or "security" in str(error).lower():
                raise UnreadableFile("it is encrypted; save a copy without the password") from None
            raise UnreadableFile("it is truncated, damaged or not a PDF") from None
        try:
            hints = [(key.lower(), document.get_metadata_value(key)) for key in ("Title", "Author")]
            pages = []
            for page in document:
                pages.append(_lines(page.get_textpage()))
                page.close()
            return pages, Draft(hints=hints)
        finally:
            document.close()


def _check_streams(content: bytes, settings: Settings) -> None:
    """PDFium unpacks a page's streams without bound, so they are measured first. It never unpacks pictures here."""
    room = settings.max_unzipped_mb * MEGABYTE
    for stream in _STREAM.finditer(content):
        if b"/Image" in content[max(0, stream.start() - 400) : stream.start()].rpartition(b" obj")[2].replace(
            b"/ImageB", b""
        ):
            continue
        unpacker = zlib.decompressobj()
        for start in range(stream.end(), len(content), 4096):
            try:
                room -= len(unpacker.decompress(content[start : start + 4096]))
            except zlib.error:
                break
            if room < 0:
                raise over_limit("it unzips to more than {} MB", "max_unzipped_mb", settings)
            if unpacker.eof:
                break


def _lines(text_page: Any) -> list[Line]:
    lines: list[Line] = []
    parts: list[list[str]] = []
    gaps: list[list[float]] = []
    for word, ends_line in _words(text_page.raw):
        last = lines[-1] if lines else None
        # PDFium also ends a line after a superscript, so the baseline decides.
        if (
            last
            and abs(last.baseline - word.baseline) < 0.6 * max(last.size, word.size)
            and word.left > last.right - last.size
        ):
            is_wide = word.left - last.right > WIDE_GAP_EMS * max(last.size, word.size)
            is_wide &= (
                not (word.text[:1].islower() and word.text.isalpha()) and word.text[:1] not in ",.;"
            )  # An icon's.
            is_bullet = len(parts[-1]) == 1 and len(parts[-1][0]) <= 4 and not parts[-1][0].isalnum()
            touches = ends_line and word.left - last.right < 0.15 * word.size
            parts[-1] += [COLUMN_GAP if is_wide and not is_bullet else "" if touches else " ", word.text]
            gaps[-1].append(word.left - last.right)
            last.right = word.right
            last.size = word.size if is_bullet else last.size
        else:
            lines.append(word)
            parts.append([word.text])
            gaps.append([])
    for line, words, widths in zip(lines, parts, gaps, strict=True):
        if len(widths) >= SPACED_LETTERS and all(len(word) == 1 and word.isalpha() for word in words[::2]):
            words[1::2] = [" " if width > 1.4 * min(widths) else "" for width in widths]
        line.text = re.sub(r"(?<=[^\W\d_])[-‐‑]$", SOFT_HYPHEN, "".join(words).strip()).replace("‑", "-")
    return [line for line in lines if any(map(str.isalnum, line.text))]


def _words(page: Any) -> Iterator[tuple[Line, bool]]:
    """Each word as a line of its own, and whether PDFium ended a line before it."""
    letters: list[str] = []
    first, after_break = 0, False
    count = raw.FPDFText_CountChars(page)
    for index in range(count + 1):
        letter = chr(min(raw.FPDFText_GetUnicode(page, index), 0x10FFFF)) if index < count else " "
        is_hyphen = letter in "\x02\ufffe"
        if not letter.isspace():
            first = first if letters else index
            letters.append(SOFT_HYPHEN if is_hyphen else letter)
        if letters and (letter.isspace() or is_hyphen):
            text = "".join(letters).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
            font = _font(page, first)
            if len(text) <= 2 and ("\ue000" <= text <= "\uf8ff" or _ICON_FONT.search(font)):
                text = "•" if after_break or not first else ""
            yield _placed(page, text, first, first + len(letters) - 1, font), after_break
            letters, after_break = [], False
        after_break |= letter == "\n"


def _placed(page: Any, text: str, first: int, last: int, font: bytes) -> Line:
    matrix, box = raw.FS_MATRIX(), raw.FS_RECTF()
    left, baseline = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(page, first, matrix)
    raw.FPDFText_GetCharOrigin(page, first, left, baseline)
    raw.FPDFText_GetLooseCharBox(page, last, box)
    size = raw.FPDFText_GetFontSize(page, first) * math.hypot(matrix.c, matrix.d)
    return Line(text, left.value, box.right, baseline.value, size, _BOLD_FONT.search(font) is not None)


def _font(page: Any, index: int) -> bytes:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(page, index, name, len(name), None)
    return name.value
