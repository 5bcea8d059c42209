"""Dial's algorithm for the way from the start to a goal that breaks the fewest walls.

A move breaks at most two, a thin wall and the block behind it, so three buckets are enough.
"""

from __future__ import annotations

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import lowest_bit
    from mazekit.kernels.queues import CellList


def search(
    inward: memoryview,
    gaps: memoryview,
    solid: memoryview,
    goals: memoryview,
    offsets: memoryview,
    stride: int,
    start: int,
) -> list[tuple[int, int]]:
    """The moves that break a wall, as (cell, move), last first. There must be a goal.

    ``inward`` has a bit for each move that stays in the maze, and ``gaps`` for each that no thin wall bars.
    """
    broken = np.full(len(solid), 2**31 - 1, np.int32).data
    came_by = np.zeros(len(solid), np.uint8).data
    now, soon, later = CellList(), CellList(), CellList()
    now.add(start)
    broken[start] = 0
    walls, head = 0, 0
    while True:
        while head == now.size:
            now.size = 0
            now, soon, later = soon, later, now
            walls, head = walls + 1, 0
        cell = now.cells[head]
        head += 1
        if broken[cell] < walls:  # an outdated entry
            continue
        if goals[cell]:
            break
        ways = inward[cell]
        while ways:
            move = lowest_bit(ways)
            ways &= ways - 1
            neighbour = cell + offsets[cell * stride + move]
            extra = solid[neighbour] + 1 - (gaps[cell] >> move & 1)
            if walls + extra < broken[neighbour]:
                broken[neighbour], came_by[neighbour] = walls + extra, move
                bucket = now if extra == 0 else soon if extra == 1 else later
                bucket.reserve(1)
                bucket.add(neighbour)
    moves = []
    while broken[cell]:
        move = came_by[cell]
        neighbour, cell = cell, cell + offsets[cell * stride + (move ^ 1)]
        if broken[cell] < broken[neighbour]:
            moves.append((cell, move))
    return moves
