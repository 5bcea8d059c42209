"""Canonical A*: the pruning of jump point search, cell by cell, for maps too cluttered to jump across.

Of equal routes it follows the one that makes its diagonal moves first, so the move that entered a cell and
the walls round it decide, by a table, which one or two neighbours are worth a look. The queue is a ring of
buckets. A bucket is taken in batches, in no order, so a label may be corrected and its cell explored again.
Neither pass over a batch has a branch that depends on the walls, which the processor could not guess.

A cell's label is 32 bits: 0 if not reached, else its length so far, a flag, and 1 + the move that entered it.
Lengths wrap round. Those that are compared differ by a few moves at most, so their order is still known.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import DIAGONAL, STRAIGHT, check_signals
    from mazekit.kernels.queues import CellList

    ENTERED_BY = 15  # a label's lowest bits
    FROM_NOWHERE = 9  # in place of a move, at the start
    EXPLORED = 16
    LENGTH_SHIFT = 5
    BUCKET_SHIFT = 20  # a bucket is 0.38 moves wide
    RING = 16  # buckets; a move raises the estimated total by 2.83 at most
    TAKEN = 256  # cells in a batch

# Clockwise from north, so that the odd moves are the diagonal ones.
STEPS = np.array([(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)], np.int32)


class Stepper:
    """The memory of one search at a time. Inside it, cells are numbered with a border of walls.

    Args:
        triples: for each cell, three bits: the walls to its west, on it, and to its east.
        successors: by a label's lowest bits and the nine bits round its cell, the moves to try: three bits
            for each, and their count from bit 24.
    """

    def __init__(self, triples: memoryview, width: int, successors: memoryview) -> None:
        self.triples, self.width, self.successors = triples, width, successors
        self.labels = np.zeros(len(triples), np.uint32).data
        self.capacity = 9 * TAKEN + 16  # of a bucket; at a power of two they would share cache sets
        self.buckets = np.empty((RING, self.capacity), np.int32).data
        if not cython.compiled:  # in C these are arrays inside the object, which spares following a pointer
            self.sizes = [0] * RING
            self.batch = [[0] * 4 for _ in range(TAKEN)]  # cell, rows and columns past the goal, length
            self.moves = [[0] * 4 for _ in range(8)]  # what each adds to a row of the batch
            self.tries = [0] * 8 * TAKEN  # 8 times a place in the batch, plus a move
        for move, (down, right) in enumerate(STEPS.tolist()):
            self.moves[move][0], self.moves[move][1], self.moves[move][2] = down * width + right, down, right
            self.moves[move][3] = DIAGONAL if down and right else STRAIGHT
        self.reached = CellList()

    def solve(self, start: int, goal: int) -> tuple[Any, float | None, int]:
        """The route, its length, and how many cells were reached."""
        cols = self.width - 2
        start, goal = start + 2 * (start // cols) + cols + 3, goal + 2 * (goal // cols) + cols + 3
        with cython.nogil:
            self._search(start, goal)
        path, length = self._route(start, goal) if self.labels[goal] else (np.empty((0, 2), np.int32), None)
        with cython.nogil:
            for index in range(self.reached.size):
                self.labels[self.reached.cells[index]] = 0
        return path, length, self.reached.size

    def _search(self, start: int, goal: int) -> int:
        for bucket in range(RING):
            self.sizes[bucket] = 0
        width = self.width
        bucket = _bucket(0, start // width - goal // width, start % width - goal % width)
        self.labels[start], self.buckets[bucket, 0], self.sizes[bucket] = FROM_NOWHERE, start, 1
        self.reached.size = 0
        self.reached.add(start)
        empty = room = batches = 0
        while empty < RING:
            if self.sizes[bucket]:
                count = self._take(bucket, goal // width, goal % width)
                if count >= room:
                    room = self._make_room()
                self._relax(count)
                empty, room, batches = 0, room - count, batches + 1
                if batches & 0x3FFF == 0:
                    with cython.gil:
                        check_signals()
            elif self.labels[goal] & EXPLORED:  # only now is it sure that no correction will come
                break
            else:
                empty, bucket = empty + 1, (bucket + 1) & (RING - 1)
        return 0

    def _make_room(self) -> int:
        """Returns how many more cells the buckets and ``reached`` can surely take: over a batch's worth."""
        fullest = 0
        for bucket in range(RING):
            fullest = max(fullest, self.sizes[bucket])
        if fullest + 8 * TAKEN >= self.capacity:
            with cython.gil:
                self.buckets, self.capacity = _widened(self.buckets), 2 * self.capacity
        room = self.capacity - fullest
        self.reached.reserve(room)
        return room

    def _take(self, bucket: int, goal_row: int, goal_col: int) -> int:
        """Explore a batch from the top of a bucket. Returns how many moves it listed in ``tries``."""
        width, size = self.width, self.sizes[bucket]
        taken, count = min(size, TAKEN), 0
        self.sizes[bucket] = size - taken
        for place in range(taken):
            cell = self.buckets[bucket, size - taken + place]
            label = self.labels[cell]
            self.labels[cell] = label | EXPLORED
            walls = self.triples[cell - width] | self.triples[cell] << 3 | self.triples[cell + width] << 6
            moves = self.successors[label & ENTERED_BY, walls]
            self.batch[place][0], self.batch[place][3] = cell, label >> LENGTH_SHIFT
            self.batch[place][1], self.batch[place][2] = cell // width - goal_row, cell % width - goal_col
            for slot in range(5):
                self.tries[count + slot] = 8 * place + (moves >> 3 * slot & 7)
            if label & ENTERED_BY == FROM_NOWHERE:  # no other cell has more than five
                for slot in range(5, 8):
                    self.tries[count + slot] = 8 * place + (moves >> 3 * slot & 7)
            count += (moves >> 24) * (label & EXPLORED == 0)
        return count

    def _relax(self, count: int) -> None:
        """Try the listed moves. Each writes to the end of its lists, which grow only if it is any good."""
        reached = self.reached.size
        for index in range(count):
            place, move = self.tries[index] >> 3, self.tries[index] & 7
            cell = self.batch[place][0] + self.moves[move][0]
            rows, cols = (
                self.batch[place][1] + self.moves[move][1],
                self.batch[place][2] + self.moves[move][2],
            )
            length = self.batch[place][3] + self.moves[move][3]
            old = self.labels[cell]
            fresh = old == 0
            better = fresh | (length - (old >> LENGTH_SHIFT)) >> (31 - LENGTH_SHIFT) & 1
            label = (length & 0x7FFFFFF) << LENGTH_SHIFT | move + 1
            self.labels[cell] = old ^ (old ^ label) & -better
            self.reached.cells[reached] = cell
            reached += fresh
            bucket = _bucket(length, rows, cols)
            size = self.sizes[bucket]
            self.buckets[bucket, size] = cell
            self.sizes[bucket] = size + better
        self.reached.size = reached

    def _route(self, start: int, goal: int) -> tuple[Any, float]:
        cell, count, diagonals = goal, 0, 0
        with cython.nogil:
            while cell != start:
                move = (self.labels[cell] & ENTERED_BY) - 1
                cell, count, diagonals = cell - self.moves[move][0], count + 1, diagonals + (move & 1)
        array = np.empty((count + 1, 2), np.int32)
        path = array.data
        with cython.nogil:
            cell, row, col = goal, goal // self.width - 1, goal % self.width - 1
            for index in range(count, 0, -1):
                path[index, 0], path[index, 1] = row, col
                move = (self.labels[cell] & ENTERED_BY) - 1
                cell, row, col = (
                    cell - self.moves[move][0],
                    row - self.moves[move][1],
                    col - self.moves[move][2],
                )
            path[0, 0], path[0, 1] = row, col
        # From the counts, so that equally good routes have the same length to the last bit.
        return array, count - diagonals + diagonals * 1.4142135623730951


def _bucket(length: int, rows: int, cols: int) -> int:
    """By the length so far plus the octile distance that is left."""
    rows, cols = max(rows, -rows), max(cols, -cols)
    total = length + (rows + cols) * STRAIGHT - min(rows, cols) * (2 * STRAIGHT - DIAGONAL)
    return total >> BUCKET_SHIFT & (RING - 1)


def _widened(buckets: Any) -> Any:
    return np.hstack([buckets, buckets]).data


def corner_share(solid: memoryview) -> float:
    """The share of open cells that lie diagonally off an outer corner of a wall, from a fixed sample."""
    rows, cols = len(solid) - 2, np.asarray(solid).shape[1] - 2
    if rows < 1 or cols < 1:
        return 0.0
    cells = corners = 0
    for index in range(min(rows * cols, 1024)):
        # An additive sequence, by the plastic number, which no regular pattern of walls keeps step with.
        row, col = 1 + ((index * 49471 & 0xFFFF) * rows >> 16), 1 + ((index * 37345 & 0xFFFF) * cols >> 16)
        found = 0
        for down in range(-1, 2, 2):
            for right in range(-1, 2, 2):
                found |= solid[row + down, col + right] > solid[row + down, col] | solid[row, col + right]
        cells, corners = cells + (solid[row, col] == 0), corners + (found > solid[row, col])
    return 1.0 * corners / max(cells, 1)
