"""A* over (cell, facing) for routes that pay to turn, correcting labels on a bucket queue.

A move that enters a cell more cheaply also lowers its other facings, by the price of turning on the spot.
Angles obey the triangle inequality, so that is exact, and most dearer arrivals are never queued. The queue
holds cells, and exploring one tries each move from the facing that it needs.

A bucket is taken unsorted, so a cell may be explored again at a lower cost. The search ends when no bucket
could hold a cheaper route. Buckets narrow if they repeat much work; cells beyond the ring wait in a heap.
"""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.fast.facings import Facings
    from mazekit.kernels.fast.ring import Ring
    from mazekit.kernels.grid import Grid
    from mazekit.kernels.native import FAR, START, check_signals, prefetch_float, prefetch_int
    from mazekit.kernels.queues import CellList, Heap

    WAITING = 1  # in a mark: a label has fallen since the cell was last explored
    EXPLORED = 2
    SPAN = 255  # buckets ahead of the lowest
    GROUP = 64  # cells explored together


class TurnSearch:
    """The memory of one search at a time.

    Args:
        facing_of: the facing that each move needs, and leaves.
        turns: the quarter turns between two facings.
        owed: the fewest quarter turns still to make, by `_bearing` and facing.
        strides: the least price of a move, by the axes that it crosses: 4 for levels, 2 rows, 1 columns.
        width: the costs that a bucket spans at first; a power of two, which adds up exactly.
    """

    def __init__(
        self,
        grid: Grid,
        facing_of: memoryview,
        turns: memoryview[float],
        owed: memoryview[float],
        strides: memoryview[float],
        width: float,
    ) -> None:
        self.grid = grid
        self.facing_of, self.turns, self.owed, self.strides = facing_of, turns, owed, strides
        self.first_width, self.largest = width, sys.float_info.max
        self.per_row, self.per_level = 1.0 / grid.cols, 1.0 / grid.rows
        self.facings = Facings(len(self.grid.moves), len(turns))
        self.ring, self.heap, self.batch = Ring(SPAN), Heap(), CellList()
        self.offers = np.empty(GROUP * grid.move_count + 1, np.intp).data
        self.costs: Any = np.empty(len(self.offers)).data
        self.keys: Any = np.empty(len(self.offers)).data
        self.box = np.zeros(6, np.intp).data

    def run(self, start: int, goals: memoryview, turn_cost: float, max_cost: float) -> Any:
        """The moves of the cheapest route, last first, or None. Sets ``cost`` and ``explored``."""
        self.turn_cost, self.bound, self.width = turn_cost, max_cost, self.first_width
        self.floor, self.cost, self.bucket = 0.0, 0.0, 0
        self.found = self.explored = self.repeats = self.polls = 0
        with cython.nogil:
            self.facings.forget()
            self.facings.reserve(len(goals) + 1)
            self._aim(goals)
            place = self.facings.add_start(start)
            if place < self.goals_end:
                self.found, self.last_move, self.bound = place, 0, 0.0
            self.facings.marks[place] = WAITING
            self.ring.reserve(1)
            self.ring.add(0, place)
            while self._advance():
                self.batch.size = 0
                self.batch.reserve(self.ring.size)
                self.ring.take(self.bucket, self.batch, self.ring.size + 63)
                first = 0
                while first < self.batch.size:
                    count = self._list_moves(first, min(first + GROUP, self.batch.size))
                    self.facings.reserve(count)
                    self.ring.reserve(count)
                    self._queue(self._keep_cheaper(count))
                    first += GROUP
                    self.polls += 1
                    if self.polls & 1023 == 0:
                        with cython.gil:
                            check_signals()
            self.ring.drain(self.bucket, self.batch)
            self.heap.size = self.batch.size = 0
            if self.found:
                self.explored += 1  # other searches count the goal too
                self._walk_back()
        return np.array(self.batch.cells[: self.batch.size]) if self.found else None

    def _aim(self, goals: memoryview) -> None:
        """Give the goals the first places, and find the box round them at which estimates aim."""
        for index in range(len(goals)):
            rest = goals[index]
            self.facings.add(rest)
            for axis in range(3):
                side = self.grid.cols if axis == 0 else self.grid.rows if axis == 1 else self.grid.levels
                self.box[axis] = min(rest % side, self.box[axis] if index else side)
                self.box[axis + 3] = max(rest % side, self.box[axis + 3] if index else 0)
                rest //= side
        self.goals_end = self.facings.size

    def _advance(self) -> int:
        """Go to the lowest bucket, and fill the ring from the heap. Returns whether the search goes on."""
        if self.ring.size:
            bucket = self.ring.lowest(self.bucket)
            if bucket > self.bucket:
                self.floor += (bucket - self.bucket) * self.width
                self.bucket, self.repeats = bucket, 0
            elif self.repeats > 1024:  # waiting cells merely come up sooner than they need to
                self.width, self.repeats = max(self.width / 8, 1 / FAR), 0
        elif self.heap.size:
            self.floor, self.repeats = self.heap.keys[0], 0
        while self.heap.size:
            ahead = (self.heap.keys[0] - self.floor) / self.width
            if ahead >= SPAN:
                break
            steps = int(max(ahead, 0.0))
            self.ring.reserve(1)
            self.ring.add(self.bucket + steps, self.heap.pop())
        return self.ring.size != 0 and (self.found == 0 or self.floor < self.bound)

    def _list_moves(self, first: int, last: int) -> int:
        """Offer, as ``32 * place + move``, the legal moves of some of the batch. Returns their number."""
        count, moves, diagonal = 0, self.grid.move_count, self.grid.diagonal
        for index in range(first, last):
            place = self.batch.cells[index]
            mark, cell = self.facings.marks[place], self.facings.cells[place]
            self.facings.marks[place] = EXPLORED
            self.explored += mark == WAITING
            self.repeats += (mark == WAITING | EXPLORED) - (mark == WAITING)
            prefetch_float(self.facings.spent, place * self.facings.count)
            for side in range(-1, 2):
                prefetch_int(self.facings.places, cell + side * self.grid.cols)
            if diagonal:
                ways = self.grid.ways(cell) if mark & WAITING else 0
            else:
                ways = self.grid.moves[cell] * (mark & WAITING)
            for move in range(moves):  # here and below, counting takes the place of an unguessable branch
                self.offers[count] = 32 * place + move
                count += ways >> move & 1
        return count

    def _keep_cheaper(self, count: int) -> int:
        """Price the offers, and keep those that would lower a label, now naming the place that they enter."""
        kept, size, facings = 0, self.facings.size, self.facings.count
        for index in range(count):
            place, move = self.offers[index] >> 5, self.offers[index] & 31
            cell, facing = self.facings.cells[place], self.facing_of[move]
            cost = self.facings.spent[place * facings + facing] + self.grid.price(cell, move)
            cost = min(cost, self.largest)  # a route too dear for a float is still a route
            cell += self.grid.offsets[move]
            place = self.facings.places[cell]
            fresh = place == 0
            place += size * fresh
            self.facings.places[cell], self.facings.cells[size] = place, cell
            size += fresh
            self.offers[kept], self.costs[kept] = 32 * place + move, cost
            kept += cost < self.facings.spent[place * facings + facing]
        self.facings.size = size
        return kept

    def _queue(self, count: int) -> int:
        """Lower the labels that the offers beat, and queue their cells."""
        facings, scale, turn_cost, largest = self.facings.count, 1 / self.width, self.turn_cost, self.largest
        for index in range(count):  # in a loop of their own, several estimates are worked out at once
            place, move = self.offers[index] >> 5, self.offers[index] & 31
            key = self.costs[index] + self._estimate(self.facings.cells[place], self.facing_of[move])
            self.keys[index] = max(min(key, largest), self.floor)
        for index in range(count):
            place, move, cost = self.offers[index] >> 5, self.offers[index] & 31, self.costs[index]
            facing, key = self.facing_of[move], self.keys[index]
            if key > self.bound:
                continue
            for other in range(facings):
                label = place * facings + other
                turned = min(cost + turn_cost * self.turns[facing, other], largest)
                known, came_by = self.facings.spent[label], self.facings.came_by[label]
                self.facings.spent[label] = min(known, turned)
                self.facings.came_by[label] = came_by + (move - came_by) * (turned < known)
            if place < self.goals_end:
                self.found, self.last_move, self.bound = place, move, cost
                continue
            self.facings.marks[place] |= WAITING
            ahead = (key - self.floor) * scale
            if ahead < SPAN:
                steps = int(ahead)
                self.ring.add(self.bucket + steps, place)
            else:
                self.heap.reserve(1)
                self.heap.push(key, place)
        return 0

    def _estimate(self, cell: int, facing: int) -> float:
        """The least that the way to the box round the goals could cost, turns included."""
        line = int((cell + 0.5) * self.per_row)  # quicker than dividing, and as exact
        level = 0
        if self.grid.ndim == 3:
            level = int((line + 0.5) * self.per_level)
        col, row = cell - line * self.grid.cols, line - level * self.grid.rows
        cols = min(max(col, self.box[0]), self.box[3]) - col
        rows = min(max(row, self.box[1]), self.box[4]) - row
        levels = min(max(level, self.box[2]), self.box[5]) - level
        turning = self.turn_cost * self.owed[_bearing(levels, rows, cols), facing]
        levels, rows, cols = max(levels, -levels), max(rows, -rows), max(cols, -cols)
        if not self.grid.diagonal:
            return turning + levels * self.strides[4] + rows * self.strides[2] + cols * self.strides[1]
        most, least = max(levels, rows, cols), min(levels, rows, cols)
        middle = levels + rows + cols - most - least
        two = 4 * (levels > least) + 2 * (rows > least) + (cols > least)
        one = 4 * (levels > middle) + 2 * (rows > middle) + (cols > middle)
        slanted = least * self.strides[7] + (middle - least) * self.strides[two]
        return turning + slanted + (most - middle) * self.strides[one]

    def _walk_back(self) -> int:
        """List the route's moves in the batch, and add up their cost."""
        cell, after = self.facings.cells[self.found], self.facing_of[self.last_move]
        while True:
            move = self.facings.came_by[self.facings.places[cell] * self.facings.count + after]
            if move == START:
                return 0
            cell -= self.grid.offsets[move]
            facing = self.facing_of[move]
            self.cost += self.grid.price(cell, move)
            if self.batch.size:
                self.cost += self.turn_cost * self.turns[facing, after]
            after = facing
            self.batch.reserve(1)
            self.batch.add(move)


def _bearing(levels: int, rows: int, cols: int) -> int:
    """The signs of a displacement as digits in base 3, from 0 for negative."""
    return 13 + 9 * ((levels > 0) - (levels < 0)) + 3 * ((rows > 0) - (rows < 0)) + (cols > 0) - (cols < 0)


def sample_prices(grid: Grid) -> list[float]:
    """The prices of some straight moves, from all over the maze."""
    prices = []
    for index in range(min(len(grid.moves), 256)):
        cell, move = index * 15_485_863 % len(grid.moves), index % (2 * grid.ndim)  # by a prime
        if grid.moves[cell] >> move & 1:
            prices.append(grid.price(cell, move))
    return prices
