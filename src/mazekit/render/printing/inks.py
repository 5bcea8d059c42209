"""Recolour a page's shapes for the press."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np

from mazekit.errors import MazeError
from mazekit.render.printing.settings import THINNEST_LINE
from mazekit.render.scene import palette
from mazekit.render.scene.flattening import Plain, by_colour
from mazekit.render.scene.shapes import Circles, ColourGrid, Lines, Mosaic, Polygons, Rects, Strokes, Text
from mazekit.support.wording import option

BLACK = "#000000"
_TINT = 200  # a fill lighter than this is left as bare paper in black ink


def inked(shapes: Iterable[Plain], ink: str) -> Iterator[Plain]:
    """Walls are true black in any ink, since a press blurs a thin line that it mixes from four."""
    for shape in shapes:
        if ink == "black" and _is_shading(shape):
            raise MazeError(
                "black ink cannot show the shading of costs, distances or reach; leave out " + option("ink")
            )
        for part in by_colour(shape) if isinstance(shape, Mosaic) else [shape]:
            yield _in_black(part) if ink == "black" else _with_black_walls(part)


def _is_shading(shape: Plain) -> bool:
    if isinstance(shape, Mosaic):
        return any(part.fill != palette.INK for part in by_colour(shape))
    return isinstance(shape, ColourGrid)


def _with_black_walls(shape: Plain) -> Plain:
    walls = {name: BLACK for name in ("fill", "stroke") if getattr(shape, name, None) == palette.INK}
    return shape._replace(**walls)  # type: ignore[arg-type]


def _in_black(shape: Plain) -> Plain:
    match shape:
        case Lines(stroke=palette.ROUTE):  # dashed, or it would pass for a wall
            width = max(THINNEST_LINE, 0.7 * shape.width)
            return Lines(shape.points, BLACK, width, 2.2 * width)
        case Lines() | Strokes():
            return shape._replace(stroke=_line(shape.stroke))
        case Text():
            return shape._replace(fill=_line(shape.fill))
        case Rects():
            return shape._replace(fill=_area(shape.fill))
        case Polygons() | Circles():
            return shape._replace(
                fill=shape.fill and _area(shape.fill), stroke=shape.stroke and _line(shape.stroke)
            )
    return shape


def _line(colour: str) -> str:
    return colour if colour == palette.PAPER else BLACK


def _area(colour: str) -> str:
    return palette.PAPER if np.mean(list(bytes.fromhex(colour[1:]))) > _TINT else BLACK
