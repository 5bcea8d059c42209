"""The recursive backtracker, a random depth-first search: long winding corridors, and few dead ends."""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.generating.carving import Carver


def carve(carver: Carver) -> bool:
    stack, ways, exits, claimed = carver.work, carver.ways, carver.exits, carver.marks
    with cython.nogil:
        cell, size = carver.any_cell(), 0
        carver.claim(cell)
        while True:
            free = ways[cell] & ~claimed[cell]
            if free:
                carver.tick()
                stack[size] = cell
                size += (free & (free - 1)) != 0  # come back only if there was a choice
                cell = carver.link(cell, carver.pick(free & exits[cell] or free))  # a weave's crossings first
                carver.claim(cell)
            elif size:
                size -= 1
                cell = stack[size]
            else:
                break
    return True
