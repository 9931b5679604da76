"""Mounts the Gradio page with nothing of Gradio's reachable but what the page itself uses."""

import contextlib
import json
import re
from typing import Any

import gradio as gr
from fastapi import FastAPI, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bioqa.errors import BioQAError, DatabaseUnavailableError
from bioqa.web.indexer import BackgroundIndexer
from bioqa.web.problems import refuse, unavailable
from bioqa.web.render import BUNDLES, bundle, render

# Left out on purpose: Gradio's routes that serve files, take uploads, proxy, share a session or describe its events.
# After a lost connection the page asks for `app_id` until the server is back, and then loads itself again.
GRADIO_PATHS = re.compile(r"/(|config|theme\.css|gradio_api/(run/predict|app_id)|(assets|static)/.+)")
CACHE_FOR_LONG = "private, max-age=604800"  # For scripts and styles, whose address changes with their content.
_GRADIO_BRANDING = re.compile(r'<meta\s+(?:property="og:|name="twitter:)[^>]*>|<link rel="manifest"[^>]*>')


def mount_page(app: FastAPI, page: gr.Blocks, indexer: BackgroundIndexer) -> None:
    settings = indexer.settings

    @app.get("/page/{name}", include_in_schema=False)
    async def styles_or_scripts(name: str) -> Response:
        if name not in BUNDLES:
            return refuse(404, "There is no such route.")
        kind = "text/css" if name.endswith(".css") else "text/javascript"
        return Response(bundle(name), media_type=kind, headers={"Cache-Control": CACHE_FOR_LONG})

    holder = gr.mount_gradio_app(
        FastAPI(lifespan=app.router.lifespan_context, openapi_url=None),
        page,
        path="/",
        root_path=settings.root_path or None,
        theme=_theme(),
        footer_links=[],
        run_history=False,
        show_error=False,
        enable_monitoring=False,
        ssr_mode=False,
        pwa=False,
        mcp_server=False,
    )
    app.router.lifespan_context = holder.router.lifespan_context  # The app's own, with Gradio's inside it.
    head = render("head", title=settings.title, is_public=bool(settings.public_url))
    app.router.default = _Narrowed(holder.router, head, indexer)  # A mount at "/" would take the API's 405s.


class _Narrowed:
    def __init__(self, gradio: ASGIApp, head: str, indexer: BackgroundIndexer) -> None:
        self._indexer = indexer
        self._gradio = gradio
        self._head = head
        self._document = BaseHTTPMiddleware(gradio, self._with_our_head)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not GRADIO_PATHS.fullmatch(scope["path"]):
            return await refuse(404, "There is no such route.")(scope, receive, send)
        scope["query_string"] = b""  # Gradio would act on `deep_link` and `page`; page.js reads ours in the browser.
        if scope["method"] == "POST":
            receive = _without_session(receive)
        if scope["path"] == "/":
            scope["headers"] = [(name, value) for name, value in scope["headers"] if name != b"accept-encoding"]
            return await self._document(scope, receive, send)
        is_file = scope["path"].startswith(("/assets/", "/static/"))

        async def send_cacheable(message: Message) -> None:
            if is_file and message["type"] == "http.response.start" and message["status"] in (200, 304):
                MutableHeaders(scope=message).setdefault("cache-control", CACHE_FOR_LONG)
            await send(message)

        await self._gradio(scope, receive, send_cacheable)

    async def _with_our_head(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        """Gradio adds its own `head` by script, which crawlers and link previews do not run."""
        try:
            await run_in_threadpool(lambda: self._indexer.qa.status())
        except DatabaseUnavailableError as error:
            return unavailable(request, error)
        except BioQAError:
            pass  # The page has a banner for it, and the owner may need its buttons.
        response: Any = await call_next(request)
        html = b"".join([chunk async for chunk in response.body_iterator]).decode()
        html = _GRADIO_BRANDING.sub("", html).replace("</head>", f"{self._head}</head>", 1)
        return Response(html, response.status_code, media_type=response.headers.get("content-type"))


def _without_session(receive: Receive) -> Receive:
    """For an event that names no session, Gradio keeps nothing. Otherwise it would hold every page's last contents."""

    async def anonymous() -> Message:
        message = await receive()  # `Limits` hands a body on in one piece.
        with contextlib.suppress(KeyError, TypeError, ValueError, RecursionError):
            return {**message, "body": json.dumps(json.loads(message["body"]) | {"session_hash": None}).encode()}
        return message

    return anonymous


def _theme() -> gr.themes.Base:
    """Gradio's own controls in the colours of tokens.css, with a font that Gradio serves from its package."""
    colours = {
        "body_background_fill": "var(--paper)",
        "body_text_color": "var(--ink)",
        "body_text_color_subdued": "var(--muted)",
        "background_fill_primary": "var(--card)",
        "background_fill_secondary": "var(--wash)",
        "block_background_fill": "transparent",
        "block_title_text_color": "var(--ink)",
        "border_color_primary": "var(--line)",
        "input_background_fill": "var(--card)",
        "input_border_color": "var(--edge)",
        "input_border_color_focus": "var(--accent)",
        "input_placeholder_color": "var(--muted)",
        "button_primary_background_fill": "var(--accent)",
        "button_primary_background_fill_hover": "var(--accent-strong)",
        "button_primary_text_color": "var(--on-accent)",
    }
    font = gr.themes.LocalFont("IBM Plex Sans", weights=(400, 700))  # Gradio's file for 600 lacks most letters.
    theme = gr.themes.Base(font=[font, "system-ui", "sans-serif"], font_mono=["ui-monospace", "monospace"])
    return theme.set(
        **colours,
        **{f"{name}_dark": value for name, value in colours.items()},
        color_accent="var(--accent)",
        block_border_width="0px",
        block_padding="0px",
        block_title_text_weight="600",
        input_border_width="1px",
        input_radius="10px",
        input_text_size="16px",  # Phones zoom in on anything smaller.
        input_padding="11px 14px",
    )
