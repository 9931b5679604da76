"""When something last happened to a key, as every worker of a server knows it: wrong logins, and sign-outs."""

import contextlib
import hashlib
import os
import struct
import time
from pathlib import Path

_TIME = struct.Struct("d")


class Marks:
    """A file of times for each key. They are only appended, so nobody waits for a lock."""

    def __init__(self, folder: Path, seconds: float) -> None:
        self._folder = folder
        self._seconds = seconds
        self._swept = 0.0

    def add(self, key: str) -> None:
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        self._sweep()
        with self._path(key).open("ab") as file:
            file.write(_TIME.pack(time.time()))

    def has(self, key: str, count: int = 1) -> bool:
        """Whether so many were added within the last `seconds`."""
        try:
            with self._path(key).open("rb") as file:
                if (start := file.seek(0, os.SEEK_END) - count * _TIME.size) < 0:
                    return False
                file.seek(start)
                return bool(time.time() - _TIME.unpack(file.read(_TIME.size))[0] < self._seconds)
        except FileNotFoundError:
            return False

    def _path(self, key: str) -> Path:
        return self._folder / hashlib.sha256(key.encode(errors="replace")).hexdigest()

    def _sweep(self) -> None:
        if (expired := time.time() - self._seconds) < self._swept:
            return
        self._swept = time.time()
        for path in self._folder.iterdir():
            with contextlib.suppress(FileNotFoundError):  # Another worker is sweeping too.
                if path.stat().st_mtime < expired:
                    path.unlink()
