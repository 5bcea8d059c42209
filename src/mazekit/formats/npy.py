"""The `npy` format: one NumPy array of walls, matrix digits or costs. Nothing is ever unpickled."""

from __future__ import annotations

import io
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import first_cell
from mazekit.errors import FormatError, MazeError
from mazekit.formats.base import NO, SURE, Reading
from mazekit.formats.grids.digits import WHICH_IS_WALL, tokens
from mazekit.formats.loss import marked_blocks
from mazekit.formats.matrix import numbers
from mazekit.maze import Maze
from mazekit.moves import solid_cells
from mazekit.support.limits import check_shape
from mazekit.support.wording import option
from mazekit.text import Document, quoted


def sniff(document: Document, reading: Reading) -> int:
    return SURE if document.data.startswith(b"\x93NUMPY") else NO


def read(document: Document, reading: Reading) -> Maze:
    return _interpret(_load(document.data, reading), reading)


def _load(data: bytes, reading: Reading) -> NDArray[Any]:
    from tokenize import TokenError

    from numpy.lib import format as npy

    file = io.BytesIO(data)
    try:
        read_header = (
            npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
        )
        shape, fortran, dtype = read_header(file)
    except (ValueError, TypeError, SyntaxError, TokenError, RecursionError):
        raise FormatError("this is not a .npy file, or its header is damaged") from None
    if dtype.kind not in "biuf":
        held = "Python objects, which are never unpickled" if dtype.hasobject else dtype.name
        raise FormatError(f"the array holds {held}; save booleans or numbers")
    check_shape(shape)
    size, wanted = len(data) - file.tell(), prod(shape) * dtype.itemsize
    if size < wanted:
        raise FormatError(
            f"the file is cut short: it has {size:,} bytes of data, and its header says {wanted:,}"
        )
    if size > wanted:
        reading.warnings.append(f"only the first array was read; {size - wanted:,} more bytes follow it")
    return np.frombuffer(data, dtype, prod(shape), file.tell()).reshape(shape, order="F" if fortran else "C")


def _interpret(array: NDArray[Any], reading: Reading) -> Maze:
    if array.dtype.kind == "b" and reading.wall is None:
        reading.notes.append("walls are True")
        return Maze(blocked=array)
    walls = np.isin(array, wall_values(reading.wall or "1"))
    starts, goals = (array == 2) & ~walls, (array == 3) & ~walls
    binary = (array == 0) | (array == 1)
    if starts.sum() == goals.sum() == 1 and (binary | walls | starts | goals).all():
        reading.notes.append(f"walls are {reading.wall or 1}, start is 2, goal is 3")
        return Maze(blocked=walls, start=first_cell(starts), goals=[first_cell(goals)])
    if reading.wall is not None:
        rest = array[~walls]
        plain = not rest.size or rest.min() == rest.max()
        reading.notes.append(f"walls are {reading.wall}" + ("" if plain else "; other numbers are costs"))
        return Maze(blocked=walls, costs=None if plain else np.where(walls, 1, array))
    if binary.all():
        raise FormatError(WHICH_IS_WALL)
    if array.dtype.kind != "f" and array.min() < 1:
        raise FormatError(
            "nothing says which numbers are walls; give " + option("wall") + ", "
            "or save floats to have them read as costs"
        )
    low, high = array.min(), array.max()
    if (low == 0 or high == 255) and low < high < np.inf and ((array == low) | (array == high)).all():
        reading.warnings.append(
            f"the array holds only {low:g} and {high:g}, which were read as costs; "
            "if one of them is wall, name it with " + option("wall")
        )
    reading.notes.append("the numbers are the costs of entering each cell; infinity is a wall")
    return Maze(costs=array)


def wall_values(wall: str) -> list[float]:
    try:
        return [float(word) for word in tokens(wall)]
    except ValueError:
        raise FormatError(
            "for an array, " + option("wall") + f" takes numbers such as 0 or 1,255, not {quoted(wall)}"
        ) from None


def _array(maze: Maze) -> NDArray[Any]:
    if maze.costs is not None:
        return np.where(maze.blocked, np.inf, maze.costs)
    return maze.blocked if maze.start is None else numbers(maze)


def fit(maze: Maze) -> Maze:
    solid = solid_cells(maze)
    if maze.costs is not None and (maze.costs[~solid] != 1).any():
        try:
            costed = _interpret(_array(maze), Reading())
        except MazeError:  # costs of only 0 and 1 would be taken for walls
            costed = None
        if costed is not None and costed.costs is not None:
            return costed
    marked = marked_blocks(maze, most_goals=1)
    return Maze(blocked=solid) if marked.start is None or marked.goals is None else marked


def write(maze: Maze) -> bytes:
    file = io.BytesIO()
    np.save(file, _array(maze), allow_pickle=False)
    return file.getvalue()
