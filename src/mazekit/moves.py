"""What a maze's stored fields allow once they are read together."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import sides, steps
from mazekit.maze import Maze


def solid_cells(maze: Maze) -> NDArray[np.bool_]:
    """Where no move may end: blocked cells, and those of infinite cost."""
    return maze.blocked if maze.costs is None else maze.blocked | (maze.costs == np.inf)


def legal_moves(maze: Maze) -> NDArray[np.uint8]:
    """For each cell, the `Direction` bits of the straight moves that can really be made from it."""
    free = ~solid_cells(maze)
    moves = np.zeros(maze.shape, np.uint8)
    for number, (direction, step) in enumerate(steps(maze.ndim).items()):
        here, there = sides(step)
        legal = free[here] & free[there]
        if maze.move_costs is not None:
            legal &= maze.move_costs[(*here, number)] < np.inf
        moves[here] |= legal.view(np.uint8) * np.uint8(direction)
    return moves if maze.exits is None else moves & maze.exits
