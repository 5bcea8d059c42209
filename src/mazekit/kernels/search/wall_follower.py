"""The left-hand rule, on a flat maze in which every move can be taken back.

Each step fixes the one before it as well as the next, so a walk that meets no goal repeats its first step.
"""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import BATCH, CAME_BY, GOAL, START
    from mazekit.kernels.scratch import Scratch


def search(scratch: Scratch, start: int, hand: int, clockwise: memoryview) -> int:
    """The first goal met, or -1, which proves nothing. The route leaves out the walk's detours.

    The hand starts on the side ``hand``; if that is open, the walk first goes that way as far as a wall.
    ``clockwise`` gives the next side round a cell from each.
    """
    grid, marks, moves = scratch.grid, scratch.marks, scratch.grid.moves
    cell, came_by, steps, first_cell, first_move = start, START, 0, -1, -1
    with cython.nogil:
        while True:
            if steps % BATCH == 0:
                scratch.make_room(scratch.trail.size, BATCH)
            steps += 1
            if marks[cell] & CAME_BY == 0:
                marks[cell] |= came_by
                scratch.trail.add(cell)
                scratch.explored += 1
            if marks[cell] & GOAL or moves[cell] == 0:
                break
            move = hand
            if first_cell >= 0 or not moves[cell] >> hand & 1:
                move = clockwise[hand]
                while not moves[cell] >> move & 1:
                    move = clockwise[move]
                if cell == first_cell and move == first_move:
                    break
                if first_cell < 0:
                    first_cell, first_move = cell, move
                hand = move ^ 1
            cell, came_by = grid.beyond(cell, move), move + 1
    return cell if marks[cell] & GOAL else -1
