"""One-goal queries on 3D blocks with diagonal moves and one price."""

from __future__ import annotations

from functools import cache
from itertools import product
from typing import Any

import numpy as np

from mazekit.kernels.fast.voxel_astar import Searcher
from mazekit.search.fast.unit import Answer
from mazekit.search.prepared import PreparedMaze, move_tables
from mazekit.search.spares import Spares

_GRAIN = 2.0**-36  # floats add multiples of this exactly, up to a length of 131,072


class Voxels:
    """Bidirectional A* for any number of threads."""

    def __init__(self, prepared: PreparedMaze) -> None:
        self._solid = np.ascontiguousarray(prepared.solid).view(np.uint8)
        self._price = prepared.cost_range[0]
        self._idle: Spares[Searcher] = Spares()

    def solve(self, start: int, goal: int) -> Answer:
        searcher = self._idle.take() or Searcher(self._solid.data, *_tables())
        halves, explored = searcher.search(start, goal), searcher.explored
        self._idle.append(searcher)
        if halves is None:
            return np.empty((0, 3), np.int32), None, explored
        steps, lengths, _ = move_tables(3, True)
        moves = np.array(halves[0] + halves[1], np.intp)
        path = np.empty((len(moves) + 1, 3), np.int32)
        path[0], path[1:] = np.unravel_index(start, self._solid.shape), steps[moves]
        path[len(halves[0]) + 1 :] *= -1
        return path.cumsum(axis=0, out=path), self._price * float(lengths[moves].sum()), explored


@cache
def _tables() -> tuple[Any, Any, Any, Any]:
    """The ``steps``, ``lengths``, ``boxes`` and ``onward`` of a `Searcher`.

    In open space a move need only be followed by its own parts: any other pair of moves has a shorter
    stand-in, or an equal one that makes the longer move first.
    """
    steps, lengths, _ = move_tables(3, True)
    table = list(map(tuple, steps.tolist()))
    parts = [set(product(*((0, delta) for delta in step))) - {(0, 0, 0)} for step in table]
    boxes = [sum(1 << 13 + 9 * z + 3 * y + x for z, y, x in box) for box in parts]
    onward = [sum(1 << table.index(part) for part in box) for box in parts]
    exact = np.round(lengths / _GRAIN) * _GRAIN
    return steps.data, exact.data, np.array(boxes, np.int32).data, np.array(onward, np.int32).data
