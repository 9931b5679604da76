"""From a folder of files to documents, passages and people. It loads no model, and a parser only when needed."""

from bioqa.ingest.documents import PIPELINE_VERSION, Entry, ParsedDocument, Span, UnreadableFile
from bioqa.ingest.entries import file_digest, read_entries
from bioqa.ingest.media import photo_among
from bioqa.ingest.owners.clues import Clues
from bioqa.ingest.owners.corrections import FactCorrection
from bioqa.ingest.owners.editing import set_name
from bioqa.ingest.owners.overrides import OVERRIDES_FILE, Overrides, load_overrides
from bioqa.ingest.owners.resolve import Identity, Resolution, resolve_people
from bioqa.ingest.scanning import CorpusFile, Scan, scan
from bioqa.ingest.suffixes import SUPPORTED_SUFFIXES

__all__ = [
    "OVERRIDES_FILE",
    "PIPELINE_VERSION",
    "SUPPORTED_SUFFIXES",
    "Clues",
    "CorpusFile",
    "Entry",
    "FactCorrection",
    "Identity",
    "Overrides",
    "ParsedDocument",
    "Resolution",
    "Scan",
    "Span",
    "UnreadableFile",
    "file_digest",
    "load_overrides",
    "photo_among",
    "read_entries",
    "resolve_people",
    "scan",
    "set_name",
]
