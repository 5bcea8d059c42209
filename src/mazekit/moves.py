"""What a maze's stored fields allow once they are read together."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import sides, steps
from mazekit.maze import Maze

_RIM = {-1: slice(1), 0: slice(None), 1: slice(-1, None)}  # where a step would leave the maze


def solid_cells(maze: Maze) -> NDArray[np.bool_]:
    """Where no move may end: blocked cells, and those of infinite cost."""
    costs = maze._costs
    return maze.blocked if costs is None or costs.dtype == np.uint8 else maze.blocked | (costs == np.inf)


def legal_moves(maze: Maze) -> NDArray[np.uint8]:
    """For each cell, the `Direction` bits of the straight moves that can really be made from it."""
    solid = solid_cells(maze).view(np.uint8)
    barred = np.zeros(maze.shape, np.uint8)
    # In place and last direction first, doubling to shift: this runs before every unprepared search.
    for number, step in reversed(list(enumerate(steps(maze.ndim).values()))):
        barred += barred
        here, there = sides(step)
        barred[here] |= solid[there]
        barred[tuple(_RIM[delta] for delta in step)] |= 1
        if maze.move_costs is not None:
            barred |= maze.move_costs[..., number] == np.inf
    moves: NDArray[np.uint8] = np.bitwise_xor(barred, 4**maze.ndim - 1, out=barred)
    moves &= solid - np.uint8(1)
    if maze.exits is not None:
        moves &= maze.exits
    return moves
