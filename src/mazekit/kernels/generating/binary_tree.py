"""The binary tree: join each cell to an earlier neighbour, which among squares is north or west.

Where an outline leaves several cells with no such neighbour, Kruskal's algorithm joins their trees.
"""

from __future__ import annotations

from mazekit.kernels.generating import kruskal

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.generating.carving import Carver

_WEST, _EARLIER_ROWS = 0b000100, 0b100001


def carve(carver: Carver) -> bool:
    trees = 0
    with cython.nogil:
        for row in range(carver.size // carver.cols):
            back = _EARLIER_ROWS  # not west, which from the first cell of a ring leads to its last
            for cell in range(row * carver.cols, (row + 1) * carver.cols):
                carver.tick()
                if carver.ways[cell] & back:
                    carver.link(cell, carver.pick(carver.ways[cell] & back))
                elif carver.ways[cell]:
                    trees += 1
                back |= _WEST
    return kruskal.carve(carver) if trees > 1 else True
