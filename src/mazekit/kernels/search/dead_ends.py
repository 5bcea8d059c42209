"""Dead-end filling. What it leaves is the route of a maze without loops, and the loops of any other.

Diagonals are not looked at, since one is legal only across a loop of straight moves.
"""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.grid import Grid
    from mazekit.kernels.native import BATCH, SETTLED, START
    from mazekit.kernels.scratch import Scratch
    from mazekit.kernels.search.bidirectional import entered_from


def fill(scratch: Scratch, start: int) -> None:
    """Fill every dead end at one pace, sparing the ends. The marks keep a later search out of those cells."""
    grid, trail = scratch.grid, scratch.trail
    head = 0
    with cython.nogil:
        for cell in range(len(scratch.marks)):
            if cell % BATCH == 0:
                scratch.make_room(0, BATCH)
            if cell != start and _ways_left(scratch, cell) == 1:
                _queue(scratch, cell)
        while head < trail.size:
            if scratch.explored % BATCH == 0:
                head -= scratch.make_room(head, BATCH)
            cell = trail.cells[head]
            head += 1
            scratch.explored += 1
            scratch.marks[cell] |= SETTLED
            for side in range(grid.straight_count):
                neighbour = _joined(grid, cell, side)
                if neighbour >= 0 and neighbour != start and _ways_left(scratch, neighbour) <= 1:
                    _queue(scratch, neighbour)
        trail.reserve(1)  # for the search's start


def _queue(scratch: Scratch, cell: int) -> None:
    if scratch.marks[cell] == 0:
        scratch.marks[cell] = START
        scratch.trail.add(cell)


def _joined(grid: Grid, cell: int, side: int) -> int:
    """The cell beyond a side that is open in either direction, or -1."""
    return grid.beyond(cell, side) if grid.moves[cell] >> side & 1 else entered_from(grid, cell, side ^ 1)


def _ways_left(scratch: Scratch, cell: int) -> int:
    count = 0
    for side in range(scratch.grid.straight_count):
        neighbour = _joined(scratch.grid, cell, side)
        if neighbour >= 0 and not scratch.marks[neighbour] & SETTLED:
            count += 1
    return count
