"""Set the counting kernel to work on a maze of any tiling."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from mazekit.kernels.analysis.survey import Survey
from mazekit.maze import Maze, tiling_of


def survey_of(maze: Maze, moves: NDArray[np.uint8]) -> Survey:
    """``moves`` are the maze's legal ones."""
    offsets = None if maze.tiling == "square" else tiling_of(maze).offsets.data
    return Survey(moves.ravel().data, maze.shape[-2], maze.shape[-1], offsets)
