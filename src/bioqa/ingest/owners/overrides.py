"""The owner's corrections, in `bioqa.yaml` at the top of the corpus."""

import hashlib
import json
import os
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bioqa.errors import BioQAError, InputError
from bioqa.ingest.documents import UnreadableFile
from bioqa.ingest.formats.mappings import load_yaml
from bioqa.ingest.limits import check_size
from bioqa.ingest.owners.corrections import FactCorrection, read_correction
from bioqa.ingest.owners.spelling import MAX_NAME_CHARS
from bioqa.ingest.text.decoding import decode, tidy
from bioqa.settings import Settings

OVERRIDES_FILE = "bioqa.yaml"
# Each section, and how it is written.
SECTIONS = {
    "names": "lines like `cv.pdf: Ada Roe`",
    "aliases": "lines like `ada-roe: [Addie, A. Roe]`",
    "merge": "lines like `- [cv.pdf, ada-roe]`",
    "split": "lines like `- cv.pdf`",
    "hide": "lines like `- ada-roe`",
    "one_person": "lines like `- cv.pdf`",
    "several_people": "lines like `- team.html`",
    "facts": "lines like `ada-roe: [{remove: Acme Press}]`",
}
_editing = threading.Lock()


@dataclass(frozen=True)
class Reference:
    """A document, a file, a folder, or a person's id or name."""

    text: str
    line: int

    @property
    def path(self) -> str:
        return tidy(self.text).replace("\\", "/").removeprefix("./").rstrip("/")

    def covers(self, source: str) -> bool:
        return f"{tidy(source)}/".startswith(f"{self.path}/")


@dataclass(frozen=True)
class Overrides:
    digest: str = ""
    names: tuple[tuple[Reference, str], ...] = ()
    aliases: tuple[tuple[Reference, tuple[str, ...]], ...] = ()
    merge: tuple[tuple[Reference, ...], ...] = ()
    split: tuple[Reference, ...] = ()
    hide: tuple[Reference, ...] = ()
    one_person: tuple[Reference, ...] = ()
    several_people: tuple[Reference, ...] = ()
    facts: tuple[FactCorrection, ...] = ()

    def lists_several(self, source: str) -> bool | None:
        """What the owner says of this file, or of the nearest folder around it. None if nothing."""
        said = [(len(one.path), False) for one in self.one_person if one.covers(source)]
        said += [(len(one.path), True) for one in self.several_people if one.covers(source)]
        return max(said)[1] if said else None


def load_overrides(settings: Settings) -> Overrides:
    text = _read(settings)
    return _parse(text, settings) if text.strip() else Overrides()


def set_name(settings: Settings, document_id: str, name: str) -> None:
    """Record whose a document is. The rest of the file, comments included, stays as it is."""
    name = tidy(name)
    if not any(map(str.isalpha, name)) or len(name) > MAX_NAME_CHARS:
        raise InputError("name", f"A name needs a letter, and at most {MAX_NAME_CHARS} characters.")
    if not settings.corpus.is_dir():
        raise BioQAError(f"Names are set in {OVERRIDES_FILE} in the corpus folder, and this corpus is not a folder.")
    with _editing:
        text = _read(settings)
        expected = {reference.text: value for reference, value in _parse(text, settings).names} | {document_id: name}
        edited = _with_name(text, document_id, name)
        try:
            written = {reference.text: value for reference, value in _parse(edited, settings).names}
        except BioQAError:
            written = {}
        if written != expected:
            raise BioQAError(f"{OVERRIDES_FILE} is laid out in a way that cannot be edited safely; set the name there.")
        _replace(settings.corpus / OVERRIDES_FILE, edited)


def _read(settings: Settings) -> str:
    path = settings.corpus / OVERRIDES_FILE
    try:
        check_size(path, settings)
        return decode(path.read_bytes(), lambda _: None, settings.encodings)
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except (OSError, UnreadableFile) as error:  # Going on without it would publish those whom it hides.
        raise BioQAError(f"{OVERRIDES_FILE} cannot be read: {error}.") from None


def _parse(text: str, settings: Settings) -> Overrides:
    try:
        load_yaml(text, settings)  # For its limits and its messages.
    except UnreadableFile as error:
        raise BioQAError(f"{OVERRIDES_FILE}: {error}.") from None
    found: dict[str, Any] = {}
    for key, node in _pairs(_compose(text), "the file", f"the sections {', '.join(SECTIONS)}"):
        section = key.value
        if section not in SECTIONS:
            raise _mistake(key, f"there is no section {section!r}; the sections are {', '.join(SECTIONS)}")
        if section == "names":
            pairs = _pairs(node, section, SECTIONS[section])
            found[section] = tuple((_reference(k, section), _reference(v, section).text) for k, v in pairs)
        elif section == "aliases":
            pairs = _pairs(node, section, SECTIONS[section])
            found[section] = tuple((_reference(k, section), tuple(a.text for a in _list(v, section))) for k, v in pairs)
        elif section == "facts":
            pairs = _pairs(node, section, SECTIONS[section])
            found[section] = tuple(_correction(k, entry) for k, v in pairs for entry in _members(v))
        elif section == "merge":
            found[section] = tuple(_list(member, section, least=2) for member in _members(node))
        else:
            found[section] = _list(node, section)
    return Overrides(hashlib.sha256(text.encode()).hexdigest(), **found)


def _compose(text: str) -> Any:
    import yaml

    try:
        return yaml.compose(text, Loader=yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise BioQAError(f"{OVERRIDES_FILE}, line {line}: {error.problem}.") from None


def _mistake(node: Any, problem: str) -> BioQAError:
    return BioQAError(f"{OVERRIDES_FILE}, line {node.start_mark.line + 1}: {problem}.")


def _pairs(node: Any, where: str, form: str) -> list[tuple[Any, Any]]:
    if node is None or node.value == "":
        return []
    if node.id != "mapping":
        raise _mistake(node, f"{where} takes {form}")
    seen = set()
    for key, _ in node.value:
        if key.id != "scalar":
            raise _mistake(key, f"{where} takes {form}")
        if key.value in seen:
            raise _mistake(key, f"{key.value!r} is given twice")
        seen.add(key.value)
    return list(node.value)


def _members(node: Any) -> list[Any]:
    return list(node.value) if node.id == "sequence" else [] if node.value == "" else [node]


def _correction(person: Any, entry: Any) -> FactCorrection:
    def fields(node: Any) -> dict[str, Any]:
        pairs = _pairs(node, "facts", SECTIONS["facts"])
        return {key.value: value.value if value.id == "scalar" else fields(value) for key, value in pairs}

    try:
        return read_correction(person.value, entry.start_mark.line + 1, fields(entry))
    except ValueError as error:
        raise _mistake(entry, str(error)) from None


def _list(node: Any, section: str, least: int = 0) -> tuple[Reference, ...]:
    members = _members(node)
    if len(members) < least:
        raise _mistake(node, f"{section} takes {SECTIONS[section]}")
    return tuple(_reference(member, section) for member in members)


def _reference(node: Any, section: str) -> Reference:
    if node.id != "scalar" or not node.value.strip():
        raise _mistake(node, f"{section} takes {SECTIONS[section]}")
    return Reference(node.value, node.start_mark.line + 1)


def _with_name(text: str, document_id: str, name: str) -> str:
    key, value = (json.dumps(part, ensure_ascii=False) for part in (document_id, name))
    text += "" if text.endswith("\n") or not text else "\n"
    sections = _pairs(_compose(text), "", "")
    heading, names = next((pair for pair in sections if pair[0].value == "names"), (None, None))
    if heading is None or names is None:
        return f"{text}names:\n  {key}: {value}\n"
    for old_key, old in _pairs(names, "", ""):
        if old_key.value == document_id:
            return f"{text[: old.start_mark.index]}{value}{text[old.end_mark.index :]}"
    if getattr(names, "flow_style", False):
        at = names.start_mark.index + 1
        return f"{text[:at]}{key}: {value}{', ' if names.value else ''}{text[at:]}"
    at = text.index("\n", heading.end_mark.index) + 1
    indent = names.start_mark.column if names.value else heading.start_mark.column + 2
    return f"{text[:at]}{' ' * indent}{key}: {value}\n{text[at:]}"


def _replace(path: Path, text: str) -> None:
    """Write beside the file and rename, so that a reader sees all of the old text or all of the new."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as folder:
            draft = Path(folder, path.name)
            with draft.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                draft.chmod(path.stat().st_mode)
            draft.replace(path)
    except OSError as error:
        raise BioQAError(f"{OVERRIDES_FILE} cannot be written: {error.strerror}.") from None
