"""What differs between the corpus and the index. Found by content, and only changed documents are parsed."""

from dataclasses import dataclass, field

from bioqa.ingest import CorpusFile, Entry, Scan, UnreadableFile, file_digest, read_entries
from bioqa.schema import FileNote, Progress
from bioqa.settings import Settings
from bioqa.store import NewDocument, NewPassage, StoredFile, Writer

# Ends the digest of a file that holds a hidden person. Their clues are not stored, so it is read at every sync.
HOLDS_HIDDEN = "+hidden"
_KEPT = "The version indexed earlier is kept; delete the file to remove it."
_DOCUMENTS_A_REPORT = 5000


@dataclass
class Survey:
    before: dict[str, StoredFile]
    files: dict[str, StoredFile] = field(default_factory=dict)
    """The record that each file should have."""
    documents: list[NewDocument] = field(default_factory=list)
    """New or changed."""
    removed: list[str] = field(default_factory=list)
    """Document ids."""
    skipped: list[FileNote] = field(default_factory=list)
    warnings: list[FileNote] = field(default_factory=list)


def survey(found: Scan, writer: Writer, settings: Settings, progress: Progress, *, everything: bool) -> Survey:
    """With `everything`, unchanged documents count as changed too."""
    result = Survey(writer.files(), skipped=list(found.skipped))
    unreadable: set[str] = set()
    for file in found.files:
        try:
            _survey_file(file, result, writer, settings, progress, everything)
        except UnreadableFile as error:
            result.skipped.append(FileNote(file=file.source, reason=str(error)))
            unreadable.add(file.source)
    folders = tuple(place for place in found.unreachable if place.endswith("/"))
    unreadable.update(found.unreachable)
    for source in sorted(result.before.keys() - result.files.keys()):
        if source in unreadable or source.startswith(folders):
            result.files[source] = result.before[source]
            result.warnings.append(FileNote(file=source, reason=f"It cannot be read now. {_KEPT}"))
            result.documents += [writer.document(id) for id in writer.digests(source)] if everything else []
        else:
            result.removed += writer.digests(source)
    return result


def _survey_file(
    file: CorpusFile, result: Survey, writer: Writer, settings: Settings, progress: Progress, everything: bool
) -> None:
    """Adds to `result` only once the whole file has been read."""
    digest, before = file_digest(file, settings), result.before.get(file.source)
    if before and before.digest == digest and not everything:
        result.files[file.source] = before
        return
    stored = writer.digests(file.source) if before else {}
    warnings: list[str] = []
    documents: list[NewDocument] = []
    for entry in read_entries(file, settings, warnings.append):
        if stored.pop(entry.id, None) != entry.digest or everything:
            documents.append(_parse(entry))
            if (count := len(result.documents) + len(documents)) % _DOCUMENTS_A_REPORT == 0:
                progress(f"Reading bios: {count:,} so far")
    result.files[file.source] = StoredFile(digest, warnings)
    result.documents += documents
    result.removed += stored


def _parse(entry: Entry) -> NewDocument:
    parsed = entry.parse()
    passages = [NewPassage(s.start, s.end, s.section, s.page, s.structured) for s in parsed.passages]
    clues = parsed.clues.to_json()
    return NewDocument(
        entry.id, parsed.source, entry.digest, parsed.text, parsed.headline, clues, list(parsed.warnings), passages
    )
