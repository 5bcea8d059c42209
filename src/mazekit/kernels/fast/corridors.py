"""Breadth-first search with no branch to mispredict, for mazes in which most cells have one way on.

It finds the route that `breadth_first` finds, but queues moves, not cells: ``8 * cell + move`` for the move
that enters a cell. Straight moves only, and no record of the order.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import BATCH, GOAL, START
    from mazekit.kernels.scratch import Scratch

MAX_CELLS = 2**28  # so that a queued move fits in 32 bits


def solve(scratch: Scratch, start: int, goal: int) -> tuple[Any, int]:
    """The route, empty if there is none, and the cells explored. Leaves the scratch clean."""
    scratch.add_goal(goal)
    path = scratch.route(goal) if search(scratch, start) >= 0 else np.empty((0, scratch.grid.ndim), np.int32)
    explored = scratch.explored
    scratch.reset()
    return path, explored


def search(scratch: Scratch, start: int, other_start: int = -1) -> int:
    """The first goal reached, or -1."""
    grid, trail = scratch.grid, scratch.trail
    marks, moves, has_levels = scratch.marks, grid.moves, grid.levels > 1
    row, level = 8 * grid.cols, 8 * grid.cols * grid.rows
    head, found, repeats = 0, -1, 0
    with cython.nogil:
        trail.add(8 * start + 6)  # no move has that number
        if other_start >= 0:
            trail.add(8 * other_start + 6)
        while found < 0 and head < trail.size:
            head -= scratch.make_room(head, 6 * BATCH + 1)
            queue, tail, first = trail.cells, trail.size, head
            while head < tail and head < first + BATCH:
                cell, move = queue[head] >> 3, queue[head] & 7
                head += 1
                if marks[cell]:
                    if marks[cell] != GOAL:
                        repeats += 1
                        continue
                    marks[cell] = GOAL | move + 1
                    found = cell
                    break
                marks[cell] = move + 1
                ways, here = moves[cell] & ~(1 << (move ^ 1)), 8 * cell
                # Each move is written down, and kept only if it is legal.
                queue[tail] = here - row
                tail += ways & 1
                queue[tail] = (here + row + 1) & 0x7FFFFFFF
                tail += ways >> 1 & 1
                queue[tail] = here - 8 + 2
                tail += ways >> 2 & 1
                queue[tail] = (here + 8 + 3) & 0x7FFFFFFF
                tail += ways >> 3 & 1
                if has_levels:
                    queue[tail] = (here + level + 4) & 0x7FFFFFFF
                    tail += ways >> 4 & 1
                    queue[tail] = here - level + 5
                    tail += ways >> 5 & 1
            trail.size = tail
            scratch.explored += head - first
        scratch.explored -= repeats
        queue = trail.cells
        trail.size = head
        for index in range(head):
            queue[index] >>= 3
        marks[start] |= START
        if other_start >= 0:
            marks[other_start] |= START
            trail.add(other_start)
    return found
