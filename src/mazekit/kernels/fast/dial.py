"""Dial's algorithm: Dijkstra's, with a bucket for each whole cost.

Moves must be straight, and priced by the cell entered at a whole number from 0 to 247. A cell then needs one
byte: its price until it is reached, and afterwards the move that entered it. No cost is stored, because the
number of a cell's bucket is its cost. `CoarseDial` lifts the limit on prices.

A `Maze` keeps small whole costs in bytes and widens them when ``costs`` is first read, so code on the way to
this search reads ``_costs``.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.fast.buckets import Ring
    from mazekit.kernels.native import BATCH, check_signals, lowest_bit, prefetch, prefetch_float
    from mazekit.kernels.queues import CellList, Heap

    ENTERED = 248  # plus the number of the move; any lower byte is a price
    WALL = 255  # or the start


class Dial:
    """The memory of one search at a time.

    ``box`` has each cell's byte, inside a rim of walls. Each move adds one of the ``offsets`` to an index.
    """

    def __init__(self, ring: Ring, box: memoryview, offsets: memoryview) -> None:
        self.ring = ring
        self.box = box
        self.offsets = offsets
        self.fresh = np.empty(BATCH, np.int32).data
        self.trail = CellList()
        self.dropped = False
        self.rounds = 0

    def run(self, start: int, goal: int) -> tuple[float, int]:
        """The cost of reaching ``goal``, or -1, and how many cells were explored.

        Afterwards ``trail`` lists the reached cells, unless there were so many that it was ``dropped``.
        """
        ring, trail, box, offsets, fresh = self.ring, self.trail, self.box, self.offsets, self.fresh
        cost, explored = 0, 0
        last_price = 0 if start == goal else box[goal]
        trail.size, self.dropped = 0, False
        with cython.nogil:
            box[start] = WALL
            ring.reserve(1)
            ring.add(0.0, start)
            while ring.size and box[goal] < ENTERED:
                self._make_room(BATCH)
                cost, first = ring.lowest(cost), trail.size
                ring.take(cost, trail, BATCH)
                explored += trail.size - first
                ring.reserve(len(offsets) * (trail.size - first))
                # One move at a time, since then no two cells have the same neighbour.
                for move in range(len(offsets)):
                    count = _discover(box, trail.cells, first, trail.size, offsets[move], fresh)
                    _enter(box, fresh, count, ENTERED + move, ring, ring.tops, ring.pool.cells, cost)
            ring.drain(cost, trail)
        return (cost + last_price if box[goal] >= ENTERED else -1), explored

    def _make_room(self, extra: int) -> int:
        """Reserve places on the trail, and now and then let Ctrl-C through."""
        self.rounds += 1
        if self.rounds & 1023 == 0:
            with cython.gil:
                check_signals()
        if self.dropped or self.trail.size > len(self.box) >> 6:
            self.trail.size, self.dropped = 0, True
        return self.trail.reserve(extra)

    def route(self, goal: int) -> Any:
        """The cells of a cheapest route to a reached one."""
        cells, cell = CellList(), goal
        with cython.nogil:
            while True:
                cells.reserve(1)
                cells.add(cell)
                if self.box[cell] == WALL:
                    break
                cell -= self.offsets[self.box[cell] - ENTERED]
        return np.asarray(cells.cells)[: cells.size][::-1]


class CoarseDial(Dial):
    """`Dial` for prices of any size. A bucket spans many costs, so a small heap sorts the lowest one.

    In ``box`` every price is 0. ``spent`` holds the real one, until the cell's cost replaces it.
    """

    def __init__(self, ring: Ring, box: memoryview, offsets: memoryview, spent: memoryview[float]) -> None:
        Dial.__init__(self, ring, box, offsets)
        self.spent = spent
        self.heap = Heap()

    def run(self, start: int, goal: int) -> tuple[float, int]:
        ring, trail, heap, box, spent = self.ring, self.trail, self.heap, self.box, self.spent
        explored = 0
        trail.size, self.dropped = 0, False
        with cython.nogil:
            box[start], spent[start] = WALL, 0.0
            ring.reserve(1)
            ring.add(0.0, start)
            while (heap.size or ring.size) and box[goal] < ENTERED:
                if explored & 63 == 0:
                    self._make_room(64)
                    ring.relieve(heap)
                    ring.reserve(64 * len(self.offsets))
                if heap.size == 0:
                    self._sort()
                explored += 1
                heap.reserve(len(self.offsets))
                cell = heap.pop()
                trail.add(cell)
                ways = 0
                for move in range(len(self.offsets)):
                    ways |= (box[cell + self.offsets[move]] < ENTERED) << move
                while ways:
                    move = lowest_bit(ways)
                    ways &= ways - 1
                    near = cell + self.offsets[move]
                    box[near] = ENTERED + move
                    spent[near] = cost = spent[cell] + spent[near]
                    if ring.is_near(cost, heap.size):
                        self._fetch_around(near)
                        heap.push(cost, near)
                    else:
                        ring.add(cost, near)
            ring.drain(0, trail)
            trail.reserve(heap.size)
            for index in range(heap.size):
                trail.add(heap.cells[index])
            heap.size = 0
        return (spent[goal] if box[goal] >= ENTERED else -1), explored

    def _sort(self) -> int:
        """Move the nearest cells into the heap, by way of the end of the trail."""
        first = self.trail.size
        self.ring.advance(self.trail)
        self.heap.reserve(self.trail.size - first)
        for index in range(first, self.trail.size):
            self._fetch_around(self.trail.cells[index])
        for index in range(first, self.trail.size):
            self.heap.push(self.spent[self.trail.cells[index]], self.trail.cells[index])
        self.trail.size = first
        return 0

    def _fetch_around(self, cell: int) -> None:
        for move in range(1, len(self.offsets)):
            prefetch(self.box, cell + self.offsets[move])
            prefetch_float(self.spent, cell + self.offsets[move])


def _discover(
    box: memoryview, cells: memoryview, first: int, last: int, offset: int, fresh: memoryview
) -> int:
    """List and count the unreached cells that one move leads to, with no branch to mispredict."""
    count = 0
    for index in range(first, last):
        cell = cells[index] + offset
        fresh[count] = cell
        count += box[cell] < ENTERED
    return count


def _enter(
    box: memoryview,
    fresh: memoryview,
    count: int,
    mark: int,
    ring: Ring,
    tops: memoryview,
    pool: memoryview,
    cost: int,
) -> None:
    """Mark and queue the fresh cells. This is `Ring.add`, written out to keep its buffers in registers."""
    mask = ring.mask
    for index in range(count):
        cell = fresh[index]
        slot = (cost + box[cell]) & mask
        box[cell] = mark
        top = tops[slot]
        if top & 63 == 0:
            top = ring.extend(top)
        pool[top] = cell
        tops[slot] = top + 1
    ring.size += count
