"""The working memory of one search at a time, pooled and reused from query to query."""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.grid import Grid
    from mazekit.kernels.native import BATCH, CAME_BY, GOAL, START, check_signals
    from mazekit.kernels.queues import CellList, Heap


class Scratch:
    """What a search writes: a byte for each cell, its mark, which holds the move that entered the cell.

    `native` lists a mark's bits. ``trail`` lists the marked cells, so that a short query wipes only those. A
    search must put cells there in the order in which it explores them, and at its end add those that it
    marked but never explored. A long trail is ``dropped``, since by then wiping every cell is as cheap.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.marks = np.zeros(len(self.grid.moves), np.uint8).data
        self.spent: memoryview[float] = _floats(0)
        self.trail = CellList()
        self.stack = CellList()
        self.goals = CellList()
        self.heap = Heap()
        self.box = np.zeros((2, 3), np.int32).data
        self.recording = False
        self.dropped = False
        self.explored = 0
        self.polls = 0
        self.cost = 0.0

    def add_goal(self, cell: int) -> None:
        """Mark a goal, and widen the box round the goals at which estimates aim."""
        self.goals.reserve(1)
        self.goals.add(cell)
        self.marks[cell] = GOAL
        rest = cell
        for axis in range(2, -1, -1):
            side = self.grid.cols if axis == 2 else self.grid.rows if axis == 1 else self.grid.levels
            index = rest % side
            rest //= side
            self.box[0, axis] = index if self.goals.size == 1 else min(index, self.box[0, axis])
            self.box[1, axis] = index if self.goals.size == 1 else max(index, self.box[1, axis])

    def add_goals(self, cells: memoryview) -> None:
        for index in range(len(cells)):
            self.add_goal(cells[index])

    def need_costs(self) -> None:
        """Make room for the cost so far of each cell. An entry means something only if its cell is marked."""
        if len(self.spent) == 0:
            self.spent = _floats(len(self.marks))

    def make_room(self, done: int, extra: int) -> int:
        """Reserve ``extra`` places on the trail, and now and then let Ctrl-C through.

        The trail's first ``done`` cells may be discarded to make the room. Returns how many were.
        """
        self.polls += 1
        if self.polls & 255 == 0:
            with cython.gil:
                check_signals()
        if self.recording or done < max(len(self.marks) >> 6, 4096, self.trail.size - done):
            done = 0
        else:
            self.dropped = True
            self.trail.size -= done
            for index in range(self.trail.size):
                self.trail.cells[index] = self.trail.cells[done + index]
        self.trail.reserve(extra)
        return done

    def route(self, goal: int) -> Any:
        """The coordinates of the route that the marks hold, ending at ``goal``. Sets ``cost``."""
        grid, marks, offsets, steps = self.grid, self.marks, self.grid.offsets, self.grid.steps
        ndim, stride, taken, cell = grid.ndim, grid.stride, self.stack, goal
        taken.size = 0
        with cython.nogil:
            while marks[cell] & CAME_BY != START:
                taken.reserve(BATCH)
                moves, count = taken.cells, taken.size
                while count < len(moves) and marks[cell] & CAME_BY != START:
                    moves[count] = move = (marks[cell] & CAME_BY) - 1
                    cell = grid.before(cell, move) if stride else cell - offsets[move]
                    count += 1
                taken.size = count
        moves, count = taken.cells, taken.size
        array = np.empty((count + 1, ndim), np.int32)
        path = array.data
        level, row, col = cell // grid.cols // grid.rows, cell // grid.cols % grid.rows, cell % grid.cols
        cost = 0.0
        for index in range(count + 1):
            if index:
                move = moves[count - index]
                cost += grid.price(cell, move)
                cell += offsets[cell * stride + move]
                if stride:
                    line = cell // grid.cols
                    level, row, col = line // grid.rows, line % grid.rows, cell % grid.cols
                else:
                    level, row, col = level + steps[move, 0], row + steps[move, 1], col + steps[move, 2]
            path[index, 0] = level
            path[index, ndim - 2] = row
            path[index, ndim - 1] = col
        self.cost = cost
        return array

    def wipe(self) -> None:
        """Forget the search but keep its goals."""
        marks = self.marks
        if self.dropped:
            for cell in range(len(marks)):
                marks[cell] = 0
            for index in range(self.goals.size):
                self.marks[self.goals.cells[index]] = GOAL
        else:
            for index in range(self.trail.size):
                marks[self.trail.cells[index]] &= GOAL
        self.trail.size = self.stack.size = self.heap.size = self.explored = 0
        self.dropped = False

    def rewind(self) -> None:
        """`wipe`, for callers in Python."""
        self.wipe()

    def reset(self) -> None:
        """Forget the search and its goals."""
        self.wipe()
        for index in range(self.goals.size):
            self.marks[self.goals.cells[index]] = 0
        self.goals.size = 0


def _floats(count: int) -> Any:
    return np.empty(count).data
