"""Cells and the directions between them, in NumPy's order: (row, col) or (level, row, col)."""

from __future__ import annotations

import operator
from enum import IntFlag
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import MazeError
from mazekit.support.wording import size_text

Cell = tuple[int, ...]
Shape = tuple[int, ...]
Cells = NDArray[np.int64]  # one cell a row


class Direction(IntFlag):
    """A way out of a cell: one bit of ``Maze.exits``. ``move_costs`` is indexed in this order."""

    NORTH = 1
    SOUTH = 2
    WEST = 4
    EAST = 8
    UP = 16
    DOWN = 32


_STEPS = dict(
    zip(Direction, [(0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (1, 0, 0), (-1, 0, 0)], strict=True)
)


def steps(ndim: int) -> dict[Direction, Cell]:
    """The coordinate offset of each direction in a 2D or 3D maze, in the order of the `Direction` bits."""
    return {direction: step[-ndim:] for direction, step in list(_STEPS.items())[: 2 * ndim]}


def opposite(direction: Direction) -> Direction:
    return Direction(1 << ((direction.bit_length() - 1) ^ 1))


def sides(step: Cell) -> tuple[tuple[slice, ...], tuple[slice, ...]]:
    """Slices ``here, there`` that pair every cell with its neighbour one ``step`` away."""
    spans = {-1: slice(1, None), 0: slice(None), 1: slice(None, -1)}
    return tuple(spans[delta] for delta in step), tuple(spans[-delta] for delta in step)


def first_cell(mask: NDArray[Any]) -> Cell:
    """The cell of a mask's first true entry, in reading order. The mask must have one."""
    return tuple(int(index) for index in np.unravel_index(np.argmax(mask), mask.shape))


def inside(cell: Cell, shape: Shape) -> bool:
    return all(0 <= index < side for index, side in zip(cell, shape, strict=True))


def cell_text(cell: Cell, tiling: str) -> str:
    """A cell as people are told of it. They see a weave as flat."""
    if tiling != "weave" or cell[0] not in (0, 1):
        return str(cell)
    return f"the tunnel under {cell[1:]}" if cell[0] else str(cell[1:])


def on_top_level(cells: Any) -> Any:
    """A weave's cell or cells, on level 0 if they are given as (row, col). Anything else is left as it is."""
    try:
        array = np.asarray(cells)
    except ValueError:
        return cells
    flat = array.dtype.kind == "i" and array.ndim in (1, 2) and array.shape[-1] == 2
    return np.insert(array, 0, 0, axis=-1) if flat else cells


def axes_text(ndim: int) -> str:
    return "(row, col)" if ndim == 2 else "(level, row, col)"


def as_cell(value: Any, shape: Shape, role: str) -> Cell:
    """Check that ``value`` is a cell of a maze of this shape; ``role`` names it in the error."""
    axes = axes_text(len(shape))
    try:
        cell = tuple(map(operator.index, value))
    except TypeError:
        raise MazeError(f"the {role} must be one cell, as whole numbers {axes}, not {value!r:.60}") from None
    if len(cell) != len(shape):
        raise MazeError(f"the {role} {cell} does not fit a {len(shape)}D maze, whose cells are {axes}")
    if not inside(cell, shape):
        swaps = ((*cell[:-2], cell[-1], cell[-2]), cell[::-1])
        hint = next((f"; did you mean {swap}?" for swap in swaps if inside(swap, shape)), "")
        raise MazeError(
            f"the {role} {cell} is outside the {size_text(shape)} maze: cells are {axes}, from 0{hint}"
        )
    return cell


def as_cells(value: Any, shape: Shape, role: str) -> Cells:
    """A list of cells or a boolean mask, as a (k, ndim) array in reading order without repeats."""
    ndim = len(shape)
    wanted = f"the {role}s must be a list of {axes_text(ndim)} cells or a boolean mask of shape {shape}"
    try:
        array = np.asarray(value if isinstance(value, np.ndarray) else list(value))
    except (TypeError, ValueError):
        raise MazeError(wanted) from None
    if array.size == 0:
        return np.empty((0, ndim), np.int64)
    listed = array.dtype.kind in "iuO" and array.ndim == 2 and array.shape[1] == ndim
    if not listed:
        if array.shape != shape or array.dtype.kind not in "biuf" or ((array != 0) & (array != 1)).any():
            raise MazeError(wanted)
        return np.argwhere(array).astype(np.int64, order="C")
    if array.dtype.kind == "O":  # integers too large for NumPy, or no integers at all
        array = np.array([as_cell(row, shape, role) for row in array.tolist()])
    outside = ((array < 0) | (array >= shape)).any(axis=1)
    if outside.any():
        as_cell(array[outside][0].tolist(), shape, role)
    numbers = np.sort(np.ravel_multi_index(tuple(array.astype(np.int64).T), shape))
    numbers = numbers[np.diff(numbers, prepend=-1) > 0]  # np.unique would import numpy.ma, which is slow
    return np.stack(np.unravel_index(numbers, shape), axis=1).astype(np.int64)
