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


def carve(carver: Carver) -> bool:
    parents, walls = carver.pieces(), carver.walls()
    carver.shuffle(walls)
    with cython.nogil:
        for index in range(len(walls)):
            carver.tick()
            cell, move = walls[index] >> 3, walls[index] & 7
            if carver.unite(cell, cell + carver.offsets[move], parents):
                carver.link(cell, move)
    return True
