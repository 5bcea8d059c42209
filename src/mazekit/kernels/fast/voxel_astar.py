"""Bidirectional A* (the BAE* variant), for 3D blocks with diagonal moves and one price.

Each side orders its cells by ``2 * spent + estimate ahead - estimate behind``. A cell's two keys add up to
twice the length of the best route through it, so no better route is left once the two least keys add up to
twice the best one seen. An end that lies in a pocket is thus searched from inside.

Three things keep the work small. Lengths are rounded until their sums are exact, so equal routes tie. In open
space a move is followed only by itself and the shorter moves that it is made of. And a cell's labels (its
cost and entering move, from each side) are stored only for the 4x4x4 bricks of cells that a search enters.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import BATCH, CAME_BY, SETTLED, START, check_signals, lowest_bit
    from mazekit.kernels.queues import CellList, Heap

from mazekit.kernels.queues import enlarged

MOVES = 26
LABELS = 128  # in a brick of 4x4x4 cells: one a cell for each side
NO_ROUTE = 1e300


class Searcher:
    """The memory of one search at a time.

    Args:
        solid: 1 for each blocked cell.
        steps: each move's change of level, row and column; shorter moves first.
        lengths: each move's length, rounded so that sums are exact and equal routes tie.
        boxes: for each move, the cells that must be open, as bits of `_walls_around`.
        onward: for each move, the moves that are worth making after it in open space, as bits.
    """

    def __init__(
        self,
        solid: memoryview,
        steps: memoryview,
        lengths: memoryview[float],
        boxes: memoryview,
        onward: memoryview,
    ) -> None:
        self.solid, self.steps, self.lengths, self.boxes, self.onward = solid, steps, lengths, boxes, onward
        self.levels, self.rows, self.cols = map(int, np.asarray(solid).shape)
        self.brick_rows, self.brick_cols = (self.rows + 3) >> 2, (self.cols + 3) >> 2
        self.slots = np.zeros(((self.levels + 3) >> 2) * self.brick_rows * self.brick_cols, np.int32).data
        self.bricks = CellList()  # a brick's slot is its place here, plus 1
        self.marks = np.empty(LABELS, np.uint8).data
        self.spent: memoryview[float] = enlarged(np.empty(0), 0, LABELS)
        self.forward, self.backward = Heap(), Heap()
        self.ends = np.zeros((2, 3), np.int32).data
        self.meeting = self.explored = 0
        self.best = NO_ROUTE
        self.second_axis = self.lengths[6] - self.lengths[0]
        self.third_axis = self.lengths[MOVES - 1] - self.lengths[6]

    def search(self, start: int, goal: int) -> Any:
        """A shortest route as two lists of moves, the second to be made backwards; or None."""
        with cython.nogil:
            self._begin(start, goal)
            while self.forward.size and self.backward.size:
                if self.forward.keys[0] + self.backward.keys[0] >= 2 * self.best:
                    break
                if self.forward.size <= self.backward.size:
                    self._expand(self.forward, 0)
                else:
                    self._expand(self.backward, 1)
        if self.best == NO_ROUTE:
            return None
        return self._moves_to_meeting(0)[::-1], self._moves_to_meeting(1)

    def _begin(self, start: int, goal: int) -> int:
        for index in range(self.bricks.size):
            self.slots[self.bricks.cells[index]] = 0
        self.bricks.size = self.forward.size = self.backward.size = self.explored = 0
        self.best, self.meeting = 0.0 if start == goal else NO_ROUTE, start
        self._make_room()
        for side in range(2):
            cell = goal if side else start
            level, row, col = cell // self.cols // self.rows, cell // self.cols % self.rows, cell % self.cols
            self.ends[side, 0], self.ends[side, 1], self.ends[side, 2] = level, row, col
            label = self._label(level, row, col) + side
            self.marks[label], self.spent[label] = START, 0.0
        apart = self._estimate(0, level, row, col)
        self.forward.push(apart, start)
        self.backward.push(apart, goal)
        return 0

    def _make_room(self) -> int:
        """For the 8 bricks that a cell's neighbours can lie in."""
        self.bricks.reserve(8)
        used = self.bricks.size * LABELS
        if used + 8 * LABELS > len(self.marks):
            with cython.gil:
                self.marks = enlarged(self.marks, used, used + 8 * LABELS)
                self.spent = enlarged(self.spent, used, used + 8 * LABELS)
        return 0

    def _label(self, level: int, row: int, col: int) -> int:
        """Where a cell's forward label is; its backward one comes next."""
        brick = ((level >> 2) * self.brick_rows + (row >> 2)) * self.brick_cols + (col >> 2)
        if not self.slots[brick]:
            first = self.bricks.size * LABELS
            for label in range(first, first + LABELS):
                self.marks[label] = 0
            self.bricks.add(brick)
            self.slots[brick] = self.bricks.size
        slot = self.slots[brick]
        return (slot - 1) * LABELS + ((level & 3) << 5 | (row & 3) << 3 | (col & 3) << 1)

    def _expand(self, frontier: Heap, side: int) -> int:
        cell = frontier.pop()
        level, row, col = cell // self.cols // self.rows, cell // self.cols % self.rows, cell % self.cols
        here = self._label(level, row, col) + side
        came_by = self.marks[here]
        if came_by & SETTLED:  # an outdated entry
            return 0
        self.marks[here] |= SETTLED
        self.explored += 1
        if self.explored % (16 * BATCH) == 0:
            with cython.gil:
                check_signals()
        self._make_room()
        frontier.reserve(MOVES)
        ways = self._ways(self._walls_around(level, row, col), came_by)
        while ways:  # the longest move comes last, and so wins a tie
            move = lowest_bit(ways)
            ways &= ways - 1
            z, y, x = level + self.steps[move, 0], row + self.steps[move, 1], col + self.steps[move, 2]
            there = self._label(z, y, x) + side
            spent = self.spent[here] + self.lengths[move]
            if self.marks[there] and (self.marks[there] & SETTLED or self.spent[there] <= spent):
                continue
            self.marks[there], self.spent[there] = move + 1, spent
            neighbour = (z * self.rows + y) * self.cols + x
            if self.marks[there ^ 1] and spent + self.spent[there ^ 1] < self.best:
                self.best, self.meeting = spent + self.spent[there ^ 1], neighbour
            least = spent + self._estimate(1 - side, z, y, x)
            if least < self.best:
                frontier.push(least + spent - self._estimate(side, z, y, x), neighbour)
        return 0

    def _walls_around(self, level: int, row: int, col: int) -> int:
        """A bit for each cell of the 3x3x3 cube round this one that is blocked or outside the maze."""
        inner = 0 < level < self.levels - 1 and 0 < row < self.rows - 1 and 0 < col < self.cols - 1
        walls = 0
        if inner:
            for z in range(3):
                for y in range(3):
                    for x in range(3):
                        walls |= self.solid[level + z - 1, row + y - 1, col + x - 1] << 9 * z + 3 * y + x
            return walls
        for bit in range(27):
            z, y, x = level + bit // 9 - 1, row + bit // 3 % 3 - 1, col + bit % 3 - 1
            if (
                not (0 <= z < self.levels and 0 <= y < self.rows and 0 <= x < self.cols)
                or self.solid[z, y, x]
            ):
                walls |= 1 << bit
        return walls

    def _ways(self, walls: int, came_by: int) -> int:
        if not walls and came_by != START:
            return self.onward[came_by - 1]
        ways = 0
        for move in range(MOVES):
            ways |= (walls & self.boxes[move] == 0) << move
        return ways

    def _estimate(self, end: int, level: int, row: int, col: int) -> float:
        """The distance to the start (0) or the goal (1), were there no walls."""
        z, y, x = level - self.ends[end, 0], row - self.ends[end, 1], col - self.ends[end, 2]
        z, y, x = max(z, -z), max(y, -y), max(x, -x)
        most, least = max(z, y, x), min(z, y, x)
        return most + (z + y + x - most - least) * self.second_axis + least * self.third_axis

    def _moves_to_meeting(self, side: int) -> Any:
        """The moves by which a side reached the meeting place, last first."""
        cell = self.meeting
        level, row, col = cell // self.cols // self.rows, cell // self.cols % self.rows, cell % self.cols
        moves = []
        while (move := (self.marks[self._label(level, row, col) + side] & CAME_BY) - 1) != START - 1:
            moves.append(move)
            level, row, col = (
                level - self.steps[move, 0],
                row - self.steps[move, 1],
                col - self.steps[move, 2],
            )
        return moves
