"""Dijkstra's algorithm on a bucket queue, for costs that are not negative.

Cells wait in buckets by their cost so far. If no bucket is wider than the cheapest move, every cell in the
lowest bucket has its final cost, so nothing needs sorting (`search`, `EntrySearch`). Moves that cost nothing,
or a wide range of costs, need coarser buckets, and then a small heap sorts the lowest one (`search_coarse`).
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
    from mazekit.kernels.queues import CellList, Heap
    from mazekit.kernels.scratch import Scratch


class Ring:
    """A circular bucket queue. Waiting costs differ by at most the dearest move, so buckets are reused.

    Each bucket is a chain of 64-place chunks from one pool, so memory grows only with the frontier.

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
        self.horizon = 0  # for coarse buckets: cells in lower ones belong in the search's heap

    def reserve(self, extra: int) -> int:
        return self.pool.reserve(64 * (min(extra, self.mask + 1) + (extra >> 5)))

    def add(self, cost: float, cell: int) -> None:
        bucket = int(cost * self.scale)
        top = self.tops[bucket & self.mask]
        if top & 63 == 0:
            top = self.extend(top)
        self.pool.cells[top] = cell
        self.tops[bucket & self.mask] = top + 1
        self.size += 1

    def extend(self, top: int) -> int:
        """Chain a chunk to a bucket that is full or empty. Returns the chunk's first place."""
        chunk = self.spare
        if chunk:
            self.spare = self.pool.cells[chunk]
        else:
            chunk = self.pool.size
            self.pool.size += 64
        self.pool.cells[chunk] = top
        return chunk + 1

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

    def is_near(self, cost: float, heap_size: int) -> bool:
        """Whether a cell belongs in the heap. A few all do, to save stepping over empty buckets."""
        bucket = int(cost * self.scale)
        if self.size == 0 and heap_size < 64:
            self.horizon = max(self.horizon, bucket + 1)
        return bucket < self.horizon

    def advance(self, into: CellList) -> int:
        """Move the horizon past the lowest bucket, or all if few cells are left, and list their cells."""
        into.reserve(self.size)
        few = self.size < 64
        while True:
            self.horizon = self.lowest(self.horizon) + 1
            self.take(self.horizon - 1, into, self.size + 63)
            if not (few and self.size):
                return 0

    def relieve(self, heap: Heap) -> int:
        """Take back the cells of a heap that has grown large under a distant horizon."""
        if heap.size >= 256 and heap.keys[0] * self.scale < self.horizon - 1:
            self.horizon = int(heap.keys[0] * self.scale)
            self.reserve(heap.size)
            for index in range(heap.size):
                self.add(heap.keys[index], heap.cells[index])
            heap.size = 0
        return 0

    def drain(self, bucket: int, into: CellList) -> int:
        """Move every cell to the end of a list."""
        self.horizon = 0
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
    trail, marks = scratch.trail, scratch.marks
    bucket, found = 0, -1
    with cython.nogil:
        _begin(scratch, ring, starts, spent)
        # A goal's bucket is finished, since it may hold a cheaper goal.
        while ring.size and (found < 0 or ring.lowest(bucket) == bucket):
            bucket = ring.lowest(bucket)
            scratch.make_room(trail.size, BATCH)
            first = trail.size
            ring.take(bucket, trail, BATCH)
            last, trail.size = trail.size, first
            ring.reserve((last - first) * scratch.grid.move_count)
            for index in range(first, last):
                _fetch_around(scratch, spent, trail.cells[min(index + 4, last - 1)])
                cell = trail.cells[index]
                if marks[cell] & SETTLED:  # an outdated entry
                    continue
                if marks[cell] & GOAL and (found < 0 or spent[cell] < spent[found]):
                    found = cell
                _settle(scratch, ring, spent, cell, False)
        ring.drain(bucket, trail)
    return found


def search_coarse(scratch: Scratch, ring: Ring, starts: memoryview, spent: memoryview[float]) -> int:
    """`search` for buckets that are wider than the cheapest move."""
    trail, marks, heap = scratch.trail, scratch.marks, scratch.heap
    found, rounds = -1, 0
    with cython.nogil:
        _begin(scratch, ring, starts, spent)
        while found < 0 and (heap.size or ring.size):
            if rounds & 63 == 0:
                scratch.make_room(trail.size, 64)
                ring.relieve(heap)
                ring.reserve(64 * scratch.grid.move_count)
            rounds += 1
            if heap.size == 0:
                _sort(scratch, ring, spent)
                continue
            cell = heap.pop()
            if not marks[cell] & SETTLED:
                found = cell if marks[cell] & GOAL else -1
                heap.reserve(scratch.grid.move_count)
                _settle(scratch, ring, spent, cell, True)
        ring.drain(0, trail)
        trail.reserve(heap.size)
        for index in range(heap.size):
            trail.add(heap.cells[index])
    return found


def _begin(scratch: Scratch, ring: Ring, starts: memoryview, spent: memoryview[float]) -> int:
    ring.reserve(len(starts))
    for index in range(len(starts)):
        scratch.marks[starts[index]] |= START
        spent[starts[index]] = 0.0
        ring.add(0.0, starts[index])
    return 0


def _sort(scratch: Scratch, ring: Ring, spent: memoryview[float]) -> int:
    """Move the nearest cells into the heap."""
    scratch.stack.size = 0
    ring.advance(scratch.stack)
    scratch.heap.reserve(scratch.stack.size)
    for index in range(scratch.stack.size):
        _fetch_around(scratch, spent, scratch.stack.cells[index])
    for index in range(scratch.stack.size):
        cell = scratch.stack.cells[index]
        if not scratch.marks[cell] & SETTLED:
            scratch.heap.push(spent[cell], cell)
    return 0


def _fetch_around(scratch: Scratch, spent: memoryview[float], cell: int) -> None:
    prefetch(scratch.grid.moves, cell)
    for side in range(-1, 2):
        near = cell + side * scratch.grid.cols
        prefetch(scratch.marks, near)
        prefetch_float(spent, near)
        prefetch_float(scratch.grid.prices, near * scratch.grid.price_stride)


def _settle(scratch: Scratch, ring: Ring, spent: memoryview[float], cell: int, coarse: bool) -> None:
    """Queue the neighbours that a cell brings nearer."""
    scratch.marks[cell] |= SETTLED
    scratch.trail.add(cell)
    scratch.explored += 1
    ways, better = scratch.grid.ways(cell), 0
    while ways:  # with no branch on the outcome, which the processor could not guess
        move = lowest_bit(ways)
        ways &= ways - 1
        neighbour = cell + scratch.grid.offsets[move]
        better |= (scratch.marks[neighbour] & SETTLED == 0) << move
    while better:
        move = lowest_bit(better)
        better &= better - 1
        neighbour = cell + scratch.grid.offsets[move]
        cost = spent[cell] + _price(scratch, cell, move)
        if scratch.marks[neighbour] & CAME_BY and cost >= spent[neighbour]:
            continue
        spent[neighbour] = cost
        scratch.marks[neighbour] = scratch.marks[neighbour] & GOAL | move + 1
        if coarse and ring.is_near(cost, scratch.heap.size):
            scratch.heap.push(cost, neighbour)
        else:
            ring.add(cost, neighbour)


def _price(scratch: Scratch, cell: int, move: int) -> float:
    """`Grid.price`, here so that it can be inlined."""
    place = cell * scratch.grid.price_stride + scratch.grid.price_offsets[move]
    return scratch.grid.lengths[move] * scratch.grid.prices[place]


class EntrySearch:
    """Dijkstra's algorithm for straight moves that are priced by the cell entered.

    Every way into a cell has the same price, so the first to reach it is the cheapest. A cell is therefore
    queued just once, and no comparison needs a branch.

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
