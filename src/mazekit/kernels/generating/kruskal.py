"""Kruskal's algorithm: open walls in random order, wherever union-find says that they part two pieces.

Passages that are already open are kept.
"""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.generating.carving import Carver
    from mazekit.kernels.native import check_signals, prefetch_int


def carve(carver: Carver) -> bool:
    parents, walls = carver.pieces(), carver.walls()
    carver.shuffle(walls)
    _open(carver, walls, parents, carver.exits)
    return True


def _open(carver: Carver, walls: memoryview, parents: memoryview, exits: memoryview) -> None:
    """Takes the walls in batches. A first pass climbs a fixed number of parents from both sides of each.

    That has no branch to mispredict, so its cache misses overlap. It drops most walls that must stay, and
    leaves the second pass at a root nearly every time.
    """
    offsets, tiled, recording = carver.offsets, carver.stride, carver.room
    if not cython.compiled:
        kept, ones, others = [0] * 256, [0] * 256, [0] * 256
    with cython.nogil:
        for first in range(0, len(walls), 256):
            count = min(256, len(walls) - first)
            for index in range(count):
                wall = walls[first + index]
                cell, move = wall >> 3, wall & 7
                other = carver.beyond(cell, move) if tiled else cell + offsets[move]
                ones[index], others[index] = parents[cell], parents[other]
            size = 0
            for index in range(count):
                wall = walls[min(first + index + 256, len(walls) - 1)]
                prefetch_int(parents, wall >> 3)
                if carver.per_row:
                    prefetch_int(parents, carver.beyond(wall >> 3, wall & 7))
                elif tiled:
                    prefetch_int(carver.table, (wall >> 3) * tiled + (wall & 7))
                else:
                    prefetch_int(parents, (wall >> 3) + offsets[wall & 7])
                one = parents[parents[parents[ones[index]]]]
                other = parents[parents[parents[others[index]]]]
                parents[ones[index]], parents[others[index]] = one, other
                kept[size], ones[size], others[size] = walls[first + index], one, other
                size += one != other
            for index in range(size):
                one, other = ones[index], others[index]
                if parents[one] != one or parents[other] != other:
                    one, other = carver.root(one, parents), carver.root(other, parents)
                if one != other:
                    parents[max(one, other)] = min(one, other)
                    cell, move = kept[index] >> 3, kept[index] & 7
                    if recording:
                        carver.note(cell, move)
                    exits[cell] |= 1 << move
                    exits[carver.beyond(cell, move) if tiled else cell + offsets[move]] |= 1 << (move ^ 1)
            if first & 0xFFFFF == 0xFFF00:
                with cython.gil:
                    check_signals()
