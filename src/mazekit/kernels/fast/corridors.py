"""Breadth-first search with no branch to mispredict, for mazes in which most cells have one way on.

It finds the route that `breadth_first` finds, but queues moves, not cells: ``8 * cell + move`` for the move
that enters a cell. Straight moves only, and no record of the order.

Besides its moves a cell may have links, each of which leads to any other cell in one step. A cell that was
entered by a link is marked as a start, so a route comes back in pieces.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import BATCH, CAME_BY, GOAL, START
    from mazekit.kernels.scratch import Scratch

    PLACED = 6  # in place of a move, for a start or the far end of a link
    QUEUED, LINKED = 0x20, 0x40  # marks of a cell that has been so queued, and of one that has links

MAX_CELLS = 2**28  # so that a queued move fits in 32 bits


def solve(scratch: Scratch, start: int, goal: int) -> tuple[Any, int]:
    """The route, empty if there is none, and the cells explored. Leaves the scratch clean."""
    scratch.add_goal(goal)
    add_start(scratch, start)
    path = scratch.route(goal) if search(scratch) >= 0 else np.empty((0, scratch.grid.ndim), np.int32)
    explored = scratch.explored
    scratch.reset()
    return path, explored


def add_start(scratch: Scratch, cell: int) -> None:
    """Call it after adding the goals."""
    scratch.trail.reserve(1)
    scratch.trail.add(8 * cell + PLACED)
    scratch.marks[cell] |= QUEUED


class Links:
    """Links from ``tails``, which are sorted, to ``heads``, for one search. It sets ``taken`` for its own."""

    def __init__(self, tails: memoryview, heads: memoryview, taken: memoryview) -> None:
        self.tails, self.heads, self.taken = tails, heads, taken

    def flag(self, marks: memoryview, mark: int) -> None:
        for link in range(len(self.tails)):
            marks[self.tails[link]] = marks[self.tails[link]] & ~LINKED | mark

    def follow(self, cell: int, marks: memoryview, queue: memoryview, tail: int) -> int:
        """Queue the cells that are first reached by this one's links. Returns the queue's new end."""
        link, end = 0, len(self.tails)
        while link < end:  # by bisection
            middle = (link + end) >> 1
            if self.tails[middle] < cell:
                link = middle + 1
            else:
                end = middle
        while link < len(self.tails) and self.tails[link] == cell:
            if not marks[self.heads[link]] & (CAME_BY | QUEUED):
                marks[self.heads[link]] |= QUEUED
                queue[tail] = 8 * self.heads[link] + PLACED
                self.taken[link] = 1
                tail += 1
            link += 1
        return tail


def search(scratch: Scratch, links: Any = None) -> int:
    """The first goal reached, or -1. ``links`` are `Links`, if there are any."""
    grid, trail = scratch.grid, scratch.trail
    marks, moves, has_levels = scratch.marks, grid.moves, grid.levels > 1
    row, level = 8 * grid.cols, 8 * grid.cols * grid.rows
    head, found, repeats = 0, -1, 0
    room = 6 * BATCH + 1 + (0 if links is None else len(links.tails))
    with cython.nogil:
        if links is not None:
            links.flag(marks, LINKED)
        while found < 0 and head < trail.size:
            head -= scratch.make_room(head, room)
            queue, tail, first = trail.cells, trail.size, head
            stop, linked = first + BATCH, -1
            while head < tail and head < stop:
                cell, move = queue[head] >> 3, queue[head] & 7
                head += 1
                mark = move + 1
                if marks[cell]:
                    if marks[cell] & CAME_BY:
                        repeats += 1
                        continue
                    mark = START if move == PLACED else mark
                    if marks[cell] & GOAL:
                        marks[cell] = GOAL | mark
                        found = cell
                        break
                    if marks[cell] & LINKED:  # a call in this loop would slow every cell
                        stop, linked = head, cell
                marks[cell] = mark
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
            trail.size = tail if linked < 0 else links.follow(linked, marks, queue, tail)
            scratch.explored += head - first
        scratch.explored -= repeats
        queue = trail.cells
        for index in range(trail.size):
            queue[index] >>= 3
        if links is not None:
            links.flag(marks, 0)
    return found
