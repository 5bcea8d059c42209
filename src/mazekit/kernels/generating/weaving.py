"""Choosing the cells of a weave at which one passage goes under another."""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.generating.carving import Carver


def place_crossings(carver: Carver, sites: memoryview, tunnels: memoryview) -> int:
    """Make a crossing at each site in turn, unless it would be beside another or close a loop.

    ``carver`` is a floor of squares. Each crossing gets the exits of its tunnel in ``tunnels``. The sites
    that were taken move to the front, and their count is returned.
    """
    groups, cols, count = carver.pieces(), carver.cols, 0
    with cython.nogil:
        for index in range(len(sites)):
            carver.tick()
            cell = sites[index]
            if tunnels[cell - cols] | tunnels[cell + cols] | tunnels[cell - 1] | tunnels[cell + 1]:
                continue
            # The two passages lie on different lattices of every second cell, so neither can join the other.
            if carver.root(cell - 1, groups) == carver.root(cell + 1, groups):
                continue
            if carver.unite(cell - cols, cell + cols, groups):
                carver.unite(cell - 1, cell + 1, groups)
                tunnels[cell] = 0b0011 if carver.rng.below(2) else 0b1100
                sites[count] = cell
                count += 1
    return count
