"""A query's start and goals, from what the user gave or else from the maze."""

from __future__ import annotations

import numpy as np

from mazekit.coordinates import Cells, as_cell, as_cells, on_top_level
from mazekit.errors import MazeError
from mazekit.maze import Maze, tiling_of
from mazekit.support.wording import option


def own_start(maze: Maze) -> tuple[int, ...]:
    if maze.start is None:
        raise MazeError("this maze has no start; " + option("start", "place"))
    return maze.start


def with_level(maze: Maze, cells: object) -> object:
    """A weave looks flat, so its cells may be given as (row, col)."""
    return on_top_level(cells) if maze.tiling == "weave" else cells


def goal_cells(maze: Maze, goal: object, goals: object) -> Cells:
    """The goals, which lie inside the maze but may be walls."""
    if goal is not None and goals is not None:
        raise MazeError("give goal (one cell) or goals (several), not both")
    if goal is not None:
        return np.array([as_cell(with_level(maze, goal), maze.shape, "goal")], np.int64)
    if goals is not None:
        return as_cells(with_level(maze, goals), maze.shape, "goal")
    if maze.goals is None:
        raise MazeError("this maze has no goal; " + option("goal", "place"))
    return maze.goals


def refuse_unused(maze: Maze, cells: Cells, role: str) -> None:
    """A round maze and a weave have places in their box that are no cells, and so have no position."""
    if maze._tiling is not None and (unused := tiling_of(maze).unused[tuple(cells.T)]).any():
        cell, kind = tuple(cells[unused][0].tolist()), tiling_of(maze).adjective
        raise MazeError(
            f"the {role} {cell} is a place that this {kind} maze does not use; choose an open cell"
        )
