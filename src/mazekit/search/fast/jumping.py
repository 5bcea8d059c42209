"""Jump point search, for flat mazes of blocks with diagonal moves and room to jump."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from mazekit.kernels.fast.jumps import Jumper
from mazekit.search.fast.bitboards import Words, bits, bordered
from mazekit.search.spares import Spares

if TYPE_CHECKING:
    from mazekit.kernels.scratch import Scratch
    from mazekit.search.fast.unit import Answer
    from mazekit.search.prepared import PreparedMaze


class Jumping:
    """Jump point search for any number of threads."""

    def __init__(self, prepared: PreparedMaze) -> None:
        self.price = prepared.cost_range[0]
        self.walls = bordered(prepared)
        self.stops = np.concatenate(
            [_turning_points(lines, way) for lines in bits(self.walls) for way in (1, -1)]
        )
        self._idle: Spares[Jumper] = Spares()

    def _borrow(self) -> Jumper:
        return self._idle.take() or Jumper(self.walls.data, self.stops.data)

    def search(self, scratch: Scratch, start: int) -> int:
        jumper = self._borrow()
        goal = jumper.search(scratch, start)
        self._idle.append(jumper)
        return goal

    def solve(self, start: int, goal: int) -> Answer:
        jumper = self._borrow()
        path, length, explored = jumper.solve(start, goal)
        self._idle.append(jumper)
        return path, length and length * self.price, explored


def _turning_points(walls: Words, way: int) -> Words:
    """Where a run along the lines stops: at a wall, or where a wall beside it has just ended."""
    one, top = np.uint64(1), np.uint64(63)
    if way > 0:
        behind = walls << one
        behind[:, 1:] |= walls[:, :-1] >> top
    else:
        behind = walls >> one
        behind[:, :-1] |= walls[:, 1:] << top
    ended = behind & ~walls
    stops = walls.copy()
    stops[1:] |= ended[:-1]
    stops[:-1] |= ended[1:]
    return stops.ravel()
