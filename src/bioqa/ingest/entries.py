"""Reading one file of the corpus: its digest, and its documents by whichever reader its format needs."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from bioqa.ingest.assembly import assemble_page
from bioqa.ingest.directory import directory_entries, team_entries
from bioqa.ingest.documents import Draft, Entry, ParsedDocument, UnreadableFile, Warn
from bioqa.ingest.formats.mappings import load_yaml
from bioqa.ingest.formats.markdown import read_markdown, split_front_matter
from bioqa.ingest.formats.plain import read_plain
from bioqa.ingest.formats.records import Row, find_records, read_json, read_json_lines
from bioqa.ingest.formats.tables import read_delimited, read_workbook
from bioqa.ingest.limits import DIRECTORY_SUFFIXES, check_size, too_deep
from bioqa.ingest.owners.declared import declared_name
from bioqa.ingest.owners.team import find_members
from bioqa.ingest.scanning import CorpusFile
from bioqa.ingest.sites import read_site
from bioqa.ingest.text.decoding import decode
from bioqa.settings import Settings

MAX_WARNINGS = 20  # For one file. A directory in the wrong shape would otherwise give one for each record.


def file_digest(file: CorpusFile, settings: Settings) -> str:
    """A digest of all that the file's documents depend on: its content, and whose site it is on."""
    with _causes(settings):
        check_size(file.path, settings)
        with file.path.open("rb") as content:
            digest = hashlib.file_digest(content, "sha256")
        if file.site:
            digest.update(repr(read_site(file.site, settings)).encode())
        return digest.hexdigest()


def read_entries(file: CorpusFile, settings: Settings, warn: Warn) -> Iterator[Entry]:
    """The file's documents. Both this and an entry's `parse` raise `UnreadableFile`."""
    warnings = 0

    def warn_some(message: str) -> None:
        nonlocal warnings
        warnings += 1
        if warnings <= MAX_WARNINGS:
            warn(message)

    with _causes(settings):
        check_size(file.path, settings)
        if file.path.stat().st_size == 0:
            raise UnreadableFile("it is empty")
        if file.path.suffix.lower() in DIRECTORY_SUFFIXES:
            entries = directory_entries(_rows(file, settings, warn_some), file.source, settings, warn_some)
        else:
            entries = _page_entries(file, settings, warn_some)
        for entry in entries:
            yield Entry(entry.id, entry.digest, partial(_parse, entry.parse, settings))
    if warnings > MAX_WARNINGS:
        warn(f"{warnings - MAX_WARNINGS:,} more warnings are not shown")


def _rows(file: CorpusFile, settings: Settings, warn: Warn) -> Iterator[Row]:
    suffix = file.path.suffix.lower()
    if suffix in (".jsonl", ".ndjson"):
        yield from read_json_lines(file.path, settings, warn)
    elif suffix == ".xlsx":
        yield from read_workbook(file.path, settings, warn)
    elif suffix in (".csv", ".tsv"):
        yield from read_delimited(decode(file.path.read_bytes(), warn, settings.encodings), warn)
    else:
        text = decode(file.path.read_bytes(), warn, settings.encodings)
        yield from find_records(read_json(text, settings) if suffix == ".json" else load_yaml(text, settings))


def _page_entries(file: CorpusFile, settings: Settings, warn: Warn) -> Iterator[Entry]:
    digest = file_digest(file, settings)
    draft = _draft(file, settings, warn)
    members = [] if declared_name(draft.fields, page=True) else find_members(draft)
    if members:
        yield from team_entries(members, file.source, settings)
        return
    site = read_site(file.site, settings) if file.site else None
    yield Entry(file.source, digest, partial(assemble_page, draft, file.source, site, settings))


def _draft(file: CorpusFile, settings: Settings, warn: Warn) -> Draft:
    suffix = file.path.suffix.lower()
    if suffix == ".pdf":
        from bioqa.ingest.formats.pdf import read_pdf

        return read_pdf(file.path, settings, warn)
    if suffix == ".docx":
        from bioqa.ingest.formats.word import read_docx

        return read_docx(file.path, settings)
    content, encodings = file.path.read_bytes(), settings.encodings
    if suffix in (".html", ".htm"):
        from bioqa.ingest.formats.html import declared_encoding

        encodings = f"{declared_encoding(content)},{encodings}"
    fields, body = split_front_matter(decode(content, warn, encodings), settings, warn)
    if suffix in (".html", ".htm"):
        from bioqa.ingest.formats.html import read_html, strip_template_code

        draft = read_html(strip_template_code(body), settings)
    elif suffix in (".md", ".markdown"):
        draft = read_markdown(body, settings)
    else:
        draft = Draft(read_plain(body))
    draft.fields = fields
    return draft


def _parse(parse: Callable[[], ParsedDocument], settings: Settings) -> ParsedDocument:
    with _causes(settings):
        return parse()


@contextmanager
def _causes(settings: Settings) -> Iterator[None]:
    """Turn whatever stops a reader into the cause for which this one file is skipped."""
    try:
        yield
    except UnreadableFile:
        raise
    except OSError as error:
        raise UnreadableFile(f"it cannot be read: {error.strerror or error}") from error
    except RecursionError:
        raise too_deep(settings) from None
    except MemoryError:
        raise UnreadableFile("there is not enough memory to read it") from None
    except Exception as error:  # Parsers fail on damaged files in more ways than they document.
        raise UnreadableFile(
            f"it is damaged or laid out in an unknown way ({type(error).__name__}: {error})"
        ) from error
