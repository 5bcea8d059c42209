"""Greedy best-first search: always explore the cell that looks closest to a goal, whatever it cost."""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import BATCH, CAME_BY, GOAL, START, lowest_bit
    from mazekit.kernels.scratch import Scratch
    from mazekit.kernels.search.best_first import _distance_left


def search(scratch: Scratch, start: int) -> int:
    """The first goal met, or -1."""
    grid, frontier, trail, marks = scratch.grid, scratch.heap, scratch.trail, scratch.marks
    found = -1
    with cython.nogil:
        marks[start] |= START
        frontier.push(0.0, start)
        while frontier.size:
            if scratch.explored % BATCH == 0:
                scratch.make_room(trail.size, BATCH)
            cell = frontier.pop()
            trail.add(cell)
            scratch.explored += 1
            if marks[cell] & GOAL:
                found = cell
                break
            frontier.reserve(grid.move_count)
            ways = grid.ways(cell)
            while ways:
                move = lowest_bit(ways)
                ways &= ways - 1
                neighbour = grid.beyond(cell, move)
                if marks[neighbour] & CAME_BY == 0:
                    marks[neighbour] |= move + 1
                    frontier.push(_distance_left(scratch, neighbour), neighbour)
        trail.reserve(frontier.size)
        for index in range(frontier.size):
            trail.add(frontier.cells[index])
    return found
