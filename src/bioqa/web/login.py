"""The sign-in form. Programs use HTTP Basic instead."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from bioqa.web.access import SESSION_SECONDS, Access
from bioqa.web.render import render


def login_page(title: str, query: str, *, status: int = 200, wrong: bool = False) -> HTMLResponse:
    """`query` is carried through the form, so that a link to a profile still leads there."""
    return HTMLResponse(render("login", title=title, query=query, wrong=wrong), status)


def login_routes(access: Access, root_path: str, title: str) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    cookie_path = root_path or "/"

    @router.get("/login")
    async def form(request: Request) -> Response:
        return login_page(title, request.url.query)

    @router.post("/login")
    async def sign_in(
        request: Request, username: Annotated[str, Form()] = "", password: Annotated[str, Form()] = ""
    ) -> Response:
        token = access.sign_in(username, password)
        if token is None:
            return login_page(title, request.url.query, status=401, wrong=True)
        response = RedirectResponse(f"{root_path}/?{request.url.query}".removesuffix("?"), 303)
        secure = "https" in (request.url.scheme, request.headers.get("x-forwarded-proto"))
        response.set_cookie(access.cookie, token, SESSION_SECONDS, path=cookie_path, secure=secure, httponly=True)
        return response

    @router.post("/logout")
    async def sign_out(request: Request) -> Response:
        access.sign_out(request)
        response = RedirectResponse(f"{root_path}/", 303)
        response.delete_cookie(access.cookie, path=cookie_path)
        return response

    return router
