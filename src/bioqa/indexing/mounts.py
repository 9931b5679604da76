"""Telling a corpus that has gone missing from one that was emptied.

An unmounted share leaves an empty folder behind, but that folder lies on another device than the bios did.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path

from bioqa.errors import BioQAError
from bioqa.ingest import Scan
from bioqa.schema import FileNote

Devices = Mapping[str, int]
"""By a folder's path inside the corpus, which ends in "/". The corpus itself is the empty string."""

_CAUSE = "it holds none of its bios, and is on another device than they were, as when a share is not mounted"


def devices_of(corpus: Path, sources: Iterable[str]) -> Devices:
    """The device of the corpus, and of each folder of bios that is mounted inside it."""
    folders = {source[: end + 1] for source in sources for end, letter in enumerate(source) if letter == "/"}
    found = {folder: device for folder in ("", *folders) if (device := _device(corpus / folder)) is not None}
    return {
        folder: device
        for folder, device in found.items()
        if not folder or device != found.get(folder[: folder.rfind("/", 0, -1) + 1])
    }


def keep_missing(corpus: Path, recorded: Devices, indexed: Iterable[str], found: Scan) -> Devices:
    """Mark the folders that have gone missing as unreachable, and return them. Raises if it is the whole corpus.

    A device's number alone proves nothing, since it may change whenever the device is mounted.
    """
    moved = {folder: device for folder, device in recorded.items() if _device(corpus / folder) not in (device, None)}
    before = set(indexed) if moved else set()
    present = before.intersection(file.source for file in found.files)
    missing = {
        folder: device
        for folder, device in moved.items()
        if any(source.startswith(folder) for source in before)
        and not any(source.startswith(folder) for source in present)
    }
    if "" in missing:
        raise BioQAError(
            f"The corpus is missing from {corpus}: {_CAUSE}. The index is unchanged. "
            "If the folder is as it should be, run `bioqa index --rebuild`."
        )
    for folder in missing:
        found.unreachable.append(folder)
        found.skipped.append(FileNote(file=folder, reason=f"the folder is missing: {_CAUSE}; a full rebuild drops it"))
    return missing


def require_unmoved(corpus: Path, devices: Devices) -> None:
    if any(_device(corpus / folder) != device for folder, device in devices.items()):
        raise BioQAError(f"Part of the corpus went missing from {corpus} while it was read. The index is unchanged.")


def _device(path: Path) -> int | None:
    try:
        return path.stat().st_dev
    except OSError:
        return None
