"""Refusals over HTTP: one shape, and a status for each kind of error."""

import re
from collections.abc import Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from bioqa.errors import BioQAError, InputError, NotFoundError, StoppedError
from bioqa.web.access import SLOWED_KEY, WRONG_LOGINS, NotOwnerError, role_of
from bioqa.web.indexer import NotReadyError

RETRY_SOON = {"Retry-After": "2"}
UNAVAILABLE = "The bios cannot be read just now. Try again shortly, or tell the site's owner."
TOO_MANY_LOGINS = "There were too many wrong logins from your address. Try again in a minute."
RETRY_LOGIN = {"Retry-After": str(WRONG_LOGINS.get_expiry())}

# A setting in brackets, or a whole sentence that names a setting or a command.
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
    is_public = isinstance(error, InputError | NotFoundError | NotOwnerError | NotReadyError | StoppedError)
    return _OWNER_HINTS.sub("", str(error)) if is_public else UNAVAILABLE


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(BioQAError)
    async def ours(request: Request, error: BioQAError) -> JSONResponse:
        message = explain(error, to_owner=role_of(request) == "owner")
        if isinstance(error, InputError):
            return refuse(422, message, error.field)
        if isinstance(error, NotFoundError):
            return refuse(404, message)
        if isinstance(error, NotOwnerError):
            # The whole message, since the owner is the likeliest to call such a route.
            return refuse(429, TOO_MANY_LOGINS, None, RETRY_LOGIN) if request[SLOWED_KEY] else refuse(403, str(error))
        return refuse(503, message, headers=RETRY_SOON)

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
