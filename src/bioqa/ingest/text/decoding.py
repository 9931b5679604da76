"""Bytes to text, whichever way the file was saved."""

import codecs
import re
import unicodedata

from bioqa.ingest.documents import UnreadableFile, Warn

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
SAMPLE_BYTES = 65_536  # Enough to tell an encoding; detectors are slow on more.
MAX_CONTROL_SHARE = 0.02  # Text has next to no control bytes, and compressed data has 10%.
MIN_EVERYDAY_SHARE = 0.9  # Other bytes read as UTF-16 are mostly rare Chinese characters.
# Western text has an accent here and there, while other scripts come in long runs of high bytes.
MAX_WESTERN_RUN_SHARE = 0.3

_CONTROL_BYTES = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_HIGH_BYTES = re.compile(rb"[\x80-\xff]+")
_DECLARED = re.compile(rb"<meta[^<>]{0,200}charset=[\"']?([\w-]{1,30})", re.IGNORECASE)
_KANA = re.compile("[\u3041-\u30ff]")
# Terminal colours, controls, zero-width marks, direction overrides, icon-font glyphs and lone surrogates.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|"
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff"
    "\ud800-\udfff\ue000-\uf8ff]"
)
_LIGATURES = re.compile("[\ufb00-\ufb06]")


def decode(data: bytes, warn: Warn) -> str:
    """The file's text, with `\\n` for every line end."""
    text = _decode(data, warn).lstrip("\ufeff").rstrip("\x1a").replace("\x00", "")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def tidy(line: str) -> str:
    """One line as it is indexed: composed accents, single spaces and nothing invisible."""
    if not (line.isascii() and line.isprintable()):
        line = _LIGATURES.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), _INVISIBLE.sub("", line))
        line = unicodedata.normalize("NFC", line)
    elif "  " not in line:
        return line.strip()
    return " ".join(line.split())


def _decode(data: bytes, warn: Warn) -> str:
    sample = data[:SAMPLE_BYTES]
    if wide := _wide_encoding(sample):
        return data.decode(wide, errors="replace")
    if len(_CONTROL_BYTES.findall(sample.rstrip(b"\x00"))) > MAX_CONTROL_SHARE * len(sample):
        raise UnreadableFile("it holds binary data, not text")
    try:
        return data.decode()
    except UnicodeDecodeError:
        text = data.decode(errors="replace")
    damaged = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - damaged
    if sound > 3 * damaged:  # Other encodings hardly ever form valid UTF-8 by chance.
        warn(f"{damaged} of its characters are not valid UTF-8 and were replaced")
        return text
    if declared := _declared_encoding(sample):
        return data.decode(declared, errors="replace")
    encoding = _guess_encoding(data)
    warn(f"it is not UTF-8 and was read as {encoding}; if letters look wrong, save it as UTF-8")
    return data.decode(encoding, errors="replace")


def _wide_encoding(sample: bytes) -> str | None:
    """UTF-16 or UTF-32, by its mark, or by zero bytes in what reads as ordinary text."""
    for mark, encoding in _MARKS:
        if sample.startswith(mark):
            return encoding
    if b"\x00" not in sample.rstrip(b"\x00"):
        return None
    readings = {encoding: sample[:4096].decode(encoding, errors="replace") for encoding in ("utf-16-le", "utf-16-be")}
    shares = {encoding: sum(map(_is_everyday, text)) / len(text) for encoding, text in readings.items()}
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] >= MIN_EVERYDAY_SHARE else None


def _is_everyday(letter: str) -> bool:
    """Whether it belongs to an alphabet, is punctuation, or is in a basic Chinese, Japanese or Korean set."""
    if letter < "\u1000" or "\u1e00" <= letter < "\u2030":
        return letter.isprintable() or letter.isspace()
    return any(letter.encode(charset, "ignore") for charset in ("gb2312", "shift_jis", "johab"))


def _declared_encoding(sample: bytes) -> str | None:
    declared = _DECLARED.search(sample)
    try:
        name = codecs.lookup(declared[1].decode()).name if declared else "utf-8"
        b"a".decode(name, errors="replace")
    except (LookupError, ValueError):
        return None
    # Pages declare the narrow standard and use the wider Windows one, which browsers allow for.
    wider = {"iso8859-1": "cp1252", "ascii": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932"}
    return None if name.startswith("utf") else wider.get(name, name)


def _guess_encoding(data: bytes) -> str:
    first = _HIGH_BYTES.search(data)
    start = max(0, first.start() - 200) if first else 0
    sample = data[start : start + SAMPLE_BYTES]
    if len(sample) == SAMPLE_BYTES:
        sample = sample[: sample.rfind(b"\n") + 1 or None]
    runs = [len(run) for run in _HIGH_BYTES.findall(sample)]
    sparse = sum(run for run in runs if run > 2) <= MAX_WESTERN_RUN_SHARE * sum(runs)
    japanese = _try(sample, "cp932")
    if len(_KANA.findall(japanese)) > max(1, len(runs) // 10):
        return "cp932"
    if sparse and (western := _try(sample, "cp1252")):
        return "mac_roman" if _odd_letters(_try(sample, "mac_roman")) < _odd_letters(western) else "cp1252"
    if sparse and not _odd_letters(_try(sample, "mac_roman")):
        return "mac_roman"
    chinese = _try(sample, "gb18030")
    hanzi = [letter for letter in chinese if letter >= "\u2e80"]
    if hanzi and not _KANA.search(chinese) and sum(map(_is_common_hanzi, hanzi)) >= 0.9 * len(hanzi):
        korean = _try(sample, "euc_kr")  # Hangul has the same bytes, but is written with spaces.
        if len(re.findall("[\uac00-\ud7af] [\uac00-\ud7af]", korean)) <= len(hanzi) / 10:
            return "gb18030"
        return "cp949"

    from charset_normalizer import from_bytes

    best = from_bytes(sample).best()
    return best.encoding if best else "cp1252"


def _try(sample: bytes, encoding: str) -> str:
    try:
        return codecs.getincrementaldecoder(encoding)().decode(sample)
    except UnicodeDecodeError:
        return ""


def _odd_letters(text: str) -> int:
    """How often a word holds what no word does: a symbol or a capital after a small letter."""
    inner = re.findall(r"(?<=[a-z])[^\x00-\x7f]|(?<=[A-Z])[^\x00-\x7f](?=[a-z])", text)
    return sum(not (letter.islower() or letter in "’”–—…\xa0»®™°´") for letter in inner)


def _is_common_hanzi(letter: str) -> bool:
    """Whether it is punctuation or in GB 2312's first level, which covers over 99% of running Chinese."""
    return b"\xa1" <= letter.encode("gb2312", "ignore")[:1] <= b"\xd7"
