"""The numbers that Lee's wave leaves in the cells."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.kernels.grid import Grid
from mazekit.kernels.scratch import Scratch
from mazekit.kernels.search import best_first, breadth_first
from mazekit.maze import Maze
from mazekit.search.prepared import PreparedMaze, move_tables


def fewest_moves(maze: Maze) -> NDArray[np.float64]:
    """From the start to each cell. Unlike `distances`, it counts any move as 1, even a diagonal."""
    prepared = PreparedMaze(maze)
    start = np.array([prepared.number(maze.start, "start")], np.int32)
    field: Any = np.full(maze.blocked.size, np.inf)
    if maze.diagonal:
        best_first.fill(Scratch(_unit_grid(prepared)), start.data, field.data)
    else:
        breadth_first.fill(Scratch(prepared.grid), start.data, field.data, 1.0)
    return np.asarray(field).reshape(maze.shape)


def _unit_grid(prepared: PreparedMaze) -> Grid:
    shape = prepared.maze.shape
    steps, lengths, parts = move_tables(len(shape), True)
    offsets = steps @ np.array([shape[-2] * shape[-1], shape[-1], 1], np.int32)
    ones: Any = np.ones_like(lengths)
    tables = (np.zeros_like(offsets).data, steps.data, offsets.data, ones.data, parts.data)
    return Grid(shape, prepared.moves.ravel().data, ones.data, 0, *tables)
