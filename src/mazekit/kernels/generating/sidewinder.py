"""Sidewinder: cut each row into runs, and join each run to an earlier row by one of its cells.

Where an outline leaves several runs with no way there, Kruskal's algorithm joins their trees.
"""

from __future__ import annotations

from mazekit.kernels.generating import kruskal

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.generating.carving import Carver

_WEST, _EAST = 2, 3
_EARLIER_ROWS = 0b100001


def carve(carver: Carver) -> bool:
    doors, ways, trees = carver.work, carver.ways, 0
    with cython.nogil:
        for row in range(carver.size // carver.cols):
            first, length, seam = row * carver.cols, carver.cols, 0
            if ways[first] >> _WEST & 1:  # a ring, which may begin anywhere
                length = carver.beyond(first, _WEST) - first + 1
                seam = carver.rng.below(length)
            run, count = 0, 0  # the step at which the run began, and its cells that could be its door
            for step in range(length):
                carver.tick()
                cell = first + (seam + step) % length
                if ways[cell] & _EARLIER_ROWS:
                    doors[count] = cell
                    count += 1
                if ways[cell] >> _EAST & 1 and step < length - 1 and (not count or carver.rng.below(2)):
                    carver.link(cell, _EAST)
                    continue
                if count:
                    door = doors[carver.rng.below(count)]
                    carver.link(door, carver.pick(ways[door] & _EARLIER_ROWS))
                elif run and ways[first + (seam + run) % length] >> _WEST & 1:
                    carver.link(first + (seam + run) % length, _WEST)
                elif ways[cell]:
                    trees += 1
                run, count = step + 1, 0
    return kruskal.carve(carver) if trees > 1 else True
