"""The table of outlines: figures, and regular ones that hexagonal and triangular cells fill exactly."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from mazekit.coordinates import Shape
from mazekit.errors import MazeError
from mazekit.generators.figures import FIGURES
from mazekit.generators.ground import Flags, Ground, pieces
from mazekit.support.wording import size_text
from mazekit.tilings import TILINGS, Hexagons
from mazekit.tilings.base import Points

_LEAST_FIGURE = 5  # cells along its longer side
_SLACK = 1e-6  # the centres of the outermost hexagons lie on the outline itself


class _Regular(NamedTuple):
    """``inside(down, across, side)`` takes centres, measured from the middle of the outline's top."""

    inside: Callable[[Points, Points, float], Flags]
    span: int  # its width, in sides


def _in_hexagon(down: Points, across: Points, side: float) -> Flags:
    return np.asarray(abs(across) + abs(down / sqrt(3) - side / 2) <= side + _SLACK)


def _in_triangle(down: Points, across: Points, side: float) -> Flags:
    return np.asarray(abs(across) <= down / sqrt(3) + _SLACK)


_REGULAR = {"hexagon": _Regular(_in_hexagon, 2), "triangle": _Regular(_in_triangle, 1)}

# Each outline, and the tilings that can fill it.
OUTLINES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_REGULAR, ("hex", "triangle")),
    **dict.fromkeys(FIGURES, ("square", "hex", "triangle", "weave")),
}


def outlines_for(tiling: str) -> list[str]:
    return [name for name, tilings in OUTLINES.items() if tiling in tilings]


def box_for(outline: str, tiling: str, side: int) -> Shape:
    """The smallest box that holds an outline with so many cells along each side, or a figure's longer one."""
    if figure := FIGURES.get(outline):
        return figure.box(tiling, side, figure.size.max())
    span = _REGULAR[outline].span
    if tiling == Hexagons.name:
        return (span * (side - 1) + 1,) * 2
    return span * side, 2 * span * side - side % 2  # a spare column, if a row would begin the wrong way up


@lru_cache(maxsize=1)  # a book or a class makes many candidates on one ground
def outlined_ground(outline: str, tiling: str, shape: Shape) -> Ground:
    """The largest such outline that fits the box, in the middle of it."""
    if outline in _REGULAR:
        return Ground(TILINGS[tiling](shape), _regular_cells(outline, tiling, shape))
    least = box_for(outline, tiling, _LEAST_FIGURE)
    if shape[-2] < least[0] or shape[-1] < least[1]:
        raise MazeError(
            f"a {outline} of these cells needs at least {size_text(least)}, not {size_text(shape[-2:])}"
        )
    floor = TILINGS[tiling](shape[-2:])
    figure = FIGURES[outline].fitted(floor)
    inside = figure.covered(floor)
    numbers = pieces(~inside, floor)  # a sharp tip can come off
    return Ground(TILINGS[tiling](shape), numbers == np.bincount(numbers[inside]).argmax(), figure.ends)


def _regular_cells(outline: str, tiling: str, shape: Shape) -> Flags:
    for side in range(min(shape), 0, -1):
        rows, cols = box_for(outline, tiling, side)
        if rows <= shape[0] and cols <= shape[1]:
            break
    else:
        least = size_text(box_for(outline, tiling, 1))
        raise MazeError(f"a {outline} of these cells needs at least {least}, not {size_text(shape)}")
    cells, (inside, span) = TILINGS[tiling]((rows, cols)), _REGULAR[outline]
    down, across = cells.centres(np.arange(cells.size)).T
    if tiling == Hexagons.name:
        length, top, right = side - 1.0, down[0], across[side * cols - 1]
    else:
        length, top, right = side * sqrt(3), 0, cells.extent[1]
    # Moving by two rows or columns keeps each cell's shift, or the way that it points.
    row, col = (shape[0] - rows + 1) // 4 * 2, (shape[1] - cols + 1) // 4 * 2
    mask = np.zeros(shape, np.bool_)
    filled = inside(down - top, across - right + span * length / 2, length)
    mask[row : row + rows, col : col + cols] = filled.reshape(rows, cols)
    return mask
