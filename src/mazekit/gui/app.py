"""The web application: the page's files, and the API's calls handed to the workers."""

from __future__ import annotations

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from mazekit.gui.guard import Guard, refusal
from mazekit.gui.workers import NoAnswerError, Workers
from mazekit.support.limits import MAX_GUI_FILE_BYTES, MAX_GUI_REQUEST_BYTES

GREETING = "mazekit"
_JSON = "application/json"


def create_app(seconds: float, on_visit: Callable[[], None]) -> ASGIApp:
    """``seconds`` limits each call. ``on_visit`` is called on each sign of an open page."""
    workers = Workers(seconds)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        workers.hire()
        try:
            yield
        finally:
            await workers.close()

    async def ping(_: Request) -> Response:
        on_visit()
        return PlainTextResponse(GREETING)

    async def call(request: Request) -> Response:
        on_visit()
        try:
            return await _answer(request, workers)
        except NoAnswerError as error:
            return refusal(error.status, str(error))
        except ClientDisconnect:
            return Response(status_code=400)

    # Windows' registry can give these another type, which browsers refuse.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    routes = [
        Route("/api/ping", ping),
        Route("/api/{name:path}", call, methods=["POST"]),
        Route("/favicon.ico", Response(status_code=204)),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
    ]
    return Guard(Starlette(routes=routes, lifespan=lifespan))


async def _answer(request: Request, workers: Workers) -> Response:
    # Another site's form cannot send this type.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != _JSON:
        raise NoAnswerError(415, f"the request's Content-Type must be {_JSON}")
    work = asyncio.create_task(workers.call(request.path_params["name"], await _body(request)))
    hang_up = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([work, hang_up], return_when=asyncio.FIRST_COMPLETED)
        if not work.done():
            raise ClientDisconnect
        status, reply = work.result()
        return Response(reply, status, media_type=_JSON)
    finally:
        work.cancel()
        hang_up.cancel()


async def _body(request: Request) -> bytes:
    too_big = NoAnswerError(
        413, f"this is too big; the page takes files of up to {MAX_GUI_FILE_BYTES:,} bytes"
    )
    if int(request.headers.get("content-length", 0)) > MAX_GUI_REQUEST_BYTES:
        raise too_big
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_GUI_REQUEST_BYTES:
            raise too_big
    return bytes(body)
