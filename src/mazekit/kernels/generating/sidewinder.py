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
            first = run = row * carver.cols
            count = 0  # of the run's cells that could be its door
            for cell in range(first, first + carver.cols):
                carver.tick()
                if ways[cell] & _EARLIER_ROWS:
                    doors[count] = cell
                    count += 1
                goes_on = ways[cell] >> _EAST & 1 and carver.beyond(cell, _EAST) > cell  # a ring wraps round
                if goes_on and (not count or carver.rng.below(2)):
                    carver.link(cell, _EAST)
                    continue
                if count:
                    door = doors[carver.rng.below(count)]
                    carver.link(door, carver.pick(ways[door] & _EARLIER_ROWS))
                elif run > first and ways[run] >> _WEST & 1:
                    carver.link(run, _WEST)
                elif ways[cell]:
                    trees += 1
                run, count = cell + 1, 0
    return kruskal.carve(carver) if trees > 1 else True
