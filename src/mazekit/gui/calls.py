"""Dispatch the API's calls: decode a request, run the function of that name, and encode its reply."""

from __future__ import annotations

import json
import traceback
from collections.abc import Callable
from functools import partial

from mazekit.errors import MazeError
from mazekit.formats.base import PictureNeededError
from mazekit.gui import (
    board_calls,
    generating,
    geometry,
    maze_calls,
    mouse_calls,
    play_calls,
    routing_calls,
    saving,
    search_calls,
)
from mazekit.gui.wire import Json, without_flags
from mazekit.jobs.report import describe_error


def _calls(seconds: float) -> dict[str, Callable[[Json], Json]]:
    patience = 0.9 * seconds  # so that a search says "unknown" before its process is ended
    return {
        "about": maze_calls.about,
        "read": maze_calls.read,
        "generate": generating.generate,
        "geometry": geometry.geometry,
        "solve": search_calls.solve,
        "margin": search_calls.margin,
        "flow": search_calls.flow,
        "play": play_calls.play,
        "walk": play_calls.walk,
        "analyze": maze_calls.analyze,
        "formats": saving.fitting_formats,
        "save": saving.save,
        "export": search_calls.export,
        "mouse/run": mouse_calls.run,
        "mouse/play": mouse_calls.play,
        "mouse/check": mouse_calls.check,
        "mouse/explore": mouse_calls.explore,
        "mouse/generate": mouse_calls.generate,
        "mouse/export": mouse_calls.export,
        "lazors/trace": board_calls.trace,
        "lazors/solve": partial(board_calls.solve, time_limit=patience),
        "lazors/hint": partial(board_calls.hint, time_limit=patience),
        "lazors/generate": partial(board_calls.generate, time_limit=patience),
        "lazors/save": board_calls.save,
        # A large routing takes seconds to check and to send.
        "routing/route": partial(routing_calls.route, most_seconds=0.75 * seconds),
        "routing/check": routing_calls.check,
        "routing/save": routing_calls.save,
    }


def answer(name: str, body: bytes, seconds: float) -> tuple[int, bytes]:
    """The HTTP status and the JSON that answer a call."""
    call = _calls(seconds).get(name)
    try:
        if call is None:
            return 404, _failure(MazeError(f"there is no call named {name!r:.40}"))
        return 200, _encoded(call(_decoded(body)))
    except (MazeError, MemoryError, OSError) as error:
        return 400, _failure(error)
    except Exception as error:
        traceback.print_exc()
        return 500, _failure(MazeError(f"a fault in mazekit ({type(error).__name__}: {error})"))


def _decoded(body: bytes) -> Json:
    try:
        request = json.loads(body)
    except (ValueError, RecursionError):
        request = None
    if not isinstance(request, dict):
        raise MazeError("the request must be a JSON object")
    return request


def _encoded(reply: Json) -> bytes:
    return json.dumps(reply, allow_nan=False, default=lambda array: array.tolist()).encode()


def _failure(error: BaseException) -> bytes:
    fields = describe_error(error)
    message = without_flags(error.args[0]) if isinstance(error, MazeError) else fields["message"]
    if isinstance(error, PictureNeededError):
        fields["picture"] = error.name
    elif isinstance(error, routing_calls.PartnerNeededError):
        fields["partner"] = True
    elif isinstance(error, routing_calls.PairError):
        fields["field"] = error.file
    return _encoded({"error": fields | {"message": message}})
