"""Whole queries for one goal when every move is straight and costs the same."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazekit.kernels.fast import corridors
from mazekit.kernels.scratch import Scratch
from mazekit.search.spares import Memory, Spares

if TYPE_CHECKING:
    from mazekit.search.prepared import PreparedMaze

SMALL = 2**16  # cells; wasting that many does no harm

Answer = tuple[NDArray[np.int32], float | None, int]
Query = Callable[[int, int], Answer]


def through_corridors(prepared: PreparedMaze) -> Query | None:
    if prepared.solid.size > corridors.MAX_CELLS:
        return None
    return _pooled(prepared, Scratch, corridors.solve)


def over_open_ground(prepared: PreparedMaze) -> Query | None:
    grid = prepared.grid
    if grid.levels == 1 and min(grid.rows, grid.cols) >= 8:  # a thinner maze would waste most of each tile
        from mazekit.kernels.fast.tiles import Tiles

        return _pooled(prepared, Tiles, Tiles.solve)
    if prepared.two_way:
        from mazekit.kernels.fast.meeting import Meeting, brick_count

        if 64 * brick_count(grid) <= max(3 * prepared.solid.size, SMALL):  # or it is too thin for bricks too
            return _pooled(prepared, Meeting, Meeting.solve)
    return None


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
