"""Bytes to text, whichever way the file was saved."""

import codecs
import re
import unicodedata

from bioqa.ingest.documents import UnreadableFile, Warn
from bioqa.settings import ENCODINGS

SAMPLE_BYTES = 8192  # With the library's 512, the one curly quote of a Western bio passes for Japanese.

# Terminal colours, controls, zero-width marks, direction overrides, icon-font glyphs and lone surrogates.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|"
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff"
    "\ud800-\udfff\ue000-\uf8ff]"
)
_LIGATURES = re.compile("[\ufb00-\ufb06]")


def decode(data: bytes, warn: Warn, encodings: str = ENCODINGS) -> str:
    """The file's text, with `\\n` for every line end."""
    text = data.decode(encoding_of(data, warn, encodings)).lstrip("\ufeff").rstrip("\x1a").replace("\x00", "")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes, warn: Warn, encodings: str) -> str:
    """UTF-8 if it is valid; else the one of `encodings` that garbles least, the earlier of two that tie."""
    from charset_normalizer import from_bytes

    listed = [codecs.lookup(name).name for name in encodings.split(",")]
    matches = from_bytes(data, cp_isolation=listed, chunk_size=SAMPLE_BYTES)
    found = [(match.chaos, codecs.lookup(name).name) for match in matches for name in match.could_be_from_charset]
    if not found:
        raise UnreadableFile("it holds binary data, or text in an encoding outside BIOQA_ENCODINGS; save it as UTF-8")
    _, best = min(found, key=lambda one: (one[1] != "utf-8", one[0], [*listed, one[1]].index(one[1])))
    if not best.startswith(("utf", "ascii")):
        warn(f"it is not UTF-8 and was read as {best}; if letters look wrong, save it as UTF-8")
    return best


def tidy(line: str) -> str:
    """One line as it is indexed: composed accents, single spaces and nothing invisible."""
    if not (line.isascii() and line.isprintable()):
        line = _LIGATURES.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), _INVISIBLE.sub("", line))
        line = unicodedata.normalize("NFC", line)
    elif "  " not in line:
        return line.strip()
    return " ".join(line.split())
