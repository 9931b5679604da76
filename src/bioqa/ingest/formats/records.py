"""JSON Lines, JSON and YAML: the records of a directory, wherever in the file they stand."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bioqa.ingest.documents import Record, UnreadableFile, Value, Warn
from bioqa.ingest.fields.keys import keys_by_meaning, label_of, meaning_of, plain_key, texts_in, texts_of
from bioqa.ingest.fields.render import FORMER_WORDS
from bioqa.ingest.formats.mappings import as_value, load_json
from bioqa.ingest.owners.declared import written_name
from bioqa.ingest.owners.spelling import find_name
from bioqa.ingest.text.decoding import decode, encoding_of
from bioqa.ingest.text.vocabulary import words_of
from bioqa.settings import Settings

# Keys under which a file keeps all its people, and which so say nothing about them.
CONTAINER_WORDS = frozenset(
    "people persons members team staff data items records results rows entries list directory bios profiles".split()
)


class Row(NamedTuple):
    place: str
    """Where it stands, for a warning: "line 3"."""
    record: Record
    raw: str = ""
    """The text that it was read from, where that is at hand."""


def read_json_lines(path: Path, settings: Settings, warn: Warn) -> Iterator[Row]:
    is_first = True
    for number, line in enumerate(_lines(path, settings, warn), 1):
        if not (line := line.strip().lstrip("\ufeff")):
            continue
        if is_first and (line == "{" or line.startswith(("[", "```"))):  # Plain JSON, saved as .jsonl.
            yield from find_records(read_json(decode(path.read_bytes(), lambda _: None, settings.encodings), settings))
            return
        is_first = False
        try:
            record = load_json(line.removesuffix(","), settings)
            if not isinstance(record, dict):
                raise UnreadableFile("it is not a JSON object")
            if set(map(type, record.values())) != {str}:
                record = as_value(record, settings)
        except (ValueError, UnreadableFile) as error:
            cause = (
                error if isinstance(error, UnreadableFile) else f"it is not valid JSON ({getattr(error, 'msg', '')})"
            )
            warn(f"line {number} was skipped: {cause}")
        else:
            yield Row(f"line {number}", record, line)


def read_json(text: str, settings: Settings) -> list[Value]:
    try:
        return [as_value(load_json(text, settings), settings)]
    except ValueError as error:
        problem = f"line {getattr(error, 'lineno', 1)} is not valid JSON: {getattr(error, 'msg', error)}"
    try:  # JSON Lines is often saved as .json.
        return [as_value(load_json(line, settings), settings) for line in text.split("\n") if line.strip("` \tjsonl")]
    except ValueError:
        raise UnreadableFile(problem) from None


def find_records(documents: list[Value]) -> list[Row]:
    records = [record for document in documents for record in _records(document, "", listed=False)]
    return [Row(f"record {number}", record) for number, record in enumerate(records, 1)]


def flatten_resume(record: Record) -> Record:
    """A JSON Resume keeps the person under `basics`, and their lists beside it."""
    basics = record.get("basics")
    if not isinstance(basics, dict):
        return record
    flat = {"role" if key == "label" else key: value for key, value in basics.items()}
    flat |= {key: value for key, value in record.items() if key != "basics"}
    if isinstance(place := flat.get("location"), dict):
        flat["location"] = ", ".join(
            text for part in ("city", "region", "countryCode") for text in texts_in(place.get(part, ""))
        )
    return flat


def _records(value: Value, group: str, *, listed: bool) -> Iterator[Record]:
    if isinstance(value, list):
        for member in value:
            yield from _records(member, group, listed=True)
        return
    if not isinstance(value, dict):
        return
    value = flatten_resume(value)
    name = written_name(value) or next((title for title in texts_of(value, "title") if find_name(title)), "")
    holds_people = any(_is_container(key) and _has_people(member) for key, member in value.items() if key != "profiles")
    is_flat = not any(isinstance(member, dict | list) for member in value.values())
    if (name and (find_name(name) or not holds_people)) or (listed and is_flat):
        is_telling = group and not _is_container(group) and "grouping" not in keys_by_meaning(tuple(value))
        yield value | {"group": label_of(group)} if is_telling or FORMER_WORDS & set(words_of(group)) else value
        return
    for key, member in value.items():
        is_keyed_by_name = " " in key and not meaning_of(key) and find_name(key) is not None
        if isinstance(member, str) and is_keyed_by_name:
            yield {"name": key, "bio": member}
        elif isinstance(member, dict) and is_keyed_by_name and not written_name(member):
            yield {"name": key} | member
        elif isinstance(member, dict) and written_name(member):
            yield from _records(member, group, listed=False)
        elif _has_people(member) or isinstance(member, dict):
            yield from _records(member, name if name and listed else key, listed=False)


def _is_container(key: str) -> bool:
    return not CONTAINER_WORDS.isdisjoint([plain_key(key), *words_of(label_of(key))])


def _has_people(value: Value) -> bool:
    members = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []
    records = (member for member in members if isinstance(member, dict))
    return any(
        find_name(written_name(record))
        or "bio" in keys_by_meaning(tuple(record))
        or any(map(_has_people, record.values()))
        for record in records
    )


def _lines(path: Path, settings: Settings, warn: Warn) -> Iterator[str]:
    with path.open(encoding=encoding_of(path.read_bytes(), warn, settings.encodings)) as text:
        yield from text
