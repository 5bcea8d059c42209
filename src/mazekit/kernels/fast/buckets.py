"""A label-correcting search on a bucket queue (delta-stepping), for costs that are not negative.

Cells wait in buckets by their cost so far, and the lowest bucket is taken whole and unsorted. A bucket may be
wider than the cheapest move, so a cell may be explored too early; it is then queued again at its lower cost.
Once a bucket stays empty its costs are final, and they are exactly those of Dijkstra's algorithm.

Two guards keep any input near the cost of a heap: buckets narrow whenever many cells are explored again, and
cells too dear for the ring wait in a real heap. Buckets widen again only while repeats are rare overall.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.fast.ring import Ring
    from mazekit.kernels.grid import Grid
    from mazekit.kernels.native import (
        FAR,
        GOAL,
        SETTLED,
        START,
        check_signals,
        lowest_bit,
        prefetch,
        prefetch_float,
    )
    from mazekit.kernels.scratch import Scratch

    EXPLORED = 0x20  # in a mark: at some cost, whereas SETTLED here means at its present cost
    SPAN = 2047  # buckets ahead of the lowest
    GROUP = 64  # cells explored together
    REVIEW = 4096  # cells explored between reviews of the width

# Eight tolls for each set of legal moves: 0 for a move in the set, else infinity. Adding needs no branch.
_TOLLS: Any = np.where(np.arange(64)[:, None] >> np.arange(8) & 1, 0.0, np.inf).ravel().data


class BucketSearch:
    """The memory of one search at a time, beside a `Scratch`, whose trail it leaves in no useful order.

    Afterwards ``repeats`` counts the times that a cell was explored again.

    Args:
        spent: all infinity. A search writes into it the cost of each cell that it marks.
        width: the costs that a bucket spans at first.
    """

    def __init__(self, spent: memoryview[float], width: float) -> None:
        self.spent = spent
        self.first_scale = 1 / max(width, 1 / FAR)
        self.ring = Ring(SPAN)
        self.group = np.empty(GROUP, np.int32).data
        self.lowered = np.empty(26 * GROUP, np.intp).data
        self.tolls = _TOLLS
        self.stale = False

    def run(self, scratch: Scratch, starts: memoryview, last_price: float) -> int:
        """The cheapest goal, or -1. No move into a goal costs less than ``last_price``."""
        ring, trail, heap, marks, spent = self.ring, scratch.trail, scratch.heap, scratch.marks, self.spent
        self.scale, self.base, self.bucket = self.first_scale, 0.0, 0
        self.found, self.best, self.last_price, self.finishing = -1, FAR, last_price, False
        self.work = self.repeats = self.reviewed = self.steps = 0
        grid = scratch.grid
        plain = not grid.mean
        for index in range(2 * grid.ndim):
            plain = plain and grid.lengths[index] == 1
        with cython.nogil:
            if self.stale:
                for cell in range(len(spent)):
                    spent[cell] = FAR
            ring.reserve(len(starts))
            for index in range(len(starts)):
                cell = starts[index]
                marks[cell] |= START
                spent[cell] = 0.0
                ring.add(0, cell)
                if marks[cell] & GOAL:
                    self.found, self.best = cell, 0.0
            while self._advance(scratch):
                scratch.make_room(trail.size, ring.size)
                first = trail.size
                ring.take(self.bucket, trail, ring.size + 63)
                while first < trail.size:
                    last = min(first + GROUP, trail.size)
                    count = self._select(scratch, trail.cells, first, last, marks, spent, self.group)
                    if plain:  # two calls, so that the compiler makes a version for each
                        count = _relax(grid, self.group, count, spent, self.tolls, self.lowered, True)
                    else:
                        count = _relax(grid, self.group, count, spent, self.tolls, self.lowered, False)
                    ring.reserve(count)
                    self._queue(scratch, count, marks, spent, self.lowered)
                    first = last
                if self.work - self.reviewed >= max(REVIEW, ring.size):
                    self._review(scratch)
            self.repeats = self.work - scratch.explored
            scratch.explored += self.found >= 0  # other searches count the goal too
            ring.drain(self.bucket, trail)
            trail.reserve(heap.size)
            for index in range(heap.size):
                trail.add(heap.cells[index])
        return self.found

    def forget(self, scratch: Scratch) -> None:
        """Undo the last search. After a long one that is left to the next, which may never come."""
        self.stale = scratch.dropped
        for index in range(0 if self.stale else scratch.trail.size):
            self.spent[scratch.trail.cells[index]] = FAR

    def _advance(self, scratch: Scratch) -> int:
        """Go to the lowest bucket, and fill the ring from the heap. Returns whether the search goes on."""
        if self.finishing:
            return self.ring.tops[self.bucket & SPAN] != 0
        if self.ring.size:
            bucket = self.ring.lowest(self.bucket)
            self.steps += bucket - self.bucket
            self.bucket = bucket
        elif scratch.heap.size:
            self.base, self.bucket = scratch.heap.keys[0], 0
        while scratch.heap.size:
            place = (scratch.heap.keys[0] - self.base) * self.scale
            if place >= self.bucket + SPAN:
                break
            bucket = int(place)
            self.steps += 1
            self.ring.reserve(1)
            self.ring.add(bucket, scratch.heap.pop())
        return self.ring.size != 0

    def _review(self, scratch: Scratch) -> int:
        """Narrow the buckets if they have lately repeated much work, or widen them if they held few cells."""
        work, repeats, steps = self.work - self.reviewed, self.work - scratch.explored, self.steps
        self.steps = 0
        if 2 * (repeats - self.repeats) > work:
            span = self._empty_ring(scratch)  # a width that spans every waiting cell sorts nothing
            self.scale = min(4 * max(self.scale, 1 / span if span > 0 else 0.0), FAR)
        elif 8 * steps > work and 2 * repeats < scratch.explored:
            self._empty_ring(scratch)
            self.scale = max(self.scale / 8, 1 / FAR)
        self.reviewed, self.repeats = self.work, repeats
        return 0

    def _empty_ring(self, scratch: Scratch) -> float:
        """Move its cells to the heap, on their way to buckets of another width. Returns their costs' span."""
        first, least, most = scratch.trail.size, FAR, 0.0
        self.ring.drain(self.bucket, scratch.trail)
        scratch.heap.reserve(scratch.trail.size - first)
        for index in range(first, scratch.trail.size):
            cell = scratch.trail.cells[index]
            if not scratch.marks[cell] & SETTLED:
                scratch.heap.push(self.spent[cell], cell)
                least, most = min(least, self.spent[cell]), max(most, self.spent[cell])
        self.finishing = False
        self.steps = first - scratch.trail.size  # their return is no sign of narrow buckets
        return most - least

    def _select(
        self,
        scratch: Scratch,
        cells: memoryview,
        first: int,
        last: int,
        marks: memoryview,
        spent: memoryview[float],
        group: memoryview,
    ) -> int:
        """List and count those of some cells that are worth exploring."""
        count, fresh = 0, 0
        for index in range(first, last):
            cell = cells[index]
            if self.found >= 0 and spent[cell] + self.last_price >= self.best:
                self.finishing = True  # later buckets are dearer still
                continue
            mark = marks[cell]
            marks[cell] = mark | SETTLED | EXPLORED
            group[count] = cell
            count += mark & SETTLED == 0
            fresh += mark & EXPLORED == 0
            if not scratch.grid.diagonal:  # with diagonals, a neighbour has brought these in already
                for side in range(-1, 2):
                    prefetch_float(spent, cell + side * scratch.grid.cols)
                    prefetch_float(scratch.grid.prices, cell + side * scratch.grid.cols)
        scratch.explored += fresh
        self.work += count
        if self.work & (16 * REVIEW - 1) < count:
            with cython.gil:
                check_signals()
        return count

    def _queue(
        self, scratch: Scratch, count: int, marks: memoryview, spent: memoryview[float], lowered: memoryview
    ) -> int:
        """Mark and queue the cells that `_relax` listed."""
        stride, base, scale, added = scratch.grid.price_stride, self.base, self.scale, count
        horizon = float(self.bucket + SPAN)
        for index in range(count):
            cell, move = lowered[index] >> 5, lowered[index] & 31
            ahead = cell + 3 * scratch.grid.offsets[move]  # ask now for what later buckets will need
            prefetch_float(spent, ahead)
            prefetch_float(scratch.grid.prices, ahead * stride)
            prefetch(marks, ahead)
            prefetch(scratch.grid.moves, ahead)
            cost, mark = spent[cell], marks[cell]
            marks[cell] = mark & (GOAL | EXPLORED) | move + 1
            if mark & GOAL and cost < self.best:
                self.found, self.best = cell, cost
            place = (cost - base) * scale
            if place < horizon:  # `Ring.add`, written out so that it is inlined
                slot = int(place)
                top = self.ring.tops[slot & SPAN]
                if top & 63 == 0:
                    top = self.ring.extend(top)
                self.ring.pool.cells[top] = cell
                self.ring.tops[slot & SPAN] = top + 1
            else:
                added -= 1
                scratch.heap.reserve(1)
                scratch.heap.push(cost, cell)
        self.ring.size += added
        return 0


def _relax(
    grid: Grid,
    group: memoryview,
    size: int,
    spent: memoryview[float],
    tolls: memoryview[float],
    lowered: memoryview,
    plain: bool,
) -> int:
    """Lower the costs of some cells' neighbours, and list and count those, each as ``32 * cell + move``.

    If ``plain``, straight moves have the length 1 and no price is a mean.
    """
    cols, plane, stride, moves = grid.cols, grid.rows * grid.cols, grid.price_stride, grid.move_count
    side = grid.price_offsets[3]  # from a cell's price to that of its move east: 0 if it pays on leaving
    line, sheet, count = cols * side, plane * side, 0
    # A mean is taken as a sum of two prices, at half the length.
    mean = not plain and grid.mean
    half = 0.5 if mean else 1.0
    tall, wide = 1.0 if plain else half * grid.lengths[0], 1.0 if plain else half * grid.lengths[2]
    root = half * grid.lengths[moves - 1]
    deep = 1.0 if plain else root
    # The usual rules of movement are written out, but for cells whose neighbours may lie outside the arrays.
    margin = len(spent) if stride > 1 or moves > 8 else plane if grid.ndim == 3 else cols + 1
    for index in range(size):
        cell = group[index]
        cost, place = spent[cell], cell * stride
        own = grid.prices[place] if mean else -0.0  # unlike 0.0, the compiler need not add this
        if not margin <= cell < len(spent) - margin:
            ways = grid.ways(cell)
            while ways:
                move = lowest_bit(ways)
                ways &= ways - 1
                price = grid.prices[place + grid.price_offsets[move]]
                price = half * grid.lengths[move] * (own + price)
                count = _offer(spent, lowered, count, cell + grid.offsets[move], move, cost + price)
            continue
        ways = grid.moves[cell]
        price = tolls[8 * ways] + tall * (own + grid.prices[place - line])
        count = _offer(spent, lowered, count, cell - cols, 0, cost + price)
        price = tolls[8 * ways + 1] + tall * (own + grid.prices[place + line])
        count = _offer(spent, lowered, count, cell + cols, 1, cost + price)
        price = tolls[8 * ways + 2] + wide * (own + grid.prices[place - side])
        count = _offer(spent, lowered, count, cell - 1, 2, cost + price)
        price = tolls[8 * ways + 3] + wide * (own + grid.prices[place + side])
        count = _offer(spent, lowered, count, cell + 1, 3, cost + price)
        if moves == 6:
            price = tolls[8 * ways + 4] + deep * (own + grid.prices[place + sheet])
            count = _offer(spent, lowered, count, cell + plane, 4, cost + price)
            price = tolls[8 * ways + 5] + deep * (own + grid.prices[place - sheet])
            count = _offer(spent, lowered, count, cell - plane, 5, cost + price)
        elif moves == 8:
            ways = _flat_diagonals(grid, cell, ways)
            price = tolls[8 * ways] + root * (own + grid.prices[place - line - side])
            count = _offer(spent, lowered, count, cell - cols - 1, 4, cost + price)
            price = tolls[8 * ways + 1] + root * (own + grid.prices[place - line + side])
            count = _offer(spent, lowered, count, cell - cols + 1, 5, cost + price)
            price = tolls[8 * ways + 2] + root * (own + grid.prices[place + line - side])
            count = _offer(spent, lowered, count, cell + cols - 1, 6, cost + price)
            price = tolls[8 * ways + 3] + root * (own + grid.prices[place + line + side])
            count = _offer(spent, lowered, count, cell + cols + 1, 7, cost + price)
    return count


def _offer(
    spent: memoryview[float], lowered: memoryview, count: int, cell: int, move: int, cost: float
) -> int:
    """Take a cost if it is lower, with no branch on the outcome, which the processor could not guess."""
    known = spent[cell]
    spent[cell] = min(known, cost)
    lowered[count] = 32 * cell + move
    return count + (cost < known)


def _flat_diagonals(grid: Grid, cell: int, ways: int) -> int:
    """The diagonal bits of `Grid.ways` in 2D: north-west, north-east, south-west and south-east."""
    north, south = grid.moves[cell - grid.cols], grid.moves[cell + grid.cols]
    west, east = grid.moves[cell - 1] & 3, grid.moves[cell + 1] & 3
    # Adding its second bit to a pair of bits spreads them apart, to stand for the north and south corners.
    first_steps = ((ways & 3) + (ways & 2)) * (ways >> 2)
    return first_steps & (north >> 2 | south & 12) & (west + (west & 2) + 2 * (east + (east & 2)))


def price_range(prices: memoryview[float], barred: memoryview) -> tuple[float, float]:
    """The least and the most of the prices that are not barred, in one pass and with no copy."""
    least, most = float("inf"), float("-inf")
    for index in range(len(prices)):
        price = prices[index]
        if not least <= price <= most and not barred[index]:
            least, most = min(least, price), max(most, price)
    return least, most
