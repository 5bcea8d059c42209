"""Trémaux's algorithm, on a maze in which every move can be taken back.

The walker sees only the chalk at its own cell. It takes an unmarked passage, straight on if it can, and turns
back from a dead end or a cell that it has been to. The passages walked just once are the route.
"""

from __future__ import annotations

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import BATCH, CAME_BY, GOAL, START, lowest_bit
    from mazekit.kernels.scratch import Scratch


def search(scratch: Scratch, start: int) -> int:
    """The first goal met, or -1. The walk takes no diagonals, which never lead anywhere new."""
    grid, marks, moves = scratch.grid, scratch.marks, scratch.grid.moves
    chalk = np.zeros(len(marks), np.uint8).data  # a bit for each side that has been walked through
    cell, move, steps = start, 0, 0
    with cython.nogil:
        marks[cell] |= START
        scratch.trail.add(cell)
        scratch.explored = 1
        while not marks[cell] & GOAL:
            if steps % BATCH == 0:
                scratch.make_room(scratch.trail.size, BATCH)
            steps += 1
            unmarked = moves[cell] & ~chalk[cell]
            if unmarked:
                if not unmarked >> move & 1:
                    move = lowest_bit(unmarked)
                chalk[cell] |= 1 << move
                cell = grid.beyond(cell, move)
                chalk[cell] |= 1 << (move ^ 1)
                if marks[cell] & CAME_BY == 0:
                    marks[cell] |= move + 1
                    scratch.trail.add(cell)
                    scratch.explored += 1
                    continue
            elif cell == start:
                break
            else:
                move = (marks[cell] & CAME_BY) - 1
            move ^= 1
            cell = grid.beyond(cell, move)
    return cell if marks[cell] & GOAL else -1
