"""Hexagons with pointed tops. Odd rows are shifted half a cell to the right."""

from __future__ import annotations

from functools import cached_property
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Shape
from mazekit.tilings.base import Bits, Numbers, Points, Tiling

_REACH = 1 / sqrt(3)  # from a centre to a corner
_ROW = 1.5 * _REACH
# Each side's change of row and column from an even row. From an odd one, those that change row go 1 further.
_STEPS = np.array([(-1, -1), (1, 0), (0, -1), (0, 1), (1, -1), (-1, 0)])
# Clockwise from the top.
_CORNERS = np.array([(-2, 0), (-1, 1), (1, 1), (2, 0), (1, -1), (-1, -1)]) * (_REACH / 2, 0.5)
_LINES = _CORNERS[(np.array([5, 2, 4, 1, 3, 0])[:, None] + (0, 1)) % 6]


class Hexagons(Tiling):
    name, adjective = "hex", "hexagonal"
    side_names = ("north-west", "south-east", "west", "east", "south-west", "north-east")
    move_names = ("NW", "SE", "W", "E", "SW", "NE")

    def __init__(self, shape: Shape, exits: Bits | None = None) -> None:
        super().__init__(shape)
        self.refuse_levels()

    @cached_property
    def sides(self) -> Bits:
        return np.full(self.shape, 63, np.uint8)

    @cached_property
    def unused(self) -> NDArray[np.bool_]:
        return np.zeros(self.shape, np.bool_)  # without making `sides`, which a search of a map never needs

    @cached_property
    def ways(self) -> Bits:
        ways = self.sides.copy()
        ways[0] &= 0b011110
        ways[-1] &= 0b101101
        ways[:, 0] &= 0b111011
        ways[:, -1] &= 0b110111
        ways[::2, 0] &= 0b101110
        ways[1::2, -1] &= 0b011101
        return ways

    @cached_property
    def offsets(self) -> NDArray[np.int32]:
        rows = np.tile(self.row_offsets, self.cols)
        return rows[np.arange(self.rows) % 2].ravel()

    @property
    def row_offsets(self) -> NDArray[np.int32]:
        """``(2, SIDES)``: the `offsets` of any cell in an even row, and in an odd one."""
        return np.asarray(_STEPS @ (self.cols, 1) + np.outer((0, 1), np.abs(_STEPS[:, 0])), np.int32)

    @property
    def extent(self) -> tuple[float, float]:
        return self.rows * _ROW + _REACH / 2, self.cols + 0.5 * (self.rows > 1)

    def centres(self, cells: Numbers) -> Points:
        row, col = np.divmod(cells, self.cols)
        return np.stack([row * _ROW + _REACH, col + 0.5 + row % 2 / 2], axis=-1)

    def lines(self, cells: Numbers, sides: Numbers) -> Points:
        return np.asarray(self.centres(cells)[:, None] + _LINES[sides])
