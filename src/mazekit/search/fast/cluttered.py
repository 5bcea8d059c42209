"""Canonical A*, for flat mazes of blocks with diagonal moves and a corner every few cells."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mazekit.kernels.fast.canonical import STEPS, Stepper, corner_share
from mazekit.search.fast.bitboards import bordered
from mazekit.search.spares import Spares

if TYPE_CHECKING:
    from mazekit.search.fast.unit import Answer
    from mazekit.search.prepared import PreparedMaze

LEAST_CORNERS = 0.13  # as a share of the open cells; with fewer, jumping is faster


class Cluttered:
    """Canonical A* for any number of threads."""

    @staticmethod
    def suits(prepared: PreparedMaze) -> bool:
        return corner_share(np.ascontiguousarray(prepared.solid).view(np.uint8).data) >= LEAST_CORNERS

    def __init__(self, prepared: PreparedMaze) -> None:
        self.price = prepared.cost_range[0]
        self.width = prepared.solid.shape[1] + 2
        walls = bordered(prepared).ravel()
        self.triples = np.empty_like(walls)
        self.triples[0] = self.triples[-1] = 7
        inner = np.add(walls[2:], walls[2:], out=self.triples[1:-1])  # in place: temporaries take longer
        inner += walls[1:-1]
        inner += inner
        inner += walls[:-2]
        self._idle: Spares[Stepper] = Spares()

    def solve(self, start: int, goal: int) -> Answer:
        stepper = self._idle.take() or Stepper(self.triples.data, self.width, _successors().data)
        path, length, explored = stepper.solve(start, goal)
        self._idle.append(stepper)
        return path, length and length * self.price, explored


@cache
def _successors() -> NDArray[np.int32]:
    """The table that a `Stepper` takes."""
    free = (np.arange(512) >> (STEPS @ (3, 1) + 4)[:, None]) & 1 == 0  # by move, then by the walls around
    legal = free.copy()
    legal[1::2] &= free[::2] & np.roll(free[::2], -1, axis=0)
    wanted = np.zeros((10, 8, 512), bool)
    for move in range(8):
        wanted[move + 1, move] = True
        for way in -1, 1:
            if move & 1:
                wanted[move + 1, (move + way) % 8] = True
            else:  # a straight line may turn only just past the end of a wall
                wanted[move + 1, [(move + way) % 8, (move + 2 * way) % 8]] = ~free[(move + 3 * way) % 8]
    wanted[9] = True
    wanted &= legal
    slots = wanted.cumsum(axis=1) - wanted
    packed = (wanted * np.arange(8)[:, None] << 3 * slots).sum(axis=1) | wanted.sum(axis=1) << 24
    return np.asarray(packed, np.int32)
