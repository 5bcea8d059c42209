"""A* from both ends at once, when every move is straight, costs the same and can be taken back.

Moves are priced by what they add to the straight-line route. Along an axis, between the two ends, a move
towards the other end adds 0 and a move back adds 2; beyond the ends either adds 1. A cell's key is the sum.
Each end works off its keys in order, the free moves depth first. Alone, a search would fill the whole box
between the ends before it accepted one step back near the goal; from the goal that step is seen at once.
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
    from mazekit.kernels.native import BATCH
    from mazekit.kernels.queues import CellList
    from mazekit.kernels.scratch import Scratch


class Front:
    """The search from one end. It marks a cell with ``badge`` plus the last three bits of its key."""

    def __init__(self, scratch: Scratch, badge: int) -> None:
        self.scratch = scratch
        self.badge = badge
        self.now, self.next, self.later = CellList(), CellList(), CellList()  # key, key + 1, key + 2
        self.axes = np.zeros((3, 5), np.int32).data  # stride, low end, span, sign, aim; in the moves' order
        self.origin = self.key = self.best = self.near = self.far = self.near_key = 0

    def begin(self, origin: int, aim: int) -> None:
        levels, rows, cols = self.scratch.grid.levels, self.scratch.grid.rows, self.scratch.grid.cols
        for axis in range(3):
            stride = cols if axis == 0 else 1 if axis == 1 else cols * rows
            side = rows if axis == 0 else cols if axis == 1 else levels
            here, there = origin // stride % side, aim // stride % side
            self.axes[axis, 0] = stride
            self.axes[axis, 1] = min(here, there)
            self.axes[axis, 2] = max(here, there) - min(here, there)
            self.axes[axis, 3] = 1 if there > here else -1
            self.axes[axis, 4] = there
        self.now.size = self.next.size = self.later.size = self.key = 0
        self.origin, self.best = origin, 0x7FFFFFFF
        self.now.add(origin)

    def price(self, axis: int, lower: int) -> int:
        """What the move from index ``lower`` to the next adds. The move back adds the rest of 2."""
        return 1 - self.axes[axis, 3] * (0 <= lower - self.axes[axis, 1] < self.axes[axis, 2])

    def offer(self, cell: int, neighbour: int, legal: int, price: int, other_key: int) -> None:
        mark = self.scratch.marks[neighbour if legal else cell]
        if mark & 24 & ~self.badge:
            total = self.key + price + other_key - ((other_key - mark) & 7)
            if total < self.best:
                self.best, self.near, self.far, self.near_key = total, cell, neighbour, self.key
        if price == 0:
            self.now.cells[self.now.size] = neighbour & 0x7FFFFFFF
            self.now.size += mark == 0
        elif price == 2:
            self.later.cells[self.later.size] = neighbour & 0x7FFFFFFF
            self.later.size += mark == 0
        else:
            self.next.cells[self.next.size] = neighbour & 0x7FFFFFFF
            self.next.size += mark == 0

    def cross(self, cell: int, ways: int, axis: int, index: int, other_key: int) -> None:
        """Offer a cell's two neighbours on one axis."""
        stride = self.axes[axis, 0]
        lower = 5 if axis == 2 else 2 * axis  # the move to the lower index
        self.offer(cell, cell - stride, ways >> lower & 1, 2 - self.price(axis, index - 1), other_key)
        self.offer(cell, cell + stride, ways >> (lower ^ 1) & 1, self.price(axis, index), other_key)

    def advance(self, count: int, other_key: int, other_best: int) -> int:
        """Take up to ``count`` cells of the present key. Returns whether the search must go on."""
        rows, cols = self.scratch.grid.rows, self.scratch.grid.cols
        self.scratch.make_room(self.scratch.trail.size, count)
        self.now.reserve(3 * count + 1)
        self.next.reserve(6 * count + 1)
        self.later.reserve(3 * count + 1)
        for _ in range(count):
            # Totals are even, so one that is 1 above the bound cannot be beaten either.
            if min(self.best, other_best) <= self.key + other_key + 1:
                return False
            if not self.now.size:
                return self.next_key()
            self.now.size -= 1
            cell = self.now.cells[self.now.size]
            if self.scratch.marks[cell]:
                continue
            self.scratch.marks[cell] = self.badge | self.key & 7
            self.scratch.trail.cells[self.scratch.trail.size] = cell
            self.scratch.trail.size += 1
            self.scratch.explored += 1
            ways, row, col = self.scratch.grid.moves[cell], cell // cols, cell % cols
            level, levels_left = 0, -1
            if self.scratch.grid.levels > 1:
                level, row = row // rows, row % rows
                levels_left = abs(self.axes[2, 4] - level)
            # The axis with furthest to go is offered last and so tried first, which keeps all of them open.
            rows_left, cols_left = abs(self.axes[0, 4] - row), abs(self.axes[1, 4] - col)
            levels_last = levels_left > max(rows_left, cols_left)
            if levels_left >= 0 and not levels_last:
                self.cross(cell, ways, 2, level, other_key)
            if rows_left > cols_left:
                self.cross(cell, ways, 1, col, other_key)
                self.cross(cell, ways, 0, row, other_key)
            else:
                self.cross(cell, ways, 0, row, other_key)
                self.cross(cell, ways, 1, col, other_key)
            if levels_last:
                self.cross(cell, ways, 2, level, other_key)
        return True

    def next_key(self) -> int:
        """Move up the waiting cells that are still unmarked. Returns whether any cell is left."""
        self.key += 1
        self.now.reserve(self.next.size + 1)
        self.next.reserve(self.later.size + 1)
        self.sift(self.next, self.now)
        self.sift(self.later, self.next)
        return self.now.size + self.next.size > 0

    def sift(self, source: CellList, target: CellList) -> None:
        size = 0
        for index in range(source.size):
            target.cells[size] = source.cells[index]
            size += self.scratch.marks[source.cells[index]] == 0
        source.size, target.size = 0, size

    def retrace(self, cell: int, path: memoryview, place: int, step: int) -> None:
        """Write the cells from ``cell`` back to this end, starting at ``path[place]``."""
        rows, cols, ndim = self.scratch.grid.rows, self.scratch.grid.cols, self.scratch.grid.ndim
        level, row, col = cell // cols // rows, cell // cols % rows, cell % cols
        while True:
            path[place, 0] = level
            path[place, ndim - 2] = row
            path[place, ndim - 1] = col
            if cell == self.origin:
                return
            for move in range(2 * ndim):
                if self.scratch.grid.moves[cell] >> move & 1:
                    axis = move >> 1
                    index = row if axis == 0 else col if axis == 1 else level
                    rising = self.scratch.grid.offsets[move] > 0
                    price = 2 - self.price(axis, index) if rising else self.price(axis, index - 1)
                    wanted = self.badge | (self.scratch.marks[cell] - price) & 7
                    if self.scratch.marks[cell + self.scratch.grid.offsets[move]] == wanted:
                        break
            cell += self.scratch.grid.offsets[move]
            level += self.scratch.grid.steps[move, 0]
            row += self.scratch.grid.steps[move, 1]
            col += self.scratch.grid.steps[move, 2]
            place += step

    def moves_to(self, cell: int, key: int) -> int:
        """The length of the route from this end to a cell with that key."""
        length = key
        for axis in range(3):
            side = (
                self.scratch.grid.rows if axis == 0 else self.scratch.grid.cols if axis == 1 else 0x7FFFFFFF
            )
            span = self.axes[axis, 2]
            along = min(max(cell // self.axes[axis, 0] % side - self.axes[axis, 1], 0), span)
            length += along if self.axes[axis, 3] > 0 else span - along
        return length


class Meeting:
    """The memory for one query at a time."""

    def __init__(self, grid: Grid) -> None:
        self.scratch = Scratch(grid)
        self.outward, self.homeward = Front(self.scratch, 8), Front(self.scratch, 16)

    def solve(self, start: int, goal: int) -> tuple[Any, int]:
        """The route, empty if there is none, and the cells explored."""
        out, home, scratch = self.outward, self.homeward, self.scratch
        with cython.nogil:
            out.begin(start, goal)
            home.begin(goal, start)
            going = out.advance(1, 0, home.best) and start != goal and home.advance(1, 0, out.best)
            lead = 0  # how many more cells the start's side has explored
            while going:
                before = scratch.explored
                count = min(8 + (before >> 2), BATCH)
                if lead <= 0:
                    going = out.advance(count, home.key, home.best)
                    lead += scratch.explored - before
                else:
                    going = home.advance(count, out.key, out.best)
                    lead -= scratch.explored - before
        best = 0 if start == goal else min(out.best, home.best)
        length = out.moves_to(goal, best) + 1 if best < 0x7FFFFFFF else 0
        array = np.empty((length, scratch.grid.ndim), np.int32)
        path, explored = array.data, scratch.explored
        with cython.nogil:
            if start == goal:
                out.retrace(start, path, 0, -1)
            elif length and out.best == best:
                place = out.moves_to(out.near, out.near_key)
                out.retrace(out.near, path, place, -1)
                home.retrace(out.far, path, place + 1, 1)
            elif length:
                place = length - 1 - home.moves_to(home.near, home.near_key)
                out.retrace(home.far, path, place - 1, -1)
                home.retrace(home.near, path, place, 1)
            scratch.wipe()
        return array, explored
