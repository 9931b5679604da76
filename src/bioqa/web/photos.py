"""People's pictures. They come only from the corpus folder: a web address in a bio is never fetched or shown."""

import functools
import io
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from PIL import Image, ImageOps

from bioqa.schema import Person

FOLDER = "photos"
_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".JPG")
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_PIXELS = 256  # Twice the largest that a page shows, for sharp screens.


class Photos:
    def __init__(self, corpus: Path) -> None:
        self._corpus = corpus

    def address(self, person: Person) -> str:
        """From the top of the site. Empty for someone without a usable picture."""
        return f"{FOLDER}/{quote(person.id, safe='')}" if self.portrait(person) else ""

    def portrait(self, person: Person) -> bytes | None:
        """A small square WebP, without the camera's notes of where and when it was taken."""
        for name in _places(person):
            try:
                if (path := self._corpus / name).is_file() and path.resolve().is_relative_to(self._corpus.resolve()):
                    return _portrait(path, path.stat().st_mtime_ns)
            except (OSError, ValueError):
                continue
        return None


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
