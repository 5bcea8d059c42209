"""The API's calls for someone who walks a maze: which moves are legal, and what a walk has cost."""

from __future__ import annotations

import hashlib
import json
from itertools import product
from math import isfinite

import numpy as np
from numpy.typing import NDArray

import mazekit
from mazekit.errors import MazeError
from mazekit.gui import wire
from mazekit.gui.wire import Json
from mazekit.maze import Maze, tiling_of
from mazekit.moves import judge_moves, legal_moves, walk_prices


def play(request: Json) -> Json:
    maze = wire.maze_in(request)
    best, tiling = mazekit.solve(maze), tiling_of(maze)
    moves, offsets = legal_moves(maze), tiling.offsets
    bits = moves.astype(np.uint32)
    if maze.diagonal:
        strides = (tiling.rows * tiling.cols, tiling.cols, 1)[-maze.ndim :]
        for step in product((-1, 0, 1), repeat=maze.ndim):
            if np.count_nonzero(step) > 1:
                bits[_may_step(maze, moves, step)] |= np.uint32(1 << len(offsets))
                offsets = np.append(offsets, np.dot(step, strides))
    return {
        "id": hashlib.sha256(json.dumps(request["maze"], sort_keys=True).encode()).hexdigest()[:16],
        "moves": wire.packed(bits, "<u4"),
        "offsets": wire.packed(offsets),
        "stride": tiling.stride,
        "best": {"moves": best.moves, "cost": best.cost, "path": wire.cells_out(best.path, maze)}
        if best
        else None,
    }


def _may_step(maze: Maze, moves: NDArray[np.uint8], step: tuple[int, ...]) -> tuple[NDArray[np.intp], ...]:
    """The index of the cells that this step is legal from."""
    here = np.argwhere(moves)
    here = here[((here + step >= 0) & (here + step < maze.shape)).all(axis=1)]
    return tuple(here[judge_moves(maze, here, here + step, moves)[0]].T)


def walk(request: Json) -> Json:
    maze = wire.maze_in(request)
    cells = wire.cells_in(request, "path", maze)
    if cells is None:
        raise MazeError("path must hold at least one cell")
    prices = walk_prices(maze, cells, legal_moves(maze))
    if len(prices) < len(cells) - 1:
        here, there = (tuple(cell) for cell in cells[len(prices) :][:2].tolist())
        raise MazeError(f"there is no move from {here} to {there}")
    if not isfinite(cost := sum(prices)):
        raise MazeError("this walk costs too much to add up; scale the costs down")
    return {"moves": len(prices), "cost": cost}
