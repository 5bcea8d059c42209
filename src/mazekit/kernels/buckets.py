"""Dijkstra's search on a ring of buckets, for costs above zero that span a modest range.

No bucket is wider than the cheapest move, so every cell in the lowest has its final cost.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import (
        BATCH,
        CAME_BY,
        GOAL,
        SETTLED,
        START,
        check_signals,
        lowest_bit,
        prefetch,
        prefetch_float,
    )
    from mazekit.kernels.queues import CellList
    from mazekit.kernels.scratch import Scratch


class Ring:
    """Buckets of cells, each a chain of 64-place chunks from one pool, so that memory follows the frontier.

    A chunk starts with the previous top of its bucket or, if it is spare, the next spare chunk. Chunk 0 is
    never used, so 0 means none. Reserve room first; adding never checks for it.
    """

    def __init__(self, width: float, dearest: float) -> None:
        """A bucket spans ``width`` in cost, and no move costs more than ``dearest``."""
        self.scale = 1 / width
        self.mask = (1 << (int(dearest / width) + 2).bit_length()) - 1
        self.tops = np.zeros(self.mask + 1, np.intp).data
        self.pool = CellList()
        self.pool.reserve(64)
        self.pool.size = 64
        self.spare = 0
        self.size = 0

    def reserve(self, extra: int) -> int:
        return self.pool.reserve(64 * (min(extra, self.mask + 1) + (extra >> 5)))

    def add(self, cost: float, cell: int) -> None:
        bucket = int(cost * self.scale)
        top = self.tops[bucket & self.mask]
        if top & 63 == 0:
            chunk = self.spare
            if chunk:
                self.spare = self.pool.cells[chunk]
            else:
                chunk = self.pool.size
                self.pool.size += 64
            self.pool.cells[chunk] = top
            top = chunk + 1
        self.pool.cells[top] = cell
        self.tops[bucket & self.mask] = top + 1
        self.size += 1

    def lowest(self, bucket: int) -> int:
        """The first bucket from this one on that holds a cell. There must be one."""
        while self.tops[bucket & self.mask] == 0:
            bucket += 1
        return bucket

    def take(self, bucket: int, into: CellList, most: int) -> None:
        """Move whole chunks of a bucket, up to ``most`` cells, to the end of a list that has the room."""
        top, size = self.tops[bucket & self.mask], into.size
        while top and size - into.size + 63 <= most:
            chunk = (top - 1) & ~63
            for place in range(chunk + 1, top):
                into.cells[size] = self.pool.cells[place]
                size += 1
            top = self.pool.cells[chunk]
            self.pool.cells[chunk] = self.spare
            self.spare = chunk
        self.tops[bucket & self.mask] = top
        self.size -= size - into.size
        into.size = size

    def drain(self, bucket: int, into: CellList) -> int:
        """Move every cell to the end of a list."""
        into.reserve(self.size)
        while self.size:
            bucket = self.lowest(bucket)
            self.take(bucket, into, self.size + 63)
        return 0


def price_range(prices: memoryview[float], payable: memoryview) -> tuple[float, float]:
    """The least and the most of the payable prices, in one pass and with no copy."""
    least, most = float("inf"), float("-inf")
    for index in range(len(prices)):
        price = prices[index]
        if not least <= price <= most and payable[index]:
            least, most = min(least, price), max(most, price)
    return least, most


def search(scratch: Scratch, ring: Ring, starts: memoryview, spent: memoryview[float]) -> int:
    """The cheapest goal, or -1. Writes into ``spent`` the cost of each cell that it marks."""
    grid, trail, marks, offsets = scratch.grid, scratch.trail, scratch.marks, scratch.grid.offsets
    bucket, found = 0, -1
    with cython.nogil:
        ring.reserve(len(starts))
        for index in range(len(starts)):
            marks[starts[index]] |= START
            spent[starts[index]] = 0.0
            ring.add(0.0, starts[index])
        # A goal's bucket is finished, since it may hold a cheaper goal.
        while ring.size and (found < 0 or ring.lowest(bucket) == bucket):
            bucket = ring.lowest(bucket)
            scratch.make_room(trail.size, BATCH)
            first = trail.size
            ring.take(bucket, trail, BATCH)
            last, trail.size = trail.size, first
            ring.reserve((last - first) * grid.move_count)
            for index in range(first, last):
                prefetch(marks, trail.cells[min(index + 8, last - 1)])
                prefetch_float(spent, trail.cells[min(index + 8, last - 1)])
                cell = trail.cells[index]
                if marks[cell] & SETTLED:  # an outdated entry
                    continue
                marks[cell] |= SETTLED
                trail.add(cell)
                if marks[cell] & GOAL and (found < 0 or spent[cell] < spent[found]):
                    found = cell
                ways = grid.ways(cell)
                while ways:
                    move = lowest_bit(ways)
                    ways &= ways - 1
                    neighbour = cell + offsets[move]
                    mark = marks[neighbour]
                    if not mark & SETTLED:
                        cost = spent[cell] + grid.price(cell, move)
                        if mark & CAME_BY == 0 or cost < spent[neighbour]:
                            spent[neighbour] = cost
                            marks[neighbour] = mark & GOAL | move + 1
                            ring.add(cost, neighbour)
            scratch.explored += trail.size - first
        ring.drain(bucket, trail)
    return found


class EntrySearch:
    """For straight moves priced by the cell entered. Then a cell's cost is known as soon as it is reached,
    so it is queued just once, and no comparison needs a branch.

    Cells are numbered in a box with a solid rim, in which rows are ``line`` apart and levels ``plane``
    (0 in 2D).

    Args:
        unreached: 1 for each open cell that has not been reached.
        spent: a reached cell's cost; else its price times ``inflation``, which exceeds any cost.
    """

    def __init__(
        self,
        ring: Ring,
        unreached: memoryview,
        spent: memoryview[float],
        line: int,
        plane: int,
        inflation: float,
    ) -> None:
        self.ring = ring
        self.unreached = unreached
        self.spent = spent
        self.line, self.plane = line, plane
        self.deflation = 1 / inflation
        self.fresh = np.empty(6 * BATCH + 1, np.int32).data
        self.trail = CellList()
        self.dropped = False

    def run(self, starts: memoryview, goal: int) -> int:
        """Search until ``goal`` is reached, if it is not -1. Returns how many cells were explored.

        Afterwards ``trail`` lists the reached cells, unless there were so many that it was ``dropped``.
        """
        ring, trail, unreached, spent, fresh = self.ring, self.trail, self.unreached, self.spent, self.fresh
        bucket, explored, rounds = 0, 0, 0
        trail.size, self.dropped = 0, False
        with cython.nogil:
            ring.reserve(len(starts))
            for index in range(len(starts)):
                unreached[starts[index]] = 0
                spent[starts[index]] = 0.0
                ring.add(0.0, starts[index])
            while ring.size and (goal < 0 or unreached[goal]):
                if trail.size > len(spent) >> 4:
                    trail.size, self.dropped = 0, True
                bucket, first = ring.lowest(bucket), trail.size
                trail.reserve(BATCH)
                ring.take(bucket, trail, BATCH)
                explored += trail.size - first
                count = self._discover(trail.cells, first, trail.size, unreached, fresh)
                ring.reserve(count)
                self._price(ring, fresh, count, spent)
                rounds += 1
                if rounds & 1023 == 0:
                    with cython.gil:
                        check_signals()
            ring.drain(bucket, trail)
        return explored

    def _discover(
        self, cells: memoryview, first: int, last: int, unreached: memoryview, fresh: memoryview
    ) -> int:
        """List and count the unreached neighbours of some cells."""
        count, line, plane = 0, self.line, self.plane
        for index in range(first, last):
            ahead = cells[min(index + 12, last - 1)]
            for side in range(-1, 2):
                prefetch(unreached, ahead + side * line)
            cell = cells[index]
            count = _visit(unreached, fresh, count, cell, 1)
            count = _visit(unreached, fresh, count, cell, line)
            if plane:
                count = _visit(unreached, fresh, count, cell, plane)
        return count

    def _price(self, ring: Ring, fresh: memoryview, count: int, spent: memoryview[float]) -> None:
        """Queue each fresh cell by way of its cheapest neighbour, which an earlier bucket has priced."""
        line, plane, deflation = self.line, self.plane, self.deflation
        for index in range(count):
            ahead = fresh[min(index + 12, count - 1)]
            for side in range(-1, 2):
                prefetch_float(spent, ahead + side * line)
            cell = fresh[index]
            least = min(spent[cell - 1], spent[cell + 1], spent[cell - line], spent[cell + line])
            if plane:
                prefetch_float(spent, ahead - plane)
                prefetch_float(spent, ahead + plane)
                least = min(least, spent[cell - plane], spent[cell + plane])
            cost = least + spent[cell] * deflation
            spent[cell] = cost
            ring.add(cost, cell)

    def route(self, goal: int) -> Any:
        """The cells of a cheapest route to a reached one, which lead downhill from it."""
        cells, spent, cell = CellList(), self.spent, goal
        with cython.nogil:
            while True:
                cells.reserve(1)
                cells.add(cell)
                if spent[cell] == 0:
                    break
                here = cell
                for axis in range(3):
                    stride = self.plane if axis == 0 else self.line if axis == 1 else 1
                    cell = here - stride if spent[here - stride] < spent[cell] else cell
                    cell = here + stride if spent[here + stride] < spent[cell] else cell
        return np.asarray(cells.cells)[: cells.size][::-1]


def _visit(unreached: memoryview, fresh: memoryview, count: int, cell: int, stride: int) -> int:
    """Append to ``fresh`` whichever of a cell's two neighbours along an axis are unreached."""
    before, after = unreached[cell - stride], unreached[cell + stride]
    unreached[cell - stride] = unreached[cell + stride] = 0
    fresh[count] = cell - stride
    fresh[count + before] = cell + stride
    return count + before + after
