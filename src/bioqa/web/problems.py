"""Refusals over HTTP: one shape, and a status for each kind of error."""

import re
from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from bioqa.errors import BioQAError, DatabaseUnavailableError, InputError, NotFoundError, StoppedError
from bioqa.web.access import SLOWED_KEY, WRONG_LOGIN_SECONDS, NotOwnerError, ReadOnlyError, is_told_causes
from bioqa.web.indexer import NotReadyError
from bioqa.web.render import render

RETRY_SOON = {"Retry-After": "2"}
UNAVAILABLE = "The bios cannot be read just now. Try again shortly, or tell the site's owner."
DATABASE_AWAY = "The database that holds the bios cannot be reached just now. Try again shortly."
TOO_MANY_LOGINS = "There were too many wrong logins from your address. Try again in a minute."
RETRY_LOGIN = {"Retry-After": str(WRONG_LOGIN_SECONDS)}

# A setting in brackets, or a whole sentence that names a setting or a command.
_PUBLIC = (InputError, NotFoundError, NotOwnerError, NotReadyError, ReadOnlyError, StoppedError)
_OWNER_HINTS = re.compile(r" \(BIOQA_\w+\)|(?<=\.) [^.(]*(?:BIOQA_|`bioqa )[^.]*\.")


class Problem(BaseModel):
    error: str
    field: str | None = Field(None, description="The part of the request that is at fault, if one is.")


def refuse(status: int, error: str, field: str | None = None, headers: Mapping[str, str] | None = None) -> JSONResponse:
    printable = error.encode(errors="replace").decode()  # It may quote an id with half a surrogate pair.
    return JSONResponse(Problem(error=printable, field=field).model_dump(), status, headers)


def explain(error: BioQAError, *, to_owner: bool) -> str:
    """Settings, commands, and the paths that faults of the index and the models name, are for the owner alone."""
    if to_owner:
        return str(error)
    if isinstance(error, DatabaseUnavailableError):
        return DATABASE_AWAY
    return _OWNER_HINTS.sub("", str(error)) if isinstance(error, _PUBLIC) else UNAVAILABLE


def unavailable(connection: HTTPConnection, error: BioQAError) -> Response:
    """503, as a page for a browser that has opened one."""
    message = explain(error, to_owner=is_told_causes(connection))
    if connection.scope["path"].startswith("/api/") or "text/html" not in connection.headers.get("accept", ""):
        return refuse(503, message, headers=RETRY_SOON)
    return HTMLResponse(render("unavailable", message=message), 503, RETRY_SOON | {"Refresh": "5"})


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(BioQAError)
    async def ours(request: Request, error: BioQAError) -> Response:
        message = explain(error, to_owner=is_told_causes(request))
        if isinstance(error, InputError):
            return refuse(422, message, error.field)
        if isinstance(error, NotFoundError):
            return refuse(404, message)
        if isinstance(error, NotOwnerError):
            # The whole message, since the owner is the likeliest to call such a route.
            return refuse(429, TOO_MANY_LOGINS, None, RETRY_LOGIN) if request[SLOWED_KEY] else refuse(403, str(error))
        return refuse(409, message) if isinstance(error, ReadOnlyError) else unavailable(request, error)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        path = [] if first["type"] == "json_invalid" else first["loc"][1:]
        if not path:
            return refuse(422, "The body must be a JSON object, sent as application/json.", "body")
        return refuse(422, f"{'.'.join(map(str, path))}: {first['msg']}.", str(path[0]))

    @app.exception_handler(HTTPException)
    async def plain(request: Request, error: HTTPException) -> JSONResponse:
        field = "body" if error.status_code == 400 else None  # FastAPI's word for a body that is not text.
        return refuse(error.status_code, error.detail, field, error.headers)
