"""What the workers of one server tell each other, in a private folder that lasts as long as the server."""

import json
import secrets
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar, cast

from filelock import FileLock, Timeout
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

Note = TypeVar("Note", bound=BaseModel)


class Scratch:
    """There is one note of each model, whose fields must all have defaults."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._parsed: dict[type[BaseModel], tuple[bytes, BaseModel]] = {}

    def read(self, model: type[Note]) -> Note:
        try:
            text = (self.folder / model.__name__).read_bytes()
        except FileNotFoundError:
            return model()
        known = self._parsed.get(model)
        if known is None or known[0] != text:
            known = self._parsed[model] = text, model.model_validate(json.loads(text))
        return cast(Note, known[1])

    def change(self, model: type[Note], **fields: object) -> Note:
        """Returns the note as it was before."""
        with self._alone():
            before, draft = self.read(model), self.folder / "draft"
            # Unlike pydantic's own JSON, this can hold the name of a file that is not UTF-8.
            draft.write_text(json.dumps(before.model_copy(update=fields).model_dump(), default=to_jsonable_python))
            draft.replace(self.folder / model.__name__)
        return before

    def begin(self, work: str, *, alone: bool = False) -> ExitStack | None:
        """Counts as under way until it is closed, on any thread, or its process dies. None if it cannot be `alone`."""
        with self._alone():
            if alone and self._under_way(work):
                return None
            held = ExitStack()
            held.enter_context(FileLock(self.folder / f"{work}.{secrets.token_hex(8)}", thread_local=False))
            return held

    def count(self, work: str) -> int:
        if not any(self.folder.glob(f"{work}.*")):
            return 0
        with self._alone():
            return self._under_way(work)

    def _under_way(self, work: str) -> int:
        count = 0
        for path in self.folder.glob(f"{work}.*"):
            try:
                with FileLock(path, timeout=0):
                    pass
            except Timeout:
                count += 1
            else:
                path.unlink(missing_ok=True)
        return count

    def _alone(self) -> FileLock:
        self.folder.mkdir(0o700, exist_ok=True)  # Some systems clear out temporary folders.
        return FileLock(self.folder / "lock")
