"""Bounds on what a client can make the server hold: the size of a body, and the number of requests in hand."""

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bioqa.settings import Settings
from bioqa.web.problems import RETRY_SOON, refuse
from bioqa.web.uploads import UPLOAD_PATH

WORK_PREFIXES = ("/api/", "/gradio_api/run/")  # The rest is static files and /healthz, which must always reply.


class Limits:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings
        self._pending = 0  # Touched only on the event loop.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] == UPLOAD_PATH:  # An upload is streamed, under its own limit.
            return await self._app(scope, receive, send)
        try:
            body = await self._read(Request(scope, receive))  # First, so that a slow sender holds no place.
        except ClientDisconnect:
            return None
        if body is None:
            message = f"The body is over {self._settings.max_body_kb:,} kB (BIOQA_MAX_BODY_KB)."
            return await refuse(413, message, "body")(scope, receive, send)
        is_work = scope["path"].startswith(WORK_PREFIXES)
        if is_work and self._pending >= self._settings.max_pending:
            return await refuse(503, "The server is busy. Try again in a moment.", None, RETRY_SOON)(
                scope, receive, send
            )
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        self._pending += is_work
        try:
            await self._app(scope, replay, send)
        finally:
            self._pending -= is_work

    async def _read(self, request: Request) -> bytes | None:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > self._settings.max_body_kb * 1024:
                return None
        return bytes(body)
