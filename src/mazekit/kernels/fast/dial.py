"""Dial's algorithm: Dijkstra's, with a bucket for each whole cost.

Moves must be straight, and priced by the cell entered at a whole number from 0 to 247. A cell then needs one
byte: its price until it is reached, and afterwards the move that entered it. No cost is stored, because the
number of a cell's bucket is its cost.

A `Maze` keeps small whole costs in bytes and widens them when ``costs`` is first read, so code on the way to
this search reads ``_costs``.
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
    from mazekit.kernels.fast.ring import Ring
    from mazekit.kernels.native import BATCH, check_signals, lowest_bit, prefetch
    from mazekit.kernels.queues import CellList

    ENTERED = 248  # plus the number of the move; any lower byte is a price
    WALL = 255  # or a start
    ALL_BITS = 2**64 - 1


class Dial:
    """The memory of one search at a time.

    ``box`` has each cell's byte, inside a rim of walls. Each move adds one of the ``offsets`` to an index.
    If ``prepaid``, a route pays for its start too. A search gives up beyond ``max_cost``.
    """

    def __init__(self, box: memoryview, offsets: memoryview) -> None:
        self.ring = Ring(ENTERED)
        self.box = box
        self.offsets = offsets
        self.prices = np.zeros(64, np.uint8).data
        words = np.zeros(8, np.uint64)
        self.words, self.unreached = words.data, words.view(np.uint8).data
        # Multiplying by this packs a word's eight bytes, each 0 or 1, into the bits of its top byte.
        self.packer = int.from_bytes(bytes([128, 64, 32, 16, 8, 4, 2, 1]), sys.byteorder)
        self.trail = CellList()
        self.dropped = False
        self.rounds = 0
        self.prepaid, self.max_cost = False, float("inf")

    def run(self, starts: memoryview, goal: int, spent: memoryview[float]) -> tuple[float, int]:
        """The cost of reaching ``goal``, or -1, and how many cells were explored.

        With -1 for a goal, the cost of every reachable cell is written to its place in ``spent``.
        Afterwards ``trail`` lists the reached cells, unless there were so many that it was ``dropped``.
        """
        ring, trail, box = self.ring, self.trail, self.box
        cost, explored = 0, 0
        trail.size, self.dropped = 0, False
        with cython.nogil:
            ring.reserve(len(starts))
            for index in range(len(starts)):
                if box[starts[index]] != WALL:
                    ring.add(box[starts[index]] if self.prepaid else 0, starts[index])
                    box[starts[index]] = WALL
            last_price = box[goal] if goal >= 0 and box[goal] < ENTERED else 0
            while ring.size and (goal < 0 or box[goal] < ENTERED):
                self._make_room(BATCH)
                cost, first = ring.lowest(cost), trail.size
                if cost > self.max_cost:
                    break
                ring.take(cost, trail, BATCH)
                explored += trail.size - first
                if goal < 0:
                    _note(trail.cells, first, trail.size, spent, cost)
                ring.reserve(len(self.offsets) * (trail.size - first))
                self._explore(box, trail.cells, first, trail.size, cost, ring.tops, ring.pool.cells)
            ring.drain(cost, trail)
        return (cost + last_price if goal >= 0 and box[goal] >= ENTERED else -1), explored

    def _explore(
        self,
        box: memoryview,
        cells: memoryview,
        first: int,
        last: int,
        cost: int,
        tops: memoryview,
        pool: memoryview,
    ) -> None:
        """Mark and queue the unreached neighbours of some cells, by walking the set bits of words."""
        count, prices = 0, self.prices
        while first < last:
            size = min(last - first, 64)
            # One move at a time, since then no two cells have the same neighbour.
            for move in range(len(self.offsets)):
                offset, bits = self.offsets[move], 0
                _gather(box, cells, first, size, offset, prices, self.unreached)
                for word in range(8):
                    bits |= (self.words[word] * self.packer >> 56 & 255) << 8 * word
                bits &= ALL_BITS >> (64 - size)
                while bits:
                    index = lowest_bit(bits)
                    bits &= bits - 1
                    cell, price = cells[first + index] + offset, prices[index]
                    box[cell] = ENTERED + move
                    prefetch(box, cell + 3 * offset)
                    slot = (cost + price) & 255  # `Ring.add`, written out to keep its buffers in registers
                    top = tops[slot]
                    if top & 63 == 0:
                        top = self.ring.extend(top)
                    pool[top] = cell
                    tops[slot] = top + 1
                    count += 1
            first += size
        self.ring.size += count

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


def _note(cells: memoryview, first: int, last: int, spent: memoryview[float], cost: float) -> None:
    for index in range(first, last):
        spent[cells[index]] = cost


def _gather(
    box: memoryview,
    cells: memoryview,
    first: int,
    count: int,
    offset: int,
    prices: memoryview,
    unreached: memoryview,
) -> None:
    """Copy the bytes that one move leads to from some cells, and flag those that are still prices."""
    for index in range(count):
        prices[index] = box[cells[first + index] + offset]
    for index in range(64):  # apart from the copying, so that the compiler tests many at once
        unreached[index] = prices[index] < ENTERED
