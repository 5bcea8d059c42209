"""Recolour a page's shapes for the press."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np

from mazekit.errors import MazeError
from mazekit.render.printing.settings import THINNEST_LINE
from mazekit.render.scene import palette
from mazekit.render.scene.flattening import Plain, arc_pieces, by_colour
from mazekit.render.scene.shapes import (
    Circles,
    ColourGrid,
    Lines,
    Mosaic,
    Numbers,
    Polygons,
    Rects,
    Strokes,
    Text,
)
from mazekit.support.wording import option

BLACK = "#000000"
_TINT = 200  # a fill lighter than this is left as bare paper in black ink
_WALLS_AND_SIGNS = {
    *(None, palette.PAPER, palette.INK, palette.RULE, *palette.RAISED, *palette.SLAB),
    *(palette.START, palette.GOAL, palette.UP, palette.DOWN, palette.ONE_WAY, palette.FAINT),
}


def inked(shapes: Iterable[Plain], ink: str) -> Iterator[Plain]:
    """Walls are true black in any ink, since a press blurs a thin line that it mixes from four."""
    for shape in shapes:
        for part in by_colour(shape) if isinstance(shape, Mosaic) else [shape]:
            yield _in_black(part) if ink == "black" else _with_black_walls(part)


def refuse_shading(drawing: Iterable[Plain]) -> None:
    """In black alone, a maze's shaded floor would vanish or turn into walls."""
    for shape in drawing:
        areas = by_colour(shape) if isinstance(shape, Mosaic) else [shape]
        fills = {area.fill for area in areas if isinstance(area, Rects | Polygons)}
        if isinstance(shape, ColourGrid) or fills - _WALLS_AND_SIGNS:
            raise MazeError(
                "black ink cannot show the shading of costs, distances or reach; leave out " + option("ink")
            )


def _with_black_walls(shape: Plain) -> Plain:
    walls = {name: BLACK for name in ("fill", "stroke") if getattr(shape, name, None) == palette.INK}
    return shape._replace(**walls)  # type: ignore[arg-type]


def _in_black(shape: Plain) -> Plain:
    match shape:
        case Lines(stroke=palette.ROUTE):  # dashed, or it would pass for a wall
            width = max(THINNEST_LINE, 0.7 * shape.width)
            return Lines(shape.points, BLACK, width, 2.2 * width)
        case Polygons(fill=None, stroke=palette.RULE):  # a map's faint edge, which must not shut its doors
            return _dotted(np.concatenate([shape.points, shape.points[:, :1]], axis=1))
        case Strokes(stroke=palette.RULE):  # a map's faint grid
            return _dotted(np.concatenate([shape.lines, arc_pieces(shape, 0.1)[1]]))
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


def _dotted(points: Numbers) -> Lines:
    return Lines(points, BLACK, THINNEST_LINE, 2 * THINNEST_LINE)


def _line(colour: str) -> str:
    return colour if colour == palette.PAPER else BLACK


def _area(colour: str) -> str:
    return palette.PAPER if np.mean(palette.rgb(colour)) > _TINT else BLACK
