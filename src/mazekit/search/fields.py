"""Distance fields: the cost of reaching every cell."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.coordinates import as_cells
from mazekit.errors import MazeError
from mazekit.kernels import best_first, breadth_first
from mazekit.kernels.scratch import Scratch
from mazekit.maze import Maze
from mazekit.search.finder import own_start
from mazekit.search.terrain import Terrain

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray


def distances(
    maze: Maze,
    start: ArrayLike | None = None,
    *,
    starts: ArrayLike | Iterable[Sequence[int]] | None = None,
    diagonal: bool | None = None,
    dtype: DTypeLike = np.float64,
) -> NDArray[np.floating[Any]]:
    """The cheapest cost from the start (or the nearest of ``starts``) to each cell; infinity if unreachable.

    ``dtype`` is float64 or float32.

    >>> distances(Maze(blocked=[[0, 1], [0, 0]]), (0, 0)).tolist()
    [[0.0, inf], [1.0, 2.0]]
    """
    terrain = Terrain(maze, diagonal)
    kind = _float_type(dtype)
    if starts is None:
        origins = np.array([terrain.number(own_start(maze) if start is None else start, "start")], np.int32)
    elif start is None:
        origins = terrain.numbers(as_cells(starts, maze.shape, "start"), "start")
    else:
        raise MazeError("give start (one cell) or starts (several), not both")
    terrain.refuse_negative_costs()
    field: Any = np.full(maze.blocked.size, np.inf)
    scratch = Scratch(terrain.grid)
    if terrain.uniform:
        breadth_first.fill(scratch, origins.data, field.data, terrain.cost_range[0])
    else:
        best_first.fill(scratch, origins.data, field.data)
    largest = float(np.finfo(kind).max)
    could_overflow = 2 * terrain.cost_range[1] * field.size > largest
    if could_overflow and (field[np.asarray(scratch.marks) != 0] > largest).any():
        raise MazeError(f"the costs add up to more than {kind.name} can hold; scale them down")
    return np.asarray(field, kind).reshape(maze.shape)


def _float_type(dtype: DTypeLike) -> np.dtype[Any]:
    try:
        kind = np.dtype(dtype)
    except TypeError:
        kind = np.dtype(object)
    if kind not in (np.float32, np.float64):
        raise MazeError(f"dtype must be float64 or float32, which can hold infinity, not {dtype!r}")
    return kind
