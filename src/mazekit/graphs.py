"""A maze as a sparse graph, for the algorithms of SciPy and NetworkX."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

import numpy as np
from scipy.sparse import csr_array

from mazekit.coordinates import Cells
from mazekit.maze import Maze, tiling_of
from mazekit.moves import judge_moves, legal_moves
from mazekit.tilings.base import SIDES


def to_graph(maze: Maze) -> csr_array:
    """A free move is an explicit zero, which SciPy's graph routines take for an edge."""
    moves, size = legal_moves(maze), maze.blocked.size
    parts = []
    for ends in _neighbours(maze, np.argwhere(moves)):
        legal, prices = judge_moves(maze, *ends, moves)
        numbers = (np.ravel_multi_index(tuple(end[legal].T), maze.shape).astype(np.int32) for end in ends)
        parts.append((prices[legal], *numbers))
    prices, origins, targets = map(np.concatenate, zip(*parts, strict=True))
    return csr_array((prices, (origins, targets)), shape=(size, size))


def _neighbours(maze: Maze, cells: Cells) -> Iterator[tuple[Cells, Cells]]:
    """For each way of moving, the cells that have a neighbour that way, and those neighbours."""
    if maze.diagonal:
        for step in product((-1, 0, 1), repeat=maze.ndim):
            there = cells + step
            within = ((there >= 0) & (there < maze.shape)).all(axis=1)
            yield cells[within], there[within]
        return
    numbers = np.ravel_multi_index(tuple(cells.T), maze.shape)
    for side in range(SIDES):
        beyond = tiling_of(maze).beyond(numbers, side)
        yield cells[beyond >= 0], np.transpose(np.unravel_index(beyond[beyond >= 0], maze.shape))
