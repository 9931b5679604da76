"""The sign-in form. Programs use HTTP Basic instead."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from bioqa.web.access import Access
from bioqa.web.problems import RETRY_LOGIN, TOO_MANY_LOGINS
from bioqa.web.render import render
from bioqa.web.sessions import SESSION_SECONDS

WRONG = "That user name and password do not match."


def login_page(title: str, root_path: str, query: str, *, status: int = 200, problem: str = "") -> HTMLResponse:
    """`query` is carried through the form, so that a link to a profile still leads there."""
    html = render("login", title=title, root_path=root_path, query=query, problem=problem)
    return HTMLResponse(html, status, RETRY_LOGIN if status == 429 else None)


def login_routes(access: Access, root_path: str, title: str) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    cookie_path = root_path or "/"

    @router.get("/login")
    async def form(request: Request) -> Response:
        return login_page(title, root_path, request.url.query)

    @router.post("/login")
    async def sign_in(
        request: Request, username: Annotated[str, Form()] = "", password: Annotated[str, Form()] = ""
    ) -> Response:
        if access.is_slowed(request):
            return login_page(title, root_path, request.url.query, status=429, problem=TOO_MANY_LOGINS)
        token = access.sign_in(request, username, password)
        if token is None:
            return login_page(title, root_path, request.url.query, status=401, problem=WRONG)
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
