"""Holds the owner's uploads outside the corpus until they are confirmed."""

import secrets
import tempfile
from pathlib import Path

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool

from bioqa.errors import InputError
from bioqa.settings import Settings
from bioqa.web.access import require_owner

UPLOAD_PATH = "/page/upload"


class Uploads:
    """A client knows an upload only by a token, and never names a path on the server."""

    def __init__(self, settings: Settings) -> None:
        self._max_mb = settings.max_file_mb
        self._folder = tempfile.TemporaryDirectory(prefix="bioqa-uploads-")
        self._held: dict[str, Path] = {}

    def path(self, token: str) -> Path:
        if token not in self._held:
            raise InputError("file", "That upload is no longer held. Choose the file again.")
        return self._held[token]

    def discard(self, token: str) -> None:
        if path := self._held.pop(token, None):
            path.unlink(missing_ok=True)

    def close(self) -> None:
        self._folder.cleanup()

    def route(self) -> APIRouter:
        router = APIRouter(include_in_schema=False)

        @router.post(UPLOAD_PATH)
        async def upload(request: Request) -> dict[str, str]:
            require_owner(request)
            token = secrets.token_hex(16)
            path = self._held[token] = Path(self._folder.name, token)
            try:
                await self._receive(request, path)
            except BaseException:
                self.discard(token)
                raise
            return {"token": token}

        return router

    async def _receive(self, request: Request, path: Path) -> None:
        with path.open("wb") as file:
            async for chunk in request.stream():
                if file.tell() + len(chunk) > self._max_mb * 2**20:
                    raise InputError("file", f"It is over {self._max_mb:g} MB (BIOQA_MAX_FILE_MB).")
                await run_in_threadpool(file.write, chunk)
