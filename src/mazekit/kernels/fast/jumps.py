"""Jump point search: A* that queues only the cells where a cheapest route may have to turn.

The maze must be flat blocks, with diagonal moves and one price. Of equal routes, the search follows the one
that makes its diagonal moves first. That route leaves a straight line only just past the end of a wall. Those
cells, the jump points, are marked as stops in a `BitRows`, which scans for them 64 cells at a time.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.fast.bit_rows import BitRows, sign
    from mazekit.kernels.native import DIAGONAL, START, STRAIGHT, check_signals, octile
    from mazekit.kernels.queues import CellList, Heap
    from mazekit.kernels.scratch import Scratch


class Jumper:
    """The memory of one search at a time. It has its own copy of the stops, to which it adds the goals."""

    def __init__(self, walls: memoryview, stops: memoryview) -> None:
        self.board = BitRows(walls, np.array(stops).data)
        self.plain_stops = stops
        size = self.board.rows * self.board.cols
        self.spent: Any = np.zeros(size).data  # 0 if not reached, else 1 + the length; negated once explored
        self.parents = np.empty(size, np.int32).data
        self.is_goal = np.zeros(size, np.uint8).data
        self.heap = Heap()
        self.goals, self.explored, self.turns = CellList(), CellList(), CellList()
        self.found = CellList()  # rows and columns of one cell's successors; `_diagonal` leaves room to spare
        self.top = self.bottom = self.left = self.right = 0  # the box round the goals
        self.runs = 0  # straight ones, counted to pace the checks for Ctrl-C

    def solve(self, start: int, goal: int) -> tuple[Any, float | None, int]:
        """The route, its length, and how many cells were explored."""
        self.goals.size = 0
        self.goals.add(goal)
        with cython.nogil:
            self._search(start)
        if not self.turns.size:
            return np.empty((0, 2), np.int32), None, self.explored.size
        path, length = self.board.route(self.turns)
        return path, length, self.explored.size

    def search(self, scratch: Scratch, start: int) -> int:
        """Search for the scratch's goals, and leave the trail and the route there as other searches do."""
        self.goals.size = 0
        self.goals.reserve(scratch.goals.size)
        for index in range(scratch.goals.size):
            self.goals.add(scratch.goals.cells[index])
        with cython.nogil:
            self._search(start)
        scratch.explored = self.explored.size
        scratch.trail.reserve(self.explored.size)
        for index in range(self.explored.size):
            scratch.trail.add(self.explored.cells[index])
        if not self.turns.size:
            return -1
        path = self.board.route(self.turns)[0].data
        scratch.marks[start] |= START
        scratch.trail.reserve(len(path))
        steps = scratch.grid.steps
        for index in range(1, len(path)):
            down, right = path[index, 0] - path[index - 1, 0], path[index, 1] - path[index - 1, 1]
            move = 0
            while steps[move, 1] != down or steps[move, 2] != right:
                move += 1
            cell = path[index, 0] * self.board.cols + path[index, 1]
            scratch.marks[cell] |= move + 1
            scratch.trail.add(cell)
        return self.turns.cells[0]

    def _search(self, start: int) -> int:
        """Fill ``explored`` and ``turns``, and leave all else clean."""
        self.explored.size = self.turns.size = self.heap.size = self.runs = 0
        self._mark_goals(True)
        self._reach(start // self.board.cols, start % self.board.cols, 1.0, start)
        check_at = 1 << 16
        while self.heap.size:
            cell = self.heap.pop()
            spent = self.spent[cell]
            if spent < 0:
                continue
            self.spent[cell] = -spent
            self.explored.reserve(1)
            self.explored.add(cell)
            if self.is_goal[cell]:
                self.turns.add(cell)
                while cell != start:
                    cell = self.parents[cell]
                    self.turns.reserve(1)
                    self.turns.add(cell)
                break
            self._expand(cell, spent)
            if self.runs > check_at:
                check_at = self.runs + (1 << 16)
                with cython.gil:
                    check_signals()
        for index in range(self.explored.size):
            self.spent[self.explored.cells[index]] = 0
        for index in range(self.heap.size):
            self.spent[self.heap.cells[index]] = 0
        self._mark_goals(False)
        return 0

    def _mark_goals(self, marked: bool) -> None:
        self.top, self.left, self.bottom, self.right = self.board.rows, self.board.cols, 0, 0
        for index in range(self.goals.size):
            cell = self.goals.cells[index]
            self.is_goal[cell] = marked
            row, col = cell // self.board.cols, cell % self.board.cols
            self.top, self.bottom = min(self.top, row), max(self.bottom, row)
            self.left, self.right = min(self.left, col), max(self.right, col)
            bit = 1
            for way in range(-1, 2, 2):
                self._mark_stop(self.board.word(row, col, 0, way), bit << ((col + 1) & 63), marked)
                self._mark_stop(self.board.word(row, col, way, 0), bit << ((row + 1) & 63), marked)

    def _mark_stop(self, word: int, bit: int, marked: bool) -> None:
        self.board.stops[word] = self.board.stops[word] | bit if marked else self.plain_stops[word]

    def _expand(self, cell: int, spent: float) -> int:
        cols, parent = self.board.cols, self.parents[cell]
        row, col = cell // cols, cell % cols
        down, right = row - parent // cols, col - parent % cols
        slant = max(down, -down) - max(right, -right)
        down, right = sign(down) if slant >= 0 else 0, sign(right) if slant <= 0 else 0  # the last move
        self.found.size, self.runs = 0, self.runs + 1
        if cell == parent:
            for way in range(-1, 2, 2):
                self.board.jump(row, col, way, 0, self.found)
                self.board.jump(row, col, 0, way, self.found)
                self._diagonal(row, col, way, -1)
                self._diagonal(row, col, way, 1)
        elif slant == 0:
            self.board.jump(row, col, down, 0, self.found)
            self.board.jump(row, col, 0, right, self.found)
            self._diagonal(row, col, down, right)
        else:
            self.board.jump(row, col, down, right, self.found)
            for way in range(-1, 2, 2):
                side_row, side_col = row + way * right, col + way * down
                if self.board.wall(side_row - down, side_col - right) > self.board.wall(side_row, side_col):
                    self.board.jump(row, col, way * right, way * down, self.found)
                    self._diagonal(row, col, down + way * right, right + way * down)
        for index in range(0, self.found.size, 2):
            at_row, at_col = self.found.cells[index], self.found.cells[index + 1]
            self._reach(at_row, at_col, spent + octile(at_row - row, at_col - col), cell)
        return 0

    def _diagonal(self, row: int, col: int, down: int, right: int) -> int:
        """Jump from each cell of a diagonal. One that strays is queued, and may never be resumed."""
        steps, bound = 0, self._estimate(row + down, col + right) + DIAGONAL + 8.0 * STRAIGHT
        while True:
            if self.found.size + 64 > len(self.found.cells):
                self.found.reserve(64)
            taken = self.board.sweep(row, col, down, right, 8 - (steps & 7), self.found)
            self.runs += 16
            if not taken:
                return 0
            row, col, steps = row + taken * down, col + taken * right, steps + taken
            strayed = steps & 7 == 0 and steps * (1.0 * DIAGONAL) + self._estimate(row, col) > bound
            if strayed or self.is_goal[row * self.board.cols + col]:
                self.found.add(row)
                self.found.add(col)
                return 0

    def _reach(self, row: int, col: int, spent: float, parent: int) -> int:
        cell = row * self.board.cols + col
        if self.spent[cell] == 0 or spent < self.spent[cell]:
            self.spent[cell], self.parents[cell] = spent, parent
            self.heap.reserve(1)
            self.heap.push(spent + self._estimate(row, col), cell)
        return 0

    def _estimate(self, row: int, col: int) -> float:
        return octile(max(self.top - row, row - self.bottom, 0), max(self.left - col, col - self.right, 0))
