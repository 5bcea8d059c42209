"""The picture that a maze was read from, in the API's JSON.

It has two parts. The *layout* says where the cells lie in the picture; it is small, and goes with the maze in
every request. The *image* holds the pixels, and is sent only when a drawing needs them.
"""

from __future__ import annotations

import hashlib
import io
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import MazeError
from mazekit.gui import wire
from mazekit.gui.wire import Json, required
from mazekit.maze import Maze, Source
from mazekit.tracing import Picture, unprojected, warped

LONGEST_SIDE = 4096  # pixels; the biggest canvas that every browser can make

_MISFIT = "the picture does not fit this maze; open its file again"


def picture_out(picture: Picture) -> tuple[Json, Json]:
    """The layout and the image's file."""
    from PIL import Image

    from mazekit.render.writers import photos

    picture = _straightened(picture)
    shrink = ceil(max(picture.pixels.shape) / LONGEST_SIDE)
    image = Image.fromarray(picture.pixels).reduce(shrink)
    kind, data = photos.packed(np.asarray(image))
    layout = {
        "id": hashlib.sha256(data).hexdigest()[:16],
        "size": [image.height, image.width],
        "shrink": shrink,
        "row_edges": picture.row_edges / shrink,
        "col_edges": picture.col_edges / shrink,
        "corridor": picture.corridor / shrink,
        "lattice": picture.lattice,
        "doors": [np.r_[cell, np.floor_divide(pixel, shrink)] for cell, pixel in picture.doors.items()],
    }
    return layout, wire.file_out("picture", kind, data)


def _straightened(picture: Picture) -> Picture:
    """A photograph as seen from above, since the page edits cells on an upright grid."""
    if (homography := picture.homography) is None:
        return picture
    rows, cols = picture.row_edges, picture.col_edges
    size = [ceil(edges[-1] + 2 * picture.corridor) for edges in (rows, cols)]
    places = unprojected(homography, np.add(list(picture.doors.values()), 0.5)).astype(int).tolist()
    doors = dict(zip(picture.doors, map(tuple, places), strict=True))
    return Picture(
        warped(picture.pixels, homography, size, "white"), rows, cols, picture.corridor, doors=doors
    )


def picture_in(request: Json, maze: Maze) -> Picture | None:
    """The picture of the maze as it is now, after any edits. It is blank if the request has no ``image``."""
    if request["maze"].get("picture") is None:
        return None
    layout = required(request["maze"], "picture", dict)
    size, rows, cols, doors = (_numbers(layout, name) for name in ("size", "row_edges", "col_edges", "doors"))
    corridor = required(layout, "corridor", float)
    fits = (
        size.shape == (2,)
        and 1 <= size.min() <= size.max() <= LONGEST_SIDE
        and 0 < corridor <= 2 * LONGEST_SIDE
        and (len(rows) - 1, len(cols) - 1) == maze.shape
        and min(np.diff(rows).min(), np.diff(cols).min()) > 0.01
        and doors.size % 4 == 0
    )
    if not fits:
        raise MazeError(_MISFIT)
    return Picture(
        _pixels(request, *size.astype(int).tolist()),
        rows,
        cols,
        corridor,
        floor=None if required(layout, "lattice", bool) else ~maze.blocked,
        doors={tuple(door[:2]): tuple(door[2:]) for door in doors.astype(int).reshape(-1, 4).tolist()},
    )


def on_picture(request: Json, maze: Maze) -> Maze:
    """The maze as if it had just been read from the request's ``image``, if there is one."""
    if request.get("image") is None:
        return maze
    return maze.replace(source=Source("picture", picture=picture_in(request, maze)))


def trace_out(picture: Picture | None, path: NDArray[np.int32]) -> list[list[float]] | None:
    """A route on pixels as a line down the corridors' middle, measured in cells from the top left corner."""
    if picture is None or picture.lattice:
        return None
    places = picture.trace(path).T + 0.5
    edges = (picture.row_edges, picture.col_edges)
    axes = [np.interp(at, along, np.arange(len(along))) for at, along in zip(places, edges, strict=True)]
    points: list[list[float]] = np.column_stack(axes).round(2).tolist()
    return points


def _numbers(layout: Json, name: str) -> NDArray[np.float64]:
    try:
        numbers = np.array(required(layout, name, list), np.float64).ravel()
    except (TypeError, ValueError, OverflowError):
        raise MazeError(_MISFIT) from None
    if not (np.abs(numbers) < 1e6).all():
        raise MazeError(_MISFIT)
    return numbers


def _pixels(request: Json, height: int, width: int) -> NDArray[Any]:
    if request.get("image") is None:
        return np.broadcast_to(np.uint8(255), (height, width, 3))
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(wire.binary(request, "image")), formats=("PNG", "JPEG"))
        if image.size == (width, height):
            return np.asarray(image.convert("RGB"))
    except (OSError, SyntaxError, Image.DecompressionBombError):
        pass
    raise MazeError(_MISFIT)
