"""A path decomposition of a maze without loops, from which the only route between two cells is copied.

Cells are numbered in depth-first order; a cell's number is its place. A corridor is then a chain of
consecutive places. A query climbs from both ends towards their lowest common ancestor, a chain at a time,
until they are on the same chain. Queries write nothing to the index, so threads share it.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.grid import Grid
    from mazekit.kernels.native import lowest_bit
    from mazekit.kernels.queues import CellList

_new_array, _INT32 = np.empty, np.dtype(np.int32)  # looking them up would be felt in a short query


class Forest:
    """The index of ``count`` open cells. Moves must be straight and two-way, and all cost ``price``."""

    def __init__(self, grid: Grid, count: int, price: float) -> None:
        self.grid, self.price = grid, price
        self.places = np.zeros(len(self.grid.moves), np.int32).data  # from 1; 0 stands for none
        self.cells = np.empty((count + 1, self.grid.ndim), np.int32).data
        # The first place of a chain holds minus the place that it hangs from; the others hold the first.
        self.links = np.zeros(count + 1, np.int32).data

    def plant(self, solid: memoryview) -> bool:
        """Fill in the index. False if the maze has a loop."""
        grid, stack, place = self.grid, CellList(), 0
        with cython.nogil:
            for root in range(len(solid)):
                if solid[root] or self.places[root]:
                    continue
                stack.add(root)
                stack.add(0)
                while stack.size:
                    stack.size -= 2
                    cell, parent = stack.cells[stack.size], stack.cells[stack.size + 1]
                    if self.places[cell]:
                        return False
                    place += 1
                    self.places[cell] = place
                    self.links[place] = self.first(parent) if 0 < parent == place - 1 else -parent
                    self.cells[place, 0] = cell // grid.cols // grid.rows
                    self.cells[place, grid.ndim - 2] = cell // grid.cols % grid.rows
                    self.cells[place, grid.ndim - 1] = cell % grid.cols
                    stack.reserve(12)
                    ways = grid.moves[cell]
                    while ways:
                        neighbour = cell + grid.offsets[lowest_bit(ways)]
                        ways &= ways - 1
                        if not parent or self.places[neighbour] != parent:
                            stack.add(neighbour)
                            stack.add(place)
        return True

    def first(self, place: int) -> int:
        return self.links[place] if self.links[place] > 0 else place

    def climb(self, here: int, there: int, path: memoryview, length: int) -> int:
        """The number of cells between two places, or 0. Given that ``length``, it writes them as well."""
        head = tail = 0
        while here and there:
            one, other = self.first(here), self.first(there)
            if one == other:
                count = abs(here - there) + 1
                if length:
                    self.copy(here, 1 if there > here else -1, count, path, head)
                return head + count + tail
            if one > other:  # the later chain cannot be above the earlier
                if length:
                    self.copy(here, -1, here - one + 1, path, head)
                head += here - one + 1
                here = -self.links[one]
            else:
                tail += there - other + 1
                if length:
                    self.copy(other, 1, there - other + 1, path, length - tail)
                there = -self.links[other]
        return 0

    def copy(self, place: int, step: int, count: int, path: memoryview, start: int) -> None:
        for index in range(start, start + count):
            path[index, 0], path[index, 1] = self.cells[place, 0], self.cells[place, 1]
            if self.grid.ndim == 3:
                path[index, 2] = self.cells[place, 2]
            place += step

    def solve(self, start: int, goal: int) -> tuple[Any, float | None, int]:
        """The route, its cost and the cells looked at, which are just its own."""
        here, there = self.places[start], self.places[goal]
        length = self.climb(here, there, self.cells, 0)
        array: Any = _new_array((length, self.grid.ndim), _INT32)
        if not length:
            return array, None, 0
        path = array if cython.compiled else array.data
        with cython.nogil:
            self.climb(here, there, path, length)
        return array, (length - 1) * self.price, length
