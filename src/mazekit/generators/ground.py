"""The cells that a maze is built on, and the places on them where its ends may go."""

from __future__ import annotations

from functools import cached_property, lru_cache
from math import prod

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Shape
from mazekit.kernels.generating.carving import Carver
from mazekit.kernels.rng import Rng
from mazekit.maze import Maze
from mazekit.moves import legal_moves
from mazekit.tilings import TILINGS, Hexagons, Rings, Squares, Tiling
from mazekit.tilings.base import SIDES, Bits, Points

Flags = NDArray[np.bool_]

_REMEMBERED = 100_000  # cells; above that, preparing the ground is a small part of the work


def ways_between(blocked: Flags, tiling: Tiling) -> Bits:
    """For each cell, the sides on which it has an open neighbour."""
    return legal_moves(Maze(blocked=blocked)) if type(tiling) is Squares else tiling.ways_between(blocked)


def carver_of(ways: Bits, exits: Bits, rng: Rng | None = None, tiling: Tiling | None = None) -> Carver:
    carver = Carver(ways.ravel().data, exits.ravel().data, ways.shape[-2], ways.shape[-1], rng or Rng(0))
    if isinstance(tiling, Hexagons):  # whose whole table would take longer to fill and read than the carving
        carver.follow(tiling.row_offsets.ravel().data, True)
    elif tiling is not None and tiling.stride:
        carver.follow(tiling.offsets.data, False)
    return carver


def pieces(blocked: Flags, tiling: Tiling) -> NDArray[np.int32]:
    """A number for each cell, shared by those that are joined."""
    ways = ways_between(blocked, tiling)
    return np.asarray(carver_of(ways, ways, None, tiling).pieces()).reshape(blocked.shape)


class Ground:
    """The cells of a tiling, less what lies outside a mask. Cells are flat indices here."""

    def __init__(self, tiling: Tiling, mask: Flags | None = None, ends: Points | None = None) -> None:
        """``ends`` are two points of the drawing that stand in for the box's corners."""
        self.tiling, self.shape, self.mask, self._ends = tiling, tiling.shape, mask, ends
        self.blocked = np.zeros(self.shape, np.bool_) if type(tiling) is Squares else tiling.unused.copy()
        if mask is not None:
            self.blocked |= ~mask
        self.ways = ways_between(self.blocked, tiling)

    @cached_property
    def border(self) -> NDArray[np.intp]:
        """The cells of every floor that touch the outside, which holes are not part of."""
        floor = self.tiling if len(self.shape) == 2 else Squares(self.shape[1:])
        rim = floor.sides != floor.ways
        if isinstance(floor, Rings):
            rim[:-1] = False  # the room's wall is no rim
        if self.mask is not None:
            numbers = pieces(self.mask | floor.unused, floor)
            outside = np.flatnonzero(np.isin(numbers, numbers[rim & ~self.mask]))
            for side in range(SIDES):
                facing = floor.beyond(outside, side)
                rim.ravel()[facing[facing >= 0]] = True
            rim &= self.mask
        return np.flatnonzero(np.broadcast_to(rim, self.shape))

    @cached_property
    def corners(self) -> tuple[int, int]:
        """The cells of the border that are nearest to the box's first and last. Rings have only a centre."""
        if isinstance(self.tiling, Rings):
            top = int(self.border[self.tiling.centres(self.border)[:, 0].round(6).argmin()])
            return top, self.centre_from(top)
        if self.mask is None:
            return 0, self.blocked.size - 1
        if self._ends is not None:
            points = self.tiling.centres(self.border)
            to_start, to_goal = (np.square(points - end).sum(axis=1).round(6) for end in self._ends)
            # Of the cells that tie, the start takes the first floor's and the goal the last's.
            return int(self.border[to_start.argmin()]), int(self.border[::-1][to_goal[::-1].argmin()])
        along = np.sum(np.unravel_index(self.border, self.shape), axis=0)
        return int(self.border[along.argmin()]), int(self.border[::-1][along[::-1].argmax()])

    def centre_from(self, start: int) -> int:
        """The room, or the cell nearest the middle floor's centroid; if possible, not the start."""
        rows, cols = self.shape[-2:]
        if isinstance(self.tiling, Rings) and start and not self.blocked[0, 0]:
            return 0
        first = prod(self.shape[:-2]) // 2 * rows * cols
        if self.mask is None:
            return first + rows // 2 * cols + cols // 2
        cells = first + np.flatnonzero(self.mask)
        points = self.tiling.centres(cells)
        gaps = np.square(points - points.mean(axis=0)).sum(axis=1).round(6)  # so ties are ties everywhere
        gaps[cells == start] = np.inf
        return int(cells[gaps.argmin()])


def _ground(shape: Shape, mask: Flags | None, tiling: str) -> Ground:
    return Ground(TILINGS[tiling](shape), mask)


_small_ground = lru_cache(maxsize=16)(_ground)


def ground_for(shape: Shape, mask: Flags | None, tiling: str = "square") -> Ground:
    """A weave has none of its own: it is built on a floor of squares."""
    if mask is None and prod(shape) <= _REMEMBERED:
        return _small_ground(shape, None, tiling)
    return _ground(shape, mask, tiling)
