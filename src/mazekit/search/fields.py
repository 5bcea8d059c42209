"""Distance fields: the cost of reaching every cell."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import inf, nextafter
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit.coordinates import as_cells
from mazekit.errors import MazeError
from mazekit.kernels.grid import Grid
from mazekit.kernels.scratch import Scratch
from mazekit.kernels.search import best_first, breadth_first, following
from mazekit.maze import Maze
from mazekit.search.ends import own_start, with_level
from mazekit.search.fast.costs import buckets_apply, dial_field, spread
from mazekit.search.fast.flood import flood
from mazekit.search.features import (
    ANYTHING,
    COSTS,
    DIAGONAL,
    MEAN_COSTS,
    SPACING,
    STRAIGHT_ONE_PRICE,
    TILING,
    UNEVEN,
    VOLUME,
    supported,
)
from mazekit.search.prepared import PreparedMaze, move_tables
from mazekit.support.checks import quantity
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
    radius: float = 0,
    max_cost: float | None = None,
) -> NDArray[np.floating[Any]]:
    """The cheapest cost from the start (or the nearest of ``starts``) to each cell; infinity if unreachable.

    ``dtype`` is float64 or float32. A cell dearer than ``max_cost`` counts as unreachable, and so does one
    within ``radius`` of a wall. For the cost of going the other way, see `flow`.

    >>> distances(Maze(blocked=[[0, 1], [0, 0]]), (0, 0)).tolist()
    [[0.0, inf], [1.0, 2.0]]
    """
    prepared = PreparedMaze(maze, diagonal, radius)
    kind, most = _float_type(dtype), budget(max_cost)
    if starts is None:
        origins = np.array([prepared.number(own_start(maze) if start is None else start, "start")], np.int32)
    elif start is None:
        origins = prepared.numbers(as_cells(with_level(maze, starts), maze.shape, "start"), "start")
    else:
        raise MazeError("give start (one cell) or starts (several), not both")
    try:
        prepared.refuse_negative_costs()
        return np.reshape(fill_field(prepared, origins, kind, most)[1], maze.shape)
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
        breadth_first.fill(Scratch(prepared.grid), start.data, field.data, 1.0, inf)
    return np.asarray(field).reshape(maze.shape)


class Wanted(NamedTuple):
    """A field to fill: its flat starts, its type, and the cost beyond which a cell counts as unreachable.

    ``marks`` is None, or zeros that receive the move that entered each reached cell, as in a `Scratch`.
    """

    starts: NDArray[np.int32]
    kind: np.dtype[Any]
    max_cost: float
    marks: NDArray[np.uint8] | None


Filler = Callable[[PreparedMaze, Wanted], Any]  # gives the field, or None to decline


def _could_overflow(prepared: PreparedMaze, kind: np.dtype[Any]) -> bool:
    return 2 * prepared.cost_range[1] * prepared.solid.size > float(np.finfo(kind).max)


def _flooded(prepared: PreparedMaze, wanted: Wanted) -> Any:
    step, marks = prepared.cost_range[0], wanted.marks
    if _could_overflow(prepared, wanted.kind) or (marks is not None and step == 0):
        return None
    field = flood(prepared.solid, wanted.starts, step, wanted.kind, wanted.max_cost)
    if field is not None and marks is not None:
        rows, cols = prepared.solid.shape[-2:]
        following.mark_slopes(field.view(np.uint64).data, rows, cols, marks.data)
    return field


def _on_scratch(fill: Callable[[PreparedMaze, Scratch, Wanted, Any], object]) -> Filler:
    def filler(prepared: PreparedMaze, wanted: Wanted) -> Any:
        # A search by buckets goes only where it can lower a cost, so it stops at the budget by itself.
        field = np.full(prepared.solid.size, nextafter(wanted.max_cost, inf))
        scratch = Scratch(prepared.grid)
        fill(prepared, scratch, wanted, field.data)
        if wanted.marks is not None:
            wanted.marks[:] = scratch.marks
        if _could_overflow(prepared, wanted.kind):
            reached = field[(np.asarray(scratch.marks) != 0) & (field <= wanted.max_cost)]
            if (reached > np.finfo(wanted.kind).max).any():
                raise MazeError(f"the costs add up to more than {wanted.kind.name} can hold; scale them down")
        if wanted.max_cost < inf:
            np.putmask(field, field > wanted.max_cost, inf)
        return field

    return filler


_by_waves = _on_scratch(
    lambda maze, scratch, wanted, out: breadth_first.fill(
        scratch, wanted.starts.data, out, maze.cost_range[0], wanted.max_cost
    )
)
_by_buckets = _on_scratch(lambda maze, scratch, wanted, out: spread(maze, scratch, wanted.starts, out))
_by_heap = _on_scratch(lambda _, scratch, wanted, out: best_first.fill(scratch, wanted.starts.data, out))

# Like the table of searches: the first row that supports the maze and does not decline fills the field.
FIELDS: dict[str, tuple[set[str], Filler]] = {
    "bricks": ({COSTS, VOLUME}, _flooded),
    "breadth-first": (STRAIGHT_ONE_PRICE | {TILING}, _by_waves),
    "byte buckets": ({COSTS, VOLUME, UNEVEN}, lambda maze, wanted: dial_field(maze, *wanted)),
    "buckets": (
        STRAIGHT_ONE_PRICE | {UNEVEN, DIAGONAL, MEAN_COSTS, SPACING},
        lambda maze, wanted: _by_buckets(maze, wanted) if buckets_apply(maze) else None,
    ),
    "heap": (ANYTHING, _by_heap),
}


def fill_field(
    prepared: PreparedMaze,
    starts: NDArray[np.int32],
    kind: np.dtype[Any],
    max_cost: float = inf,
    marks: NDArray[np.uint8] | None = None,
) -> tuple[str, Any]:
    """The name of the row that was chosen, and its field. `Wanted` explains the arguments."""
    wanted = Wanted(starts, kind, max_cost, marks)
    rows = (
        (name, fill) for name, (supports, fill) in FIELDS.items() if supported(prepared.features, supports)
    )
    fields = ((name, fill(prepared, wanted)) for name, fill in rows)
    name, field = next((name, np.asarray(field, kind)) for name, field in fields if field is not None)
    if marks is not None and max_cost < inf:
        marks *= field.ravel() < inf
    return name, field


def budget(max_cost: float | None) -> float:
    return inf if max_cost is None else quantity(max_cost, "max_cost", endless=True)


def _float_type(dtype: DTypeLike) -> np.dtype[Any]:
    try:
        kind = np.dtype(dtype)
    except TypeError:
        kind = np.dtype(object)
    if kind not in (np.float32, np.float64):
        raise MazeError(f"dtype must be float64 or float32, which can hold infinity, not {dtype!r}")
    return kind
