"""People's pictures. They come only from the corpus folder: a web address in a bio is never fetched or shown."""

import functools
import io
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from PIL import Image, ImageOps

from bioqa.errors import InputError, NotFoundError
from bioqa.schema import Person
from bioqa.service import BioQA
from bioqa.web import corpus_files

FOLDER = "photos"
UPLOADED = f"{FOLDER}/uploaded"  # Apart from the owner's own pictures, so that the page overwrites none of those.
_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".JPG")
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_PIXELS = 256  # Twice the largest that a page shows, for sharp screens.


@dataclass(frozen=True)
class Photos:
    corpus: Path
    uploaded: Mapping[str, list[Path]] = field(default_factory=dict)
    """By the id that each person has now. A merge can leave someone with several."""

    def address(self, person: Person) -> str:
        """From the top of the site; it changes with the picture. Empty for someone without a usable one."""
        portrait = self.portrait(person)
        return f"{FOLDER}/{quote(person.id, safe='')}?{zlib.crc32(portrait)}" if portrait else ""

    def portrait(self, person: Person) -> bytes | None:
        """A small square WebP, without the camera's notes of where and when it was taken."""
        for path in (*self.uploaded.get(person.id, ()), *(self.corpus / name for name in _places(person))):
            with suppress(OSError, ValueError):
                if path.is_file() and path.resolve().is_relative_to(self.corpus.resolve()):
                    return _portrait(path, path.stat().st_mtime_ns)
        return None

    def keep(self, person_id: str, upload: Path) -> None:
        """Only the portrait is kept. `upload` is overwritten with it."""
        if not self.corpus.is_dir():
            raise InputError("file", "Photos are kept in the corpus folder, and this corpus is a single file.")
        if (portrait := _portrait(upload, upload.stat().st_mtime_ns)) is None:
            raise InputError("file", "That is not a JPEG, PNG, WebP or GIF picture that can be read.")
        path = self.corpus / UPLOADED / f"{quote(person_id, safe='')}.webp"
        if not path.parent.resolve().is_relative_to(self.corpus.resolve()):
            raise InputError("file", f"{UPLOADED} leads outside the corpus.")
        path.parent.mkdir(parents=True, exist_ok=True)
        upload.write_bytes(portrait)
        corpus_files.put(upload, path)
        for older in set(self.uploaded.get(person_id, ())) - {path}:
            older.unlink(missing_ok=True)

    def discard(self, person_id: str) -> None:
        for path in self.uploaded.get(person_id, ()):
            path.unlink(missing_ok=True)


def photos_of(qa: BioQA) -> Photos:
    folder = qa.settings.corpus / UPLOADED
    files = tuple(sorted(folder.glob("*.webp")))
    return Photos(qa.settings.corpus, _by_person(qa, qa.status().version, files) if files else {})


@functools.lru_cache(maxsize=1)
def _by_person(qa: BioQA, version: object, files: tuple[Path, ...]) -> dict[str, list[Path]]:
    """A file has the id that its person had, which leads to them as an old link does."""
    found: dict[str, list[Path]] = {}
    for path in files:
        with suppress(NotFoundError):
            person_id = qa.person(stated := unquote(path.stem)).id
            own = found.setdefault(person_id, [])
            own.insert(0 if stated == person_id else len(own), path)
    return found


def _places(person: Person) -> Iterator[str]:
    """The owner's choice first, then the picture that the bio names."""
    yield from (f"{FOLDER}/{stem}{suffix}" for stem in (person.id, person.name) for suffix in _SUFFIXES)
    if person.photo and "://" not in person.photo:
        yield person.photo


@functools.lru_cache(maxsize=1024)
def _portrait(path: Path, modified: int) -> bytes | None:
    out = io.BytesIO()
    try:
        with Image.open(path, formats=_FORMATS) as picture:
            picture.draft(None, (_PIXELS, _PIXELS))
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
            ImageOps.fit(upright, (_PIXELS, _PIXELS), centering=(0.5, 0.3)).save(out, "WEBP")
    except (OSError, SyntaxError, Image.DecompressionBombError):
        return None
    return out.getvalue()
