"""A query's start and goals, from what the user gave or else from the maze."""

from __future__ import annotations

import numpy as np

from mazekit.coordinates import Cells, as_cell, as_cells
from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.support.wording import option


def own_start(maze: Maze) -> tuple[int, ...]:
    if maze.start is None:
        raise MazeError("this maze has no start; " + option("start", "place"))
    return maze.start


def goal_cells(maze: Maze, goal: object, goals: object) -> Cells:
    """The goals, which lie inside the maze but may be walls."""
    if goal is not None and goals is not None:
        raise MazeError("give goal (one cell) or goals (several), not both")
    if goal is not None:
        return np.array([as_cell(goal, maze.shape, "goal")], np.int64)
    if goals is not None:
        return as_cells(goals, maze.shape, "goal")
    if maze.goals is None:
        raise MazeError("this maze has no goal; " + option("goal", "place"))
    return maze.goals
