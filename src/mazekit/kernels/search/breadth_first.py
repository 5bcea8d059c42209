"""Breadth-first search, for the route of fewest moves.

Ties are settled in a fixed way: moves are tried in numbered order, and a cell keeps the first to reach it.
"""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import BATCH, CAME_BY, GOAL, START, lowest_bit, prefetch
    from mazekit.kernels.scratch import Scratch


def search(scratch: Scratch, start: int, other_start: int = -1) -> int:
    """The first goal reached, or -1. The trail serves as the queue, after any cells that it holds already."""
    grid, trail = scratch.grid, scratch.trail
    marks, moves, offsets, diagonal = scratch.marks, grid.moves, grid.offsets, grid.diagonal
    head, found, stride = trail.size, -1, grid.stride
    with cython.nogil:
        marks[start] |= START
        trail.add(start)
        if other_start >= 0:
            marks[other_start] |= START
            trail.add(other_start)
        while found < 0 and head < trail.size:
            head -= scratch.make_room(head, min(BATCH * grid.move_count, len(marks)) + 1)
            frontier, tail, first = trail.cells, trail.size, head
            while head < tail and head < first + BATCH:
                cell = frontier[head]
                head += 1
                mark = marks[cell]
                if mark & GOAL:
                    found = cell
                    break
                # Leaving out the way back makes a corridor's loop below run just once, predictably.
                ways = grid.ways(cell) if diagonal else moves[cell] & ~(1 << ((mark - 1) ^ 1))
                while ways:
                    move = lowest_bit(ways)
                    ways &= ways - 1
                    offset = offsets[cell * stride + move]
                    neighbour = cell + offset
                    prefetch(moves, neighbour + offset)
                    prefetch(marks, neighbour + 2 * offset)
                    mark = marks[neighbour]
                    fresh = mark & CAME_BY == 0  # used as a number: a branch here is hard to predict
                    marks[neighbour] = mark | fresh * (move + 1)
                    frontier[tail] = neighbour
                    tail += fresh
            trail.size = tail
            scratch.explored += head - first
    return found


def fill(scratch: Scratch, starts: memoryview, field: memoryview[float], step: float, most: float) -> None:
    """Write into ``field`` the distances if each straight move costs ``step``, until just past ``most``."""
    trail, marks, moves, offsets = scratch.trail, scratch.marks, scratch.grid.moves, scratch.grid.offsets
    head, depth, stride = 0, 0, scratch.grid.stride
    with cython.nogil:
        trail.reserve(len(starts))
        for index in range(len(starts)):
            marks[starts[index]] = START
            trail.add(starts[index])
        left_in_wave = trail.size
        while head < trail.size and depth * step <= most:
            head -= scratch.make_room(head, 6 * BATCH + 1)
            frontier, tail, last = trail.cells, trail.size, head + BATCH
            while head < tail and head < last:
                cell = frontier[head]
                head += 1
                field[cell] = depth * step
                ways = moves[cell]
                while ways:
                    move = lowest_bit(ways)
                    ways &= ways - 1
                    frontier[tail] = neighbour = cell + offsets[cell * stride + move]
                    fresh = marks[neighbour] == 0
                    marks[neighbour] |= fresh * (move + 1)
                    tail += fresh
                left_in_wave -= 1
                if left_in_wave == 0:
                    depth, left_in_wave = depth + 1, tail - head
            trail.size = tail
