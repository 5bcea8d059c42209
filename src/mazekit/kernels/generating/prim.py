"""Prim's algorithm: grow from one cell by a random cell of the frontier. Direct routes, short dead ends."""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.generating.carving import Carver


def carve(carver: Carver) -> bool:
    frontier, claimed = carver.work, carver.marks
    with cython.nogil:
        cell, size = carver.any_cell(), 0
        while True:
            carver.tick()
            free = carver.ways[cell] & ~claimed[cell]
            for move in range(6):
                beyond = carver.beyond(cell, move)
                if free >> move & 1 and not claimed[beyond]:  # or a neighbour has listed it already
                    frontier[size] = beyond
                    size += 1
            carver.claim(cell)
            if not size:
                break
            index = carver.rng.below(size)
            size -= 1
            cell, frontier[index] = frontier[index], frontier[size]
            carver.link(cell, carver.pick(claimed[cell]))
    return True
