"""Protect the local server from other web sites, and set the page's Content-Security-Policy."""

from __future__ import annotations

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # or an upgrade would meet the last release's scripts
}


def refusal(status: int, message: str) -> JSONResponse:
    return JSONResponse({"error": {"message": message, "line": None}}, status)


class Guard:
    """ASGI middleware that refuses requests from other sites, and adds security headers to every reply.

    Checking Host stops DNS rebinding, where a site points its own name at this computer. Checking Origin
    stops cross-site request forgery, where another site's page calls this server.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and not _is_own(Headers(scope=scope)):
            app = refusal(403, "mazekit answers only its own page, on this computer")
        await app(scope, receive, send_with_headers)


def _is_own(headers: Headers) -> bool:
    # The port is left free, so that a forwarded one works.
    host = headers.get("host", "").lower()
    name, colon, port = host.partition(":")
    local = name in ("127.0.0.1", "localhost") and (port.isdecimal() or not colon)
    return local and headers.get("origin") in (None, f"http://{host}")
