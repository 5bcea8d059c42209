"""Square cells, and the weave, in which a passage may go under another."""

from __future__ import annotations

from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Shape, first_cell, sides, steps
from mazekit.errors import MazeError
from mazekit.support.wording import size_text
from mazekit.tilings.base import SIDES, Bits, Numbers, Points, Tiling

NORTH_SOUTH, WEST_EAST = 0b0011, 0b1100
_LINES = np.array([[(0, 0), (0, 1)], [(1, 1), (1, 0)], [(1, 0), (0, 0)], [(0, 1), (1, 1)]], np.float64)


class Squares(Tiling):
    """The sides are the `Direction` bits. Up and down have no line, and all levels are drawn in one place."""

    name = adjective = "square"
    side_names: ClassVar[tuple[str, ...]] = ("north", "south", "west", "east", "up", "down")

    @cached_property
    def sides(self) -> Bits:
        return np.full(self.shape, 15, np.uint8)

    @cached_property
    def ways(self) -> Bits:
        ways = np.zeros(self.shape, np.uint8)
        for direction, step in steps(len(self.shape)).items():
            ways[sides(step)[0]] |= int(direction)
        return ways

    @cached_property
    def offsets(self) -> NDArray[np.int32]:
        floor = self.rows * self.cols
        return np.array([-self.cols, self.cols, -1, 1, floor, -floor], np.int32)

    @property
    def extent(self) -> tuple[float, float]:
        return self.rows, self.cols

    def centres(self, cells: Numbers) -> Points:
        return np.stack([cells // self.cols % self.rows, cells % self.cols], axis=-1) + 0.5

    def lines(self, cells: Numbers, sides: Numbers) -> Points:
        return self.centres(cells)[:, None] - 0.5 + _LINES[sides]


class Weave(Squares):
    """Level 0 is the maze as it is drawn, and level 1 holds the cell under each crossing.

    The exits of that cell say which way the tunnel runs. The bridge above it runs the other way.
    """

    name, adjective = "weave", "woven"
    side_names = Squares.side_names[:4]

    def __init__(self, shape: Shape, exits: Bits | None = None) -> None:
        super().__init__(shape)
        if len(shape) != 3 or shape[0] != 2:
            raise MazeError(
                f"a woven maze is 2 x rows x cols, with its tunnels on level 1, not {size_text(shape)}"
            )
        under = np.zeros(shape[1:], np.uint8) if exits is None else exits[1]
        down, across = (under & NORTH_SOUTH) > 0, (under & WEST_EAST) > 0
        if (down & across).any():
            raise MazeError(
                f"the tunnel at cell {(1, *first_cell(down & across))} turns; "
                "give it exits to the north and south, or to the west and east"
            )
        self.tunnels: Bits = (down * NORTH_SOUTH + across * WEST_EAST).astype(np.uint8)  # their sides

    @cached_property
    def sides(self) -> Bits:
        return np.stack([15 - self.tunnels, self.tunnels])

    @cached_property
    def ways(self) -> Bits:
        return self.sides & Squares(self.shape[1:]).ways

    @cached_property
    def offsets(self) -> NDArray[np.int32]:
        floor = self.rows * self.cols
        table = np.zeros((*self.shape, SIDES), np.int32)
        for side, step in enumerate(steps(2).values()):
            here, there = sides(step)
            dives = (self.tunnels[there] >> side & 1).astype(np.int32)
            top, under = table[..., side]
            top[here] = step[0] * self.cols + step[1] + dives * floor
            under[here] = top[here] - floor
        return table.ravel()
