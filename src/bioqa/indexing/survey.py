"""What differs between the corpus and the index. Found by content, and only changed documents are parsed."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from bioqa.ingest import CorpusFile, Entry, Scan, UnreadableFile, file_digest, read_entries
from bioqa.schema import FileNote
from bioqa.settings import Settings
from bioqa.store import NewDocument, NewPassage, StoredFile, Writer

# Ends the digest of a file that the next sync must read, changed or not.
_READ_AGAIN = "+again"
_KEPT = "The version indexed earlier is kept; delete the file to remove it."

OnParsed = Callable[[NewDocument], None]


@dataclass
class Survey:
    before: dict[str, StoredFile]
    files: dict[str, StoredFile] = field(default_factory=dict)
    """The record that each file should have."""
    documents: list[NewDocument] = field(default_factory=list)
    """New or changed."""
    removed: list[str] = field(default_factory=list)
    """Document ids."""
    kept: set[str] = field(default_factory=set)
    """Files that cannot be read now, and stay as they were indexed."""
    skipped: list[FileNote] = field(default_factory=list)
    warnings: list[FileNote] = field(default_factory=list)

    def read_again(self, source: str) -> None:
        self.files[source] = replace(self.files[source], digest=content_digest(self.files[source]) + _READ_AGAIN)


def content_digest(file: StoredFile) -> str:
    return file.digest.removesuffix(_READ_AGAIN)


def survey(
    found: Scan, writer: Writer, settings: Settings, on_parsed: OnParsed, *, everything: bool, keep: bool
) -> Survey:
    """With `everything`, unchanged documents count as changed too. With `keep`, an unreadable file stays as indexed."""
    result = Survey(writer.files(), skipped=list(found.skipped))
    for file in found.files:
        try:
            _survey_file(file, result, writer, settings, on_parsed, everything)
        except UnreadableFile as error:
            result.skipped.append(FileNote(file=file.source, reason=str(error)))
    unreadable = {place.rstrip("/") for place in (*found.unreachable, *(note.file for note in result.skipped))}
    for source in sorted(result.before.keys() - result.files.keys()):
        parts = source.split("/")
        if not keep or unreadable.isdisjoint("/".join(parts[:count]) for count in range(1, len(parts) + 1)):
            result.removed += writer.digests(source)
            continue
        result.kept.add(source)
        result.files[source] = result.before[source]
        result.warnings.append(FileNote(file=source, reason=f"It cannot be read now. {_KEPT}"))
        if everything:  # Its stored text gets new vectors now, and is parsed again once the file can be read.
            result.documents += [replace(writer.document(id), digest="") for id in writer.digests(source)]
            result.read_again(source)
    return result


def _survey_file(
    file: CorpusFile, result: Survey, writer: Writer, settings: Settings, on_parsed: OnParsed, everything: bool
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
            on_parsed(documents[-1])
    if file_digest(file, settings) != digest:
        raise UnreadableFile("it was being written while it was read; index again once it is saved")
    result.files[file.source] = StoredFile(digest, warnings)
    result.documents += documents
    result.removed += stored


def _parse(entry: Entry) -> NewDocument:
    parsed = entry.parse()
    passages = [NewPassage(s.start, s.end, s.section, s.page, s.structured) for s in parsed.passages]
    return NewDocument(
        id=entry.id,
        source=parsed.source,
        digest=entry.digest,
        text=parsed.text,
        headline=parsed.headline,
        clues=parsed.clues.to_json(),
        warnings=list(parsed.warnings),
        passages=passages,
        photo=parsed.photo,
        links=parsed.links,
        ocr=parsed.ocr,
        categories=parsed.categories,
    )
