"""Breadth-first search from both ends, for the route of fewest moves.

One queue holds both searches, so they take turns a whole wave at a time, and their first meeting is the best.
A cell reached from the goals is marked SETTLED, with the move that leaves it, not the one that entered.
"""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.grid import Grid
    from mazekit.kernels.native import BATCH, CAME_BY, GOAL, SETTLED, START
    from mazekit.kernels.scratch import Scratch


def search(scratch: Scratch, start: int) -> int:
    """The goal that the route ends at, or -1. The trail serves as the queue."""
    grid, trail, marks = scratch.grid, scratch.trail, scratch.marks
    marks[start] |= START
    trail.add(start)
    if marks[start] & GOAL:
        scratch.explored = 1
        return start
    with cython.nogil:
        trail.reserve(scratch.goals.size)
        for index in range(scratch.goals.size):
            cell = scratch.goals.cells[index]
            if not marks[cell] & SETTLED:  # a goal may be listed twice
                marks[cell] |= SETTLED | START
                trail.add(cell)
        head, found, queued_forwards = 0, -1, 1
        while found < 0 and 0 < queued_forwards < trail.size - head:  # either side running dry is proof
            if scratch.explored % BATCH == 0:
                head -= scratch.make_room(head, BATCH * grid.move_count)
            cell = trail.cells[head]
            head += 1
            scratch.explored += 1
            if marks[cell] & SETTLED:
                found = _spread_backwards(scratch, cell)
            else:
                queued = trail.size
                found = _spread_forwards(scratch, cell)
                queued_forwards += trail.size - queued - 1
    return found


def entered_from(grid: Grid, cell: int, move: int) -> int:
    """The cell from which ``move`` legally enters this one, or -1."""
    other = grid.before(cell, move)
    if 0 <= other < len(grid.moves) and grid.ways(other) >> move & 1 and grid.beyond(other, move) == cell:
        return other
    return -1


def _spread_forwards(scratch: Scratch, cell: int) -> int:
    ways = scratch.grid.ways(cell)
    for move in range(scratch.grid.move_count):
        if ways >> move & 1:
            neighbour = scratch.grid.beyond(cell, move)
            if scratch.marks[neighbour] & SETTLED:
                return _join(scratch, neighbour, move)
            if scratch.marks[neighbour] == 0:
                scratch.marks[neighbour] = move + 1
                scratch.trail.add(neighbour)
    return -1


def _spread_backwards(scratch: Scratch, cell: int) -> int:
    for move in range(scratch.grid.move_count):
        neighbour = entered_from(scratch.grid, cell, move)
        if neighbour >= 0 and not scratch.marks[neighbour] & SETTLED:
            if scratch.marks[neighbour]:
                return _join(scratch, cell, move)
            scratch.marks[neighbour] = SETTLED | move + 1
            scratch.trail.add(neighbour)
    return -1


def _join(scratch: Scratch, cell: int, move: int) -> int:
    """Enter the goals' side at ``cell`` by ``move``, and turn its marks round as far as the goal."""
    while True:
        mark = scratch.marks[cell]
        scratch.marks[cell] = mark & GOAL | move + 1
        if mark & GOAL:
            return cell
        move = (mark & CAME_BY) - 1
        cell = scratch.grid.beyond(cell, move)
