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

_WEST, _EARLIER_ROWS = 2, 0b100001


def carve(carver: Carver) -> bool:
    trees = 0
    with cython.nogil:
        for row in range(carver.size // carver.cols):
            first = seam = row * carver.cols
            if carver.ways[first] >> _WEST & 1:  # a ring, which one cell must keep from closing
                seam += carver.rng.below(carver.beyond(first, _WEST) - first + 1)
            for cell in range(first, first + carver.cols):
                carver.tick()
                back = carver.ways[cell] & (_EARLIER_ROWS | (cell != seam) << _WEST)
                if back:
                    carver.link(cell, carver.pick(back))
                elif carver.ways[cell]:
                    trees += 1
    return kruskal.carve(carver) if trees > 1 else True
