"""Holds the owner's uploads outside the corpus until they are confirmed."""

import re
import secrets
from pathlib import Path

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool

from bioqa.errors import InputError
from bioqa.settings import Settings
from bioqa.web.access import require_owner

UPLOAD_PATH = "/page/upload"


class Uploads:
    """A client knows an upload only by a token, and never names a path on the server."""

    def __init__(self, settings: Settings, folder: Path) -> None:
        """Every process of the server sees `folder`, and any of them may take the confirmation."""
        self._max_mb = settings.max_file_mb
        self._folder = folder

    def path(self, token: str) -> Path:
        if (path := self._held(token)) is None:
            raise InputError("file", "That upload is no longer held. Choose the file again.")
        return path

    def discard(self, token: str) -> None:
        if path := self._held(token):
            path.unlink(missing_ok=True)

    def route(self) -> APIRouter:
        router = APIRouter(include_in_schema=False)

        @router.post(UPLOAD_PATH)
        async def upload(request: Request) -> dict[str, str]:
            require_owner(request)
            token = secrets.token_hex(16)
            try:
                await self._receive(request, self._folder / f"{token}.upload")
            except BaseException:
                self.discard(token)
                raise
            return {"token": token}

        return router

    def _held(self, token: str) -> Path | None:
        path = self._folder / f"{token}.upload"
        return path if re.fullmatch("[0-9a-f]{32}", token) and path.is_file() else None

    async def _receive(self, request: Request, path: Path) -> None:
        with path.open("wb") as file:
            async for chunk in request.stream():
                if file.tell() + len(chunk) > self._max_mb * 2**20:
                    raise InputError("file", f"It is over {self._max_mb:g} MB (BIOQA_MAX_FILE_MB).")
                await run_in_threadpool(file.write, chunk)
