"""Distance fields: the cost of reaching every cell."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.coordinates import as_cells
from mazekit.errors import MazeError
from mazekit.kernels.grid import Grid
from mazekit.kernels.scratch import Scratch
from mazekit.kernels.search import best_first, breadth_first
from mazekit.maze import Maze
from mazekit.search.fast.costs import buckets_apply, dial_field, spread
from mazekit.search.fast.flood import flood
from mazekit.search.features import (
    ANYTHING,
    COSTS,
    DIAGONAL,
    MEAN_COSTS,
    SPACING,
    STRAIGHT_ONE_PRICE,
    UNEVEN,
    VOLUME,
    supported,
)
from mazekit.search.finder import own_start
from mazekit.search.prepared import PreparedMaze, move_tables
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
        return np.reshape(fill_field(prepared, origins, kind)[1], maze.shape)
    except MemoryError as error:
        raise out_of_memory(maze.shape) from error


def fewest_moves(maze: Maze) -> NDArray[np.float64]:
    """The numbers of Lee's wave: moves from the start to each cell, with a diagonal counted as one."""
    prepared = PreparedMaze(maze)
    start = np.array([prepared.number(maze.start, "start")], np.int32)
    field: Any = np.full(maze.blocked.size, np.inf)
    if maze.diagonal:
        steps, lengths, parts = move_tables(maze.ndim, True)
        offsets = steps @ np.array([maze.shape[-2] * maze.shape[-1], maze.shape[-1], 1], np.int32)
        ones: Any = np.ones_like(lengths)
        tables = (np.zeros_like(offsets).data, steps.data, offsets.data, ones.data, parts.data)
        unit_grid = Grid(maze.shape, prepared.moves.ravel().data, ones.data, 0, *tables)
        best_first.fill(Scratch(unit_grid), start.data, field.data)
    else:
        breadth_first.fill(Scratch(prepared.grid), start.data, field.data, 1.0)
    return np.asarray(field).reshape(maze.shape)


Filler = Callable[[PreparedMaze, Any, np.dtype[Any]], Any]  # from starts to a field; None to decline


def _could_overflow(prepared: PreparedMaze, kind: np.dtype[Any]) -> bool:
    return 2 * prepared.cost_range[1] * prepared.solid.size > float(np.finfo(kind).max)


def _flooded(prepared: PreparedMaze, starts: NDArray[np.int32], kind: np.dtype[Any]) -> Any:
    return (
        None
        if _could_overflow(prepared, kind)
        else flood(prepared.solid, starts, prepared.cost_range[0], kind)
    )


def _on_scratch(fill: Callable[[PreparedMaze, Scratch, NDArray[np.int32], Any], object]) -> Filler:
    def filler(prepared: PreparedMaze, starts: NDArray[np.int32], kind: np.dtype[Any]) -> Any:
        field, scratch = np.full(prepared.solid.size, np.inf), Scratch(prepared.grid)
        fill(prepared, scratch, starts, field.data)
        if (
            _could_overflow(prepared, kind)
            and (field[np.asarray(scratch.marks) != 0] > np.finfo(kind).max).any()
        ):
            raise MazeError(f"the costs add up to more than {kind.name} can hold; scale them down")
        return field

    return filler


_by_waves = _on_scratch(
    lambda maze, scratch, at, out: breadth_first.fill(scratch, at.data, out, maze.cost_range[0])
)
_by_buckets = _on_scratch(spread)
_by_heap = _on_scratch(lambda _, scratch, at, out: best_first.fill(scratch, at.data, out))

# Like the table of searches: the first row that supports the maze and does not decline fills the field.
FIELDS: dict[str, tuple[set[str], Filler]] = {
    "bricks": ({COSTS, VOLUME}, _flooded),
    "breadth-first": (STRAIGHT_ONE_PRICE, _by_waves),
    "byte buckets": ({COSTS, VOLUME, UNEVEN}, dial_field),
    "buckets": (
        STRAIGHT_ONE_PRICE | {UNEVEN, DIAGONAL, MEAN_COSTS, SPACING},
        lambda maze, starts, kind: _by_buckets(maze, starts, kind) if buckets_apply(maze) else None,
    ),
    "heap": (ANYTHING, _by_heap),
}


def fill_field(prepared: PreparedMaze, starts: NDArray[np.int32], kind: np.dtype[Any]) -> tuple[str, Any]:
    """The name of the row that was chosen, and its field."""
    rows = (
        (name, fill) for name, (supports, fill) in FIELDS.items() if supported(prepared.features, supports)
    )
    fields = ((name, fill(prepared, starts, kind)) for name, fill in rows)
    return next((name, np.asarray(field, kind)) for name, field in fields if field is not None)


def _float_type(dtype: DTypeLike) -> np.dtype[Any]:
    try:
        kind = np.dtype(dtype)
    except TypeError:
        kind = np.dtype(object)
    if kind not in (np.float32, np.float64):
        raise MazeError(f"dtype must be float64 or float32, which can hold infinity, not {dtype!r}")
    return kind
