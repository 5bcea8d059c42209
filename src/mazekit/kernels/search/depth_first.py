"""Depth-first search, in a fixed or a random order. It backtracks along the marks, so it needs no stack."""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import BATCH, CAME_BY, GOAL, START, lowest_bit
    from mazekit.kernels.rng import Rng
    from mazekit.kernels.scratch import Scratch


def search(scratch: Scratch, start: int, state: int | None = None) -> int:
    """The first goal met, or -1. A ``state`` from `rank_trials` repeats that shuffled walk."""
    rng, shuffled = Rng(state or 0), state is not None
    with cython.nogil:
        found = _walk(scratch, start, rng, shuffled)
    return found


def rank_trials(scratch: Scratch, start: int, seed: int, trials: int, counted: memoryview) -> tuple[int, int]:
    """The random states that begin the best and the worst of many shuffled walks.

    A walk's score is its route's cost or, if ``counted`` is not empty, the sum of that over all the cells
    that it entered, for which the scratch must be recording. With no route, one walk is proof enough.
    """
    rng, grid, marks = Rng(seed), scratch.grid, scratch.marks
    best = worst = seed
    lowest = highest = 0.0
    with cython.nogil:
        for trial in range(trials):
            state = rng.state
            cell = _walk(scratch, start, rng, True)
            if cell < 0:
                scratch.wipe()
                break
            score = 0.0
            if len(counted):
                for index in range(scratch.trail.size):
                    score += counted[scratch.trail.cells[index]]
            else:
                while cell != start:
                    move = (marks[cell] & CAME_BY) - 1
                    cell = grid.before(cell, move)
                    score += grid.price(cell, move)
            scratch.wipe()
            if trial == 0 or score < lowest:
                best, lowest = state, score
            if trial == 0 or score > highest:
                worst, highest = state, score
    return best, worst


def _walk(scratch: Scratch, cell: int, rng: Rng, shuffled: bool) -> int:
    marks, offsets, stride = scratch.marks, scratch.grid.offsets, scratch.grid.stride
    came_by = START
    while True:
        if scratch.explored % BATCH == 0:
            scratch.make_room(scratch.trail.size, BATCH)
        marks[cell] |= came_by
        scratch.trail.add(cell)
        scratch.explored += 1
        if marks[cell] & GOAL:
            return cell
        while True:
            ways, fresh, choices = scratch.grid.ways(cell), 0, 0
            while ways:
                move = lowest_bit(ways)
                ways &= ways - 1
                if marks[cell + offsets[cell * stride + move]] & CAME_BY == 0:
                    fresh |= 1 << move
                    choices += 1
            if choices:
                break
            if marks[cell] == START:
                return -1
            cell = scratch.grid.before(cell, marks[cell] - 1)
        if shuffled:
            for _ in range(rng.below(choices) if choices > 1 else 0):
                fresh &= fresh - 1
        move = lowest_bit(fresh)
        if not shuffled and move < 4 and fresh >> (move | 1) & 1:
            move |= 1  # the fixed order is south, north, east, west, up, down
        cell += offsets[cell * stride + move]
        came_by = move + 1
