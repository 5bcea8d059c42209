"""Distance fields: the cost of reaching every cell."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.coordinates import as_cells
from mazekit.errors import MazeError
from mazekit.kernels.scratch import Scratch
from mazekit.kernels.search import best_first, breadth_first
from mazekit.maze import Maze
from mazekit.search.fast.costs import BucketSearch, buckets_apply, spread
from mazekit.search.fast.flood import flood
from mazekit.search.finder import own_start
from mazekit.search.prepared import PreparedMaze
from mazekit.support.limits import out_of_memory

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
    prepared = PreparedMaze(maze, diagonal)
    kind = _float_type(dtype)
    if starts is None:
        origins = np.array([prepared.number(own_start(maze) if start is None else start, "start")], np.int32)
    elif start is None:
        origins = prepared.numbers(as_cells(starts, maze.shape, "start"), "start")
    else:
        raise MazeError("give start (one cell) or starts (several), not both")
    try:
        prepared.refuse_negative_costs()
        return _field(prepared, origins, kind).reshape(maze.shape)
    except MemoryError as error:
        raise out_of_memory(maze.shape) from error


def _field(
    prepared: PreparedMaze, origins: NDArray[np.int32], kind: np.dtype[Any]
) -> NDArray[np.floating[Any]]:
    maze, (least, most) = prepared.maze, prepared.cost_range
    largest = float(np.finfo(kind).max)
    could_overflow = 2 * most * maze.blocked.size > largest
    only_blocks = maze.exits is None and maze.move_costs is None
    on_buckets = not prepared.uniform and buckets_apply(prepared)
    field: Any = None
    if prepared.uniform and only_blocks and not could_overflow:
        field = flood(prepared.solid, origins, least, kind)
    elif on_buckets and not could_overflow:
        field = BucketSearch(prepared).field(origins, kind)
    if field is None:
        field = np.full(maze.blocked.size, np.inf)
        scratch = Scratch(prepared.grid)
        if prepared.uniform:
            breadth_first.fill(scratch, origins.data, field.data, least)
        elif on_buckets:
            spread(prepared, scratch, origins, field.data)
        else:
            best_first.fill(scratch, origins.data, field.data)
        if could_overflow and (field[np.asarray(scratch.marks) != 0] > largest).any():
            raise MazeError(f"the costs add up to more than {kind.name} can hold; scale them down")
    return np.asarray(field, kind)


def _float_type(dtype: DTypeLike) -> np.dtype[Any]:
    try:
        kind = np.dtype(dtype)
    except TypeError:
        kind = np.dtype(object)
    if kind not in (np.float32, np.float64):
        raise MazeError(f"dtype must be float64 or float32, which can hold infinity, not {dtype!r}")
    return kind
