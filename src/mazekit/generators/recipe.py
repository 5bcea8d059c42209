"""What every generator is given: the ground to build on, and the checked options."""

from __future__ import annotations

from functools import cached_property, lru_cache
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell, Shape
from mazekit.kernels.generating.carving import Carver
from mazekit.kernels.rng import Rng
from mazekit.maze import Maze, Source
from mazekit.moves import legal_moves
from mazekit.tilings import Tiling

Bits = NDArray[np.uint8]
Flags = NDArray[np.bool_]

_BLANK = Maze(shape=(1, 1)).__getstate__()
_REMEMBERED = 100_000  # cells; above that, preparing the ground is a small part of the work


def ways_between(blocked: Flags) -> Bits:
    """For each cell, the directions in which it has an open neighbour."""
    return legal_moves(Maze(blocked=blocked))


def carver_of(ways: Bits, exits: Bits, rng: Rng | None = None, tiling: Tiling | None = None) -> Carver:
    table = tiling.offsets.data if tiling is not None and tiling.stride else None
    return Carver(ways.ravel().data, exits.ravel().data, ways.shape[-2], ways.shape[-1], rng or Rng(0), table)


def pieces(blocked: Flags) -> NDArray[np.int32]:
    """A number for each cell, shared by those that are joined."""
    ways = ways_between(blocked)
    return np.asarray(carver_of(ways, ways).pieces()).reshape(blocked.shape)


class Ground:
    """The cells of a maze: a box, less what lies outside a mask. Cells are flat indices here."""

    def __init__(self, shape: Shape, mask: Flags | None = None) -> None:
        self.shape = shape
        self.mask = mask
        self.blocked = np.zeros(shape, np.bool_)
        if mask is not None:
            self.blocked[...] = ~mask
        self.ways = ways_between(self.blocked)

    @cached_property
    def border(self) -> NDArray[np.intp]:
        """The cells of every floor that touch the outside, which holes are not part of."""
        if self.mask is None:
            rim = np.ones(self.shape[-2:], np.bool_)
            rim[1:-1, 1:-1] = False
        else:
            outside = pieces(np.pad(self.mask, 1)) == 0
            rim = self.mask & (
                outside[:-2, 1:-1] | outside[2:, 1:-1] | outside[1:-1, :-2] | outside[1:-1, 2:]
            )
        return np.flatnonzero(np.broadcast_to(rim, self.shape))

    @cached_property
    def corners(self) -> tuple[int, int]:
        """The cells of the border that are nearest to the box's first and last."""
        if self.mask is None:
            return 0, self.blocked.size - 1
        along = np.sum(np.unravel_index(self.border, self.shape), axis=0)
        return int(self.border[along.argmin()]), int(self.border[::-1][along[::-1].argmax()])

    def cell(self, index: int) -> Cell:
        rest, col = divmod(index, self.shape[-1])
        return (rest, col) if len(self.shape) == 2 else (*divmod(rest, self.shape[1]), col)


_small_ground = lru_cache(maxsize=16)(Ground)


def ground_for(shape: Shape, mask: Flags | None) -> Ground:
    return _small_ground(shape) if mask is None and prod(shape) <= _REMEMBERED else Ground(shape, mask)


class Recipe(NamedTuple):
    """The checked options of one call of `generate`, and the ground to build on."""

    ground: Ground
    source: Source
    farthest: bool
    braid: float
    density: float
    solvable: bool

    def maze(self, start: int, goal: int, **arrays: Any) -> Maze:
        """The finished maze, without the checks and copies that would take longer than making it."""
        ground = self.ground
        ends = {"start": ground.cell(start), "goals": np.array([ground.cell(goal)], np.int64)}
        maze = object.__new__(Maze)
        maze.__setstate__(_BLANK | ends | arrays | {"shape": ground.shape, "source": self.source})
        return maze
