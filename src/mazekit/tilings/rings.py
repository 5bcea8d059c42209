"""Rings round a room. A row is a ring, from the room at row 0, and columns run clockwise from the top."""

from __future__ import annotations

from functools import cached_property
from math import pi, sqrt

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Shape
from mazekit.errors import MazeError
from mazekit.support.wording import size_text
from mazekit.tilings.base import SIDES, Bits, Numbers, Points, Tiling

ROOM = 0.75  # its radius; every ring is 1 wide
INWARD, OUTWARD, ANTICLOCKWISE, CLOCKWISE, SECOND_OUTWARD, SECOND_INWARD = range(SIDES)
_FIRST_RING = 8  # cells


def ring_sizes(rings: int) -> NDArray[np.intp]:
    """The cells of each ring. They double whenever that brings their width nearer to 1."""
    wanted = 2 * pi * (np.arange(1, rings) + ROOM - 0.5) / _FIRST_RING
    return np.append(1, _FIRST_RING << np.floor(np.log2(wanted * sqrt(2))).astype(np.intp))


class Rings(Tiling):
    """Where a ring doubles, a cell has two outward sides, and the second of each pair has its own way back.

    So the room has two doors, to opposite cells of the first ring.
    """

    name = adjective = "round"
    side_names = ("inward", "outward", "anticlockwise", "clockwise", "second outward", "second inward")
    move_names = ("IN", "OUT", "CCW", "CW", "OUT2", "IN")
    curved = 0b110011

    def __init__(self, shape: Shape, exits: Bits | None = None) -> None:
        super().__init__(shape)
        self.refuse_levels()
        self.counts = ring_sizes(self.rows)
        if self.rows < 2 or self.cols != self.counts[-1]:
            raise MazeError(
                f"a round maze has a row for each of its 2 or more rings, and a column for each cell of its "
                f"rim, such as {size_text(self.shape_for(max(2, self.rows)))}, not {size_text(shape)}"
            )
        self.splits = np.append(self.counts[1:] > self.counts[:-1], False)

    @staticmethod
    def shape_for(rings: int) -> Shape:
        return rings, int(ring_sizes(rings)[-1])

    @cached_property
    def sides(self) -> Bits:
        sides = np.zeros(self.shape, np.uint8)
        sides[0, 0] = 1 << OUTWARD | 1 << SECOND_OUTWARD
        for ring in range(1, self.rows):
            sides[ring, : self.counts[ring]] = 15 | int(self.splits[ring]) << SECOND_OUTWARD
            if self.splits[ring - 1]:
                seconds = slice(1, self.counts[ring], 2) if ring > 1 else _FIRST_RING // 2
                sides[ring, seconds] ^= 1 << INWARD | 1 << SECOND_INWARD
        return sides

    @cached_property
    def ways(self) -> Bits:
        ways = self.sides.copy()
        ways[-1] &= 255 - (1 << OUTWARD)
        ways[1, 1:] &= 255 - (1 << INWARD)
        return ways

    @cached_property
    def offsets(self) -> NDArray[np.int32]:
        table, cols = np.zeros((*self.shape, SIDES), np.int32), self.cols
        for ring, count in enumerate(self.counts[1:], 1):
            cells, col = table[ring, :count], np.arange(count)
            cells[:, ANTICLOCKWISE], cells[:, CLOCKWISE] = (col - 1) % count - col, (col + 1) % count - col
            cells[:, INWARD] = cells[:, SECOND_INWARD] = col * self.counts[ring - 1] // count - col - cols
            cells[:, OUTWARD] = cols + col * self.splits[ring]
            cells[:, SECOND_OUTWARD] = cells[:, OUTWARD] + 1
        table[0, 0, [OUTWARD, SECOND_OUTWARD]] = cols, cols + _FIRST_RING // 2
        return table.ravel()

    @property
    def extent(self) -> tuple[float, float]:
        return (2 * (self.rows - 1 + ROOM),) * 2

    def centres(self, cells: Numbers) -> Points:
        ring, col = np.divmod(cells, self.cols)
        count, middle = self.counts[ring], ring + ROOM - 0.5
        return self.points((middle + 1 / (12 * middle)) * np.sinc(1 / count), (col + 0.5) / count)

    def lines(self, cells: Numbers, sides: Numbers) -> Points:
        ring, col = np.divmod(cells, self.cols)
        second = sides == SECOND_OUTWARD
        # Each end is on the inner or the outer circle, some way across the cell.
        outer = np.array([(0, 0), (1, 1), (0, 1), (1, 0), (1, 1), (0, 0)])[sides]
        across = np.array([(1, 0), (0, 1), (0, 0), (1, 1), (0, 1), (1, 0)], np.float64)[sides]
        halved = self.splits[ring] & ((sides == OUTWARD) | second)
        across *= np.where(halved, np.where(ring == 0, 1 / _FIRST_RING, 0.5), 1)[:, None]
        turns = (across + (col + second / 2)[:, None]) / self.counts[ring, None]
        return self.points(ring[:, None] + outer + ROOM - 1, turns)

    def points(self, radius: Points, turns: Points) -> Points:
        """From polar coordinates, with the angle as a share of a full turn clockwise from the top."""
        angle = 2 * pi * turns
        return np.stack([-radius * np.cos(angle), radius * np.sin(angle)], axis=-1) + self.extent[0] / 2
