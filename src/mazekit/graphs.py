"""A maze as a sparse graph, for the algorithms of SciPy and NetworkX."""

from __future__ import annotations

from itertools import product

import numpy as np
from scipy.sparse import csr_array

from mazekit.coordinates import steps
from mazekit.maze import Maze
from mazekit.moves import judge_moves, legal_moves


def to_graph(maze: Maze) -> csr_array:
    """A free move is an explicit zero, which SciPy's graph routines take for an edge."""
    moves, size = legal_moves(maze), maze.blocked.size
    cells = np.argwhere(moves)
    parts = []
    for step in product((-1, 0, 1), repeat=maze.ndim) if maze.diagonal else steps(maze.ndim).values():
        there = cells + step
        within = ((there >= 0) & (there < maze.shape)).all(axis=1)
        ends = cells[within], there[within]
        legal, prices = judge_moves(maze, *ends, moves)
        numbers = (np.ravel_multi_index(tuple(end[legal].T), maze.shape).astype(np.int32) for end in ends)
        parts.append((prices[legal], *numbers))
    prices, origins, targets = map(np.concatenate, zip(*parts, strict=True))
    return csr_array((prices, (origins, targets)), shape=(size, size))
