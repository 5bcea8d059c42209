"""Equilateral triangles in rows. A cell points up if its row and column add up to an even number."""

from __future__ import annotations

from functools import cached_property
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Shape
from mazekit.tilings.base import Bits, Numbers, Points, Tiling
from mazekit.tilings.squares import Squares

_HEIGHT, _HALF_BASE = 1.5, sqrt(3) / 2
# By whether the cell points down, and by side: from the middle of the top of its row.
_LINES = np.array(
    [
        [[(0, 0), (0, 0)], [(1, 1), (1, -1)], [(1, -1), (0, 0)], [(0, 0), (1, 1)]],
        [[(0, -1), (0, 1)], [(1, 0), (1, 0)], [(1, 0), (0, -1)], [(0, 1), (1, 0)]],
    ]
) * (_HEIGHT, _HALF_BASE)


class Triangles(Tiling):
    """The neighbours are those of squares, but a cell has a south side or a north one, never both."""

    name, adjective = "triangle", "triangular"
    side_names = ("north", "south", "west", "east")

    def __init__(self, shape: Shape, exits: Bits | None = None) -> None:
        super().__init__(shape)
        self.refuse_levels()

    @cached_property
    def sides(self) -> Bits:
        sides = np.full(self.shape, 0b1101, np.uint8)
        sides[::2, ::2] = sides[1::2, 1::2] = 0b1110
        return sides

    @cached_property
    def ways(self) -> Bits:
        return self.sides & Squares(self.shape).ways

    @cached_property
    def offsets(self) -> NDArray[np.int32]:
        return Squares(self.shape).offsets

    @property
    def extent(self) -> tuple[float, float]:
        return self.rows * _HEIGHT, (self.cols + 1) * _HALF_BASE

    def centres(self, cells: Numbers) -> Points:
        row, col = np.divmod(cells, self.cols)
        return np.stack([row * _HEIGHT + 1 - (row + col) % 2 / 2, (col + 1) * _HALF_BASE], axis=-1)

    def lines(self, cells: Numbers, sides: Numbers) -> Points:
        row, col = np.divmod(cells, self.cols)
        tops = np.stack([row * _HEIGHT, (col + 1) * _HALF_BASE], axis=-1)
        return np.asarray(tops[:, None] + _LINES[(row + col) % 2, sides])
