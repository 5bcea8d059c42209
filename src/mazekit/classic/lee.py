"""The output of the Java program that solves a matrix with Lee's algorithm (breadth-first search)."""

from __future__ import annotations

import numpy as np

from mazekit.errors import FormatError
from mazekit.maze import Maze
from mazekit.search import solve

_TITLE = "Here is the shortest path: \n ■ = walls, · = route, x = shortest path, o = start/finish\n"
_RULE = "--------\n"


def report(maze: Maze) -> str:
    if maze.ndim != 2:
        raise FormatError(f"this matrix has {maze.shape[0]} levels and lee draws one; use `mazekit solve`")
    assert maze.start is not None and maze.goals is not None
    found = solve(maze, algorithm="lee")
    symbols = np.where(maze.blocked, "■", "·")
    symbols[tuple(found.path.T)] = "x"
    symbols[maze.start] = symbols[tuple(maze.goals.T)] = "o"
    grid = "".join(" ".join(row.tolist()) + " \n" for row in symbols)
    return _TITLE + _RULE + grid + _RULE if found else f"NO PATH OUT! \n\nOriginal Maze:\n{grid}"
