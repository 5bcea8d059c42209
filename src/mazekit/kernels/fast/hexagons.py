"""A* with buckets on hexagons, where entering a cell costs a small whole number.

The cells lie in a box within a solid rim. Each row starts ``width - 0.5`` places after the last, rounded up,
so that a move is the same step everywhere. A cell then lies at ``row * width + slant``, and these two are
the axial coordinates of the hexagonal distance.

A route need never turn by more than 60 degrees: the cell beyond a sharper turn neighbours the one before it,
and costs as much from there. So a cell tries just three of its six neighbours.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import BATCH, check_signals
    from mazekit.kernels.queues import CellList

    ENTERED = 248  # plus the move, in place of a settled cell's price; a wall is 255

# Changes of row and slant, clockwise from the east. The ends are repeated, so that a turn needs no remainder.
_MOVES = np.array([(-1, 1), (0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)])


class HexSearch:
    """The memory of one search at a time. ``marks`` is its own box of prices, from ``least`` to ``most``."""

    def __init__(self, marks: memoryview, width: int, least: int, most: int) -> None:
        self.marks = marks
        self.width, self.least = width, least
        # For each move: its change of row and of slant, its step in the box, and its number from 1 to 6.
        self.moves = (
            np.column_stack([_MOVES, _MOVES @ (width, 1), np.arange(-1, 7) % 6 + 1]).astype(np.int32).data
        )
        # A move adds at most ``least + most`` to a route's estimate, so the buckets can form a ring.
        self.sizes = np.zeros(1 << int(least + most).bit_length(), np.int32).data
        self.room = 64  # in each bucket
        self.buckets = np.empty((len(self.sizes), self.room), np.int64).data  # of place * 8 + move
        self.trail, self.paid = CellList(), CellList()  # the explored places, and the prices that they held

    def run(self, start: int, goal: int) -> int:
        """The cost of the cheapest route between two places, or -1. The trail lists the explored places."""
        self._forget()
        marks, moves, sizes, buckets, trail = self.marks, self.moves, self.sizes, self.buckets, self.trail
        width, least, ring, paid = self.width, self.least, len(self.sizes) - 1, self.paid
        goal_row = 2 * goal // (2 * width - 1)
        goal_slant = goal - goal_row * width
        row = 2 * start // (2 * width - 1)
        estimate = least * _distance(row - goal_row, start - row * width - goal_slant)
        buckets[estimate & ring, 0], sizes[estimate & ring] = 8 * start, 1
        waiting, room, fullest = 1, self.room, 0
        with cython.nogil:
            while waiting:
                bucket = estimate & ring
                if not sizes[bucket]:
                    estimate += 1
                    continue
                sizes[bucket] -= 1
                waiting -= 1
                entry = buckets[bucket, sizes[bucket]]
                place, came_by = entry >> 3, entry & 7
                if marks[place] >= ENTERED:
                    continue
                if trail.size % BATCH == 0 or fullest + 6 > room:
                    trail.reserve(BATCH)
                    paid.size = trail.size
                    paid.reserve(BATCH)
                    if fullest + 6 > room or trail.size % (256 * BATCH) == 255 * BATCH:
                        with cython.gil:
                            check_signals()
                            if fullest + 6 > room:
                                self.buckets = _widened(self.buckets)
                                buckets = self.buckets
                                self.room = room = 2 * room
                paid.cells[trail.size] = marks[place]
                marks[place] = ENTERED + came_by
                trail.cells[trail.size] = place
                trail.size += 1
                if place == goal:
                    return estimate
                row = 2 * place // (2 * width - 1)
                rows, slant = row - goal_row, place - row * width - goal_slant
                spent = estimate - least * _distance(rows, slant)
                for move in range(came_by - 1 if came_by else 1, came_by + 2 if came_by else 7):
                    neighbour = (entry >> 3) + moves[move, 2]
                    price = marks[neighbour]
                    left = _distance(rows + moves[move, 0], slant + moves[move, 1])
                    bucket = (spent + price + least * left) & ring
                    size = sizes[bucket]
                    buckets[bucket, size] = 8 * neighbour + moves[move, 3]
                    fresh = price < ENTERED  # used as a number: a branch here is hard to predict
                    sizes[bucket] = size + fresh
                    waiting += fresh
                    fullest = max(fullest, size + 1)
        return -1

    def route(self, goal: int) -> Any:
        """The rows and columns in the box of the route that `run` found."""
        place, count = goal, 1
        while self.marks[place] != ENTERED:
            place -= self.moves[self.marks[place] - ENTERED, 2]
            count += 1
        array = np.empty((count, 2), np.int32)
        path, place = array.data, goal
        for index in range(count - 1, -1, -1):
            row = 2 * place // (2 * self.width - 1)
            path[index, 0], path[index, 1] = row, place - row * self.width + row // 2
            place -= self.moves[self.marks[place] - ENTERED, 2]
        return array

    def _forget(self) -> None:
        for index in range(self.trail.size):
            self.marks[self.trail.cells[index]] = self.paid.cells[index]
        self.trail.size = 0
        for index in range(len(self.sizes)):
            self.sizes[index] = 0


def lay_out(solid: memoryview, prices: memoryview, cols: int, box: memoryview) -> None:
    """Copy a map into a box ``cols + 2`` wide. ``prices`` may be one row that stands for all."""
    for row in range(len(solid) // cols):
        first, place = row * cols, row * (cols + 2) - row // 2
        priced = first % len(prices)
        for col in range(cols):
            box[place + col] = prices[priced + col] | 255 * solid[first + col]


def _distance(rows: int, slant: int) -> int:
    return (abs(rows) + abs(slant) + abs(rows + slant)) >> 1


def _widened(buckets: Any) -> Any:
    return np.hstack([buckets, buckets]).data
