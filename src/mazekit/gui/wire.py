"""How mazes, options, cells and files look in the API's JSON. docs/gui-api.md describes the forms."""

from __future__ import annotations

import base64
from collections.abc import Sequence
from contextlib import suppress
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.search.options import SearchOptions
from mazekit.support.limits import MAX_GUI_CELLS, MAX_GUI_PICTURE_CELLS, check_shape
from mazekit.support.wording import size_text, worded

Json = dict[str, Any]

VERSION, TILED_VERSION = 1, 2  # a release without tilings must not take a kept one for squares
PICTURES = ("png", "svg", "pdf")
_ARRAYS = {"blocked": "u1", "exits": "u1", "costs": "<f8", "move_costs": "<f8"}
_OPTIONS = {
    "algorithm": str,
    "radius": float,
    "max_cost": float,
    "nearest": bool,
    "turn_cost": float,
    "any_angle": bool,
}
_WALK_OPTIONS = {"trials": int, "seed": int}
_KINDS = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
_MEDIA_TYPES = {
    "png": "image/png",
    "gif": "image/gif",
    "jpeg": "image/jpeg",
    "svg": "image/svg+xml",
    "pdf": "application/pdf",
    "json": "application/json",
    "txt": "text/plain",
}
# How the page words each kind of advice. static/shell/paste.js turns "the wall option" into a field's name.
PAGE_WORDS = {
    "name": "the {0} option",
    "switch": "the {0} option",
    "place": "place one",
    "both ends": "move them",
    "digit": "set the {0} option to 1 or 0",
    "cube": "choose the {0} cube",
    "costs": "choose the {0} costs",
}


def without_flags(message: str) -> str:
    """A message with its advice in the page's words, since flags and keywords mean nothing there."""
    return worded(message, PAGE_WORDS)


def without_cure(message: str) -> str:
    """Why the ends are unclear, without the closing advice: the page asks for a click instead."""
    return message.rpartition("; ")[0]


def required(fields: Any, name: str, kind: type) -> Any:
    value = fields.get(name) if isinstance(fields, dict) else None
    if type(value) is not kind and (kind, type(value)) != (float, int):
        raise MazeError(f"{name} must be {_KINDS[kind]}")
    return value


def optional(fields: Json, name: str, kind: type, default: Any = None) -> Any:
    return default if fields.get(name) is None else required(fields, name, kind)


def choice(fields: Json, name: str, choices: Sequence[str]) -> str:
    value: str = required(fields, name, str)
    if value not in choices:
        raise MazeError(f"{name} must be one of {', '.join(choices)}")
    return value


def binary(fields: Json, name: str) -> bytes:
    text = required(fields, name, str)
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        raise MazeError(f"{name} must be base64") from None


def shape_in(fields: Json) -> tuple[int, ...]:
    shape = tuple(required(fields, "shape", list))
    if any(type(side) is not int for side in shape):
        raise MazeError("shape must be two or three whole numbers")
    check_fits(shape, pictured=fields.get("picture") is not None and len(shape) == 2)
    return shape


def check_fits(shape: Sequence[int], *, pictured: bool) -> None:
    most = MAX_GUI_PICTURE_CELLS if pictured else MAX_GUI_CELLS
    if min(shape, default=0) > 0 and prod(shape) > most:
        raise MazeError(
            f"a {size_text(shape)} maze is too big for this page, which takes up to {most:,} cells; "
            "the mazekit command takes bigger ones"
        )
    check_shape(shape)


def maze_in(request: Json) -> Maze:
    fields = required(request, "maze", dict)
    if fields.get("version") not in (VERSION, TILED_VERSION):
        raise MazeError(f"this mazekit reads the page's mazes up to version {TILED_VERSION}; reload the page")
    shape = shape_in(fields)
    arrays: Json = {}
    for name, dtype in _ARRAYS.items():
        if fields.get(name) is not None:
            data, sides = binary(fields, name), (*shape, 2 * len(shape)) if name == "move_costs" else shape
            if len(data) != prod(sides) * np.dtype(dtype).itemsize:
                raise MazeError(f"{name} has the wrong length for a {size_text(shape)} maze")
            arrays[name] = np.frombuffer(data, dtype).reshape(sides)
    paths = optional(fields, "paths", list, ())
    return Maze(
        shape=shape,
        start=optional(fields, "start", list),
        goals=optional(fields, "goals", list),
        diagonal=optional(fields, "diagonal", bool, False),
        mean_costs=optional(fields, "mean_costs", bool, False),
        spacing=optional(fields, "spacing", list),
        tiling=optional(fields, "tiling", str),
        paths=[(required(path, "name", str), required(path, "cells", list)) for path in paths],
        **arrays,
    )


def maze_out(maze: Maze, picture: Json | None = None) -> Json:
    check_fits(maze.shape, pictured=picture is not None)
    return {
        "version": VERSION,
        "shape": maze.shape,
        **{name: packed(getattr(maze, name), dtype) for name, dtype in _ARRAYS.items()},
        "start": maze.start,
        "goals": maze.goals,
        "diagonal": maze.diagonal,
        "mean_costs": maze.mean_costs,
        "spacing": maze.spacing,
        "paths": [path._asdict() for path in maze.paths],
        "picture": picture,
    } | ({} if maze.tiling == "square" else {"version": TILED_VERSION, "tiling": maze.tiling})


def options_in(request: Json) -> SearchOptions:
    # Two algorithms side by side share their settings, so those of `random` are no error for another.
    kinds = _OPTIONS | (_WALK_OPTIONS if request.get("algorithm") == "random" else {})
    given = {name: optional(request, name, kind) for name, kind in kinds.items()}
    return SearchOptions(**{name: value for name, value in given.items() if value is not None})


def packed(array: NDArray[Any] | None, dtype: str = "<i4") -> str | None:
    return None if array is None else base64.b64encode(array.astype(dtype).tobytes()).decode()


def cells_out(cells: NDArray[np.int32] | None, maze: Maze) -> str | None:
    return None if cells is None else packed(np.asarray(np.ravel_multi_index(tuple(cells.T), maze.shape)))


def cells_in(fields: Json, name: str, maze: Maze) -> NDArray[np.intp] | None:
    if not fields.get(name):
        return None
    data = binary(fields, name)
    try:
        return np.stack(np.unravel_index(np.frombuffer(data, "<i4"), maze.shape), axis=1)
    except ValueError:
        raise MazeError(f"{name} must hold the numbers of this maze's cells") from None


def points_in(fields: Json, name: str, maze: Maze) -> NDArray[np.float64] | None:
    """Places on the maze, with its cells' centres at whole numbers."""
    if not (given := optional(fields, name, list)):
        return None
    with suppress(TypeError, ValueError, OverflowError):
        points = np.array(given, np.float64)
        if points.shape[1:] == (maze.ndim,) and ((points >= -0.5) & (points + 0.5 <= maze.shape)).all():
            return points
    raise MazeError(f"{name} must be a list of points on this maze, each {maze.ndim} numbers")


def file_out(stem: str, suffix: str, data: bytes) -> Json:
    return {
        "name": f"{stem}.{suffix}",
        "media_type": _MEDIA_TYPES.get(suffix, "application/octet-stream"),
        "data": base64.b64encode(data).decode(),
    }
