"""Whole queries for one goal when every move is straight and costs the same."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazekit.kernels.fast import corridors as corridor_kernel
from mazekit.kernels.scratch import Scratch
from mazekit.search.spares import Memory, Spares

if TYPE_CHECKING:
    from mazekit.search.prepared import PreparedMaze

SMALL = 2**16  # cells; wasting that many does no harm

# From a flat start and goal to the path, its cost (None if there is no route) and the cells explored.
Answer = tuple[NDArray[np.int32], float | None, int]
Query = Callable[[int, int], Answer]


def corridors(prepared: PreparedMaze) -> Query | None:
    """Breadth-first search, tuned for mazes in which most cells have one way on."""
    if prepared.solid.size > corridor_kernel.MAX_CELLS:
        return None
    return _pooled(prepared, Scratch, corridor_kernel.solve)


def tiles(prepared: PreparedMaze) -> Query | None:
    """A* on 8x8 tiles of bits."""
    grid = prepared.grid
    if grid.levels > 1 or min(grid.rows, grid.cols) < 8:  # a thinner maze would waste most of each tile
        return None
    from mazekit.kernels.fast.tiles import Tiles

    return _pooled(prepared, Tiles, Tiles.solve)


def bricks(prepared: PreparedMaze) -> Query | None:
    """Bidirectional A* on 4x4x4 bricks of bits. Every move must be two-way."""
    from mazekit.kernels.fast.meeting import Meeting, brick_count

    if 64 * brick_count(prepared.grid) > max(3 * prepared.solid.size, SMALL):  # too thin for bricks
        return None
    return _pooled(prepared, Meeting, Meeting.solve)


def _pooled(
    prepared: PreparedMaze,
    make: Callable[[Any], Memory],
    solve: Callable[[Memory, int, int], tuple[Any, int]],
) -> Query | None:
    grid, step = prepared.grid, prepared.cost_range[0]
    if float(np.float16(min(step, 2048))) != step:  # then a product could differ from the sum of the moves
        return None
    idle: Spares[Memory] = Spares()

    def direct(start: int, goal: int) -> Answer:
        memory = idle.take() or make(grid)
        path, explored = solve(memory, start, goal)
        idle.append(memory)
        return path, (len(path) - 1) * step if len(path) else None, explored

    return direct
