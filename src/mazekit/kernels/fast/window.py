"""A whole query on a copy of the 64x64 cells round its ends, for a flat maze of blocks with nothing prepared.

The window's outermost cells are its rim; where they lie outside the maze they are walls. Cells are explored
in the order of a lower bound on the routes through them, and any route that leaves the window crosses the
rim. So a goal that is explored before any cell of the rim has the cheapest route in the whole maze. At the
first cell of the rim the search gives up, having explored at most the window.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import DIAGONAL, STRAIGHT
    from mazekit.kernels.queues import Heap

    SIDE, AREA = 64, 4096
    SPAN = 48  # ends that are further apart on an axis would leave too little room for detours
    # A cell's mark is 0 or WALL, as in the maze, until it is ENTERED plus the number of the move that did so.
    WALL, ENTERED, ORIGIN = 1, 2, 10
    FOUND, NO_ROUTE, AT_RIM = 0, 1, 2
    SAMPLE = 1024  # cells, as in `mostly_corridors`

ROOT_2 = 2**0.5
UNREACHED = 2**40
SAMPLE_STRIDE = 2_654_435_761
# Looking these up would be felt in so short a query.
_new_array, _INT32, _ARRAY, _INTEGER = np.empty, np.dtype(np.int32), np.ndarray, np.integer


def coordinate(cell: Any, axis: int, side: int) -> int:
    """One coordinate of a cell as the user gave it, or -1 if it needs a closer look."""
    if type(cell) is _ARRAY:
        cell = cell.tolist()
    if (type(cell) is not tuple and type(cell) is not list) or len(cell) != 2:
        return -1
    value = cell[axis]
    if (type(value) is not int and not isinstance(value, _INTEGER)) or not 0 <= value < side:
        return -1
    return int(value)


def first_line(one: int, other: int, side: int) -> int:
    """The row or column at which the window begins, centred on the ends but with its rim at most outside."""
    return max(-1, min((one + other + 2) // 2 - SIDE // 2, side + 1 - SIDE))


def on_rim(cell: int) -> bool:
    return (cell + 1) & (SIDE - 2) == 0 or (cell + SIDE) & (AREA - 2 * SIDE) == 0


def mostly_corridors(walls: memoryview) -> bool:
    """The verdict of `grid.mostly_corridors` on the same sample of cells, from the walls alone."""
    rows, cols = walls.shape[0], walls.shape[1]  # type: ignore[index]
    stride = SAMPLE_STRIDE % (rows * cols)
    down, across = stride // cols, stride % cols
    excess = row = col = 0  # four times the moves beyond 2.25 a cell; each cell adds between -5 and 7
    for remaining in range(min(rows * cols, SAMPLE), 0, -1):
        if excess >= 5 * remaining:
            return False
        if 0 < row < rows - 1 and 0 < col < cols - 1:
            ways = 4 - walls[row - 1, col] - walls[row + 1, col] - walls[row, col - 1] - walls[row, col + 1]
        else:
            ways = (row > 0 and not walls[row - 1, col]) + (row < rows - 1 and not walls[row + 1, col])
            ways += (col > 0 and not walls[row, col - 1]) + (col < cols - 1 and not walls[row, col + 1])
        ways &= walls[row, col] - 1
        excess += 4 * ways - 9 * (ways != 0)
        row, col = row + down + (col + across >= cols), col + across
        row, col = row - rows if row >= rows else row, col - cols if col >= cols else col
    return excess < 0


class Window:
    """The memory for one query at a time. Cells are numbered within the window."""

    def __init__(self) -> None:
        self.marks = np.empty(AREA, np.uint8).data
        self.queue = np.empty(8 * AREA, np.int32).data
        self.spent = np.empty(AREA, np.int64).data
        self.heap = Heap()
        # North, south, west and east, then the diagonals.
        self.offsets = np.array([-SIDE, SIDE, -1, 1, -SIDE - 1, 1 - SIDE, SIDE - 1, SIDE + 1], np.int32).data
        self.explored = 0

    def load(self, walls: memoryview, top: int, left: int) -> None:
        marks, rows, cols = self.marks, walls.shape[0], walls.shape[1]  # type: ignore[index]
        for cell in range(AREA):
            marks[cell] = WALL
        first, last = max(left, 0), min(left + SIDE, cols)
        for row in range(max(top, 0), min(top + SIDE, rows)):
            shift = (row - top) * SIDE - left
            for col in range(first, last):
                marks[shift + col] = walls[row, col]

    def mostly_corridors(self, rows: int) -> bool:
        """The same verdict many times faster, for a loaded maze whose every cell is in the sample."""
        marks, cells, ways = self.marks, 0, 0
        for cell in range(SIDE, SIDE * (rows + 1)):
            here = 4 - marks[cell - SIDE] - marks[cell + SIDE] - marks[cell - 1] - marks[cell + 1]
            here &= marks[cell] - 1
            ways += here
            cells += here != 0
        return 4 * ways < 9 * cells

    def breadth_first(self, start: int, goal: int) -> int:
        """Explores the cells that `breadth_first` does, in the same order."""
        marks, queue, head, tail = self.marks, self.queue, 0, 1
        queue[0], marks[start] = start, ORIGIN
        while head < tail:
            cell = queue[head]
            head += 1
            if cell == goal or on_rim(cell):
                self.explored = head
                return FOUND if cell == goal else AT_RIM
            for move in range(4):
                neighbour = cell + (2 * (move & 1) - 1) * (1 if move & 2 else SIDE)
                if not marks[neighbour]:
                    marks[neighbour], queue[tail] = ENTERED + move, neighbour
                    tail += 1
        self.explored = head
        return NO_ROUTE

    def straight_astar(self, start: int, goal: int) -> int:
        """A* with two stacks of moves, ``16 * cell + mark``, that take turns.

        A move towards the goal leaves the estimate of the whole route unchanged, and any other adds two.
        """
        marks, queue = self.marks, self.queue
        base, now, later = 0, 1, 4 * AREA  # where this round's stack begins, and the tops of both
        queue[0], self.explored = 16 * start + ORIGIN, 0
        while now > base or later > 4 * AREA - base:
            if now == base:
                base, now, later = 4 * AREA - base, later, now
            now -= 1
            cell = queue[now] >> 4
            if marks[cell]:
                continue
            marks[cell] = queue[now] & 15
            self.explored += 1
            if cell == goal or on_rim(cell):
                return FOUND if cell == goal else AT_RIM
            down, across = goal // SIDE - cell // SIDE, goal % SIDE - cell % SIDE
            for move in range(4):
                sign = 2 * (move & 1) - 1
                neighbour = cell + sign * (1 if move & 2 else SIDE)
                if marks[neighbour]:
                    continue
                if sign * (across if move & 2 else down) > 0:
                    queue[now] = 16 * neighbour + ENTERED + move
                    now += 1
                else:
                    queue[later] = 16 * neighbour + ENTERED + move
                    later += 1
        return NO_ROUTE

    def diagonal_astar(self, start: int, goal: int) -> int:
        """A* on a heap of moves, with whole lengths. Of equal estimates, the nearest to the goal wins."""
        marks, spent, offsets = self.marks, self.spent, self.offsets
        for cell in range(AREA):
            spent[cell] = UNREACHED
        self.heap.size = self.explored = spent[start] = 0
        self.heap.push(0, 16 * start + ORIGIN)
        while self.heap.size:
            entry = self.heap.pop()
            cell = entry >> 4
            if marks[cell]:
                continue
            marks[cell] = entry & 15
            self.explored += 1
            if cell == goal or on_rim(cell):
                return FOUND if cell == goal else AT_RIM
            self.heap.reserve(8)
            for move in range(8):
                neighbour, length = cell + offsets[move], spent[cell] + (STRAIGHT if move < 4 else DIAGONAL)
                if marks[neighbour] or length >= spent[neighbour]:
                    continue
                if move >= 4:
                    sideways = 2 * (move & 1) - 1
                    if marks[cell + sideways] == WALL or marks[neighbour - sideways] == WALL:
                        continue
                spent[neighbour] = length
                down, across = goal // SIDE - neighbour // SIDE, goal % SIDE - neighbour % SIDE
                down, across = max(down, -down), max(across, -across)
                rest = STRAIGHT * max(down, across) + (DIAGONAL - STRAIGHT) * min(down, across)
                self.heap.push(length + rest + rest / 1e9, 16 * neighbour + ENTERED + move)
        return NO_ROUTE

    def route(self, goal: int, top: int, left: int) -> tuple[Any, float]:
        """The route that the marks hold, in the maze's coordinates, and its cost."""
        marks, cells, offsets = self.marks, self.queue, self.offsets
        cell, moves, slanted = goal, 0, 0
        while marks[cell] != ORIGIN:
            cells[moves] = cell
            moves += 1
            slanted += marks[cell] >= ENTERED + 4
            cell -= offsets[marks[cell] - ENTERED]
        cells[moves] = cell
        array: Any = _new_array((moves + 1, 2), _INT32)
        path = array if cython.compiled else array.data
        for index in range(moves + 1):
            cell = cells[moves - index]
            path[index, 0], path[index, 1] = top + cell // SIDE, left + cell % SIDE
        return array, moves - slanted + slanted * ROOT_2

    def solve(
        self, blocked: Any, start: Any, goal: Any, diagonal: bool, changes: dict[int, bool] | None = None
    ) -> tuple[Any, ...] | None:
        """The route, its cost, the cells explored, the ends' flat indices, and whether the maze is corridors.

        ``changes`` overrules ``blocked`` for some cells, by their flat indices.
        None if the ends are far apart or are not plainly open cells, or if the search met the rim.
        """
        walls = blocked if cython.compiled else blocked.view(np.uint8).data
        rows, cols = walls.shape[0], walls.shape[1]
        start_row, start_col = coordinate(start, 0, rows), coordinate(start, 1, cols)
        row, col = coordinate(goal, 0, rows), coordinate(goal, 1, cols)
        if min(start_row, start_col, row, col) < 0:
            return None
        whole = max(rows, cols) <= SIDE - 2
        if not whole and max(abs(row - start_row), abs(col - start_col)) > SPAN:
            return None
        top, left = first_line(start_row, row, rows), first_line(start_col, col, cols)
        origin, target = (start_row - top) * SIDE + start_col - left, (row - top) * SIDE + col - left
        self.load(walls, top, left)
        if changes is not None:
            for cell, wall in changes.items():
                down, across = cell // cols - top, cell % cols - left
                if 0 <= down < SIDE and 0 <= across < SIDE:
                    self.marks[down * SIDE + across] = wall
        if self.marks[origin] or self.marks[target]:
            return None
        with cython.nogil:
            small = whole and rows * cols <= SAMPLE
            corridors = self.mostly_corridors(rows) if small else mostly_corridors(walls)
            if diagonal:
                outcome = self.diagonal_astar(origin, target)
            elif corridors:
                outcome = self.breadth_first(origin, target)
            else:
                outcome = self.straight_astar(origin, target)
        if outcome == AT_RIM:
            return None
        path, cost = self.route(target, top, left) if outcome == FOUND else (_new_array((0, 2), _INT32), None)
        return path, cost, self.explored, start_row * cols + start_col, row * cols + col, corridors
