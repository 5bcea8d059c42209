"""From a row back to a maze."""

from __future__ import annotations

from typing import Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.maze import Maze

COLUMNS = (
    "index",
    "seed",
    "shape",
    "exits",
    "start",
    "goal",
    "path",
    "moves",
    "difficulty",
    "split",
    "tiling",
    "blocked",
)
NEEDED = ("shape", "exits", "start", "goal")
SPLITS = ("train", "validation", "test")


def to_maze(row: Any) -> Maze:
    """The maze in one row of a data set, equal to what `generate` makes from the row's seed.

    Args:
        row: a dict, a pandas Series or named tuple, a table or frame of one row, or the tuple that
            DuckDB gives for ``SELECT *``. Only ``shape``, ``exits``, ``start`` and ``goal`` are read, and
            ``tiling``, without which the cells are square, and an obstacle map's ``blocked``.

    >>> to_maze({"shape": [1, 2], "exits": [8, 4], "start": [0, 0], "goal": [0, 1]})
    <Maze 1x2, exits, start (0, 0), goal (0, 1)>
    """
    fields = _by_name(row)
    try:
        shape, exits, start, goal = (fields[name] for name in NEEDED)
    except (LookupError, TypeError, ValueError):
        raise MazeError(
            "a row needs the columns shape, exits, start and goal by name, or all the columns in order"
        ) from None
    tiling, blocked = _optional(fields, "tiling"), _optional(fields, "blocked")
    if np.ndim(blocked):  # a table that joins data sets has a null for other mazes
        return Maze(blocked=_shaped(blocked, shape, "blocked") != 0, start=start, goals=[goal], tiling=tiling)
    exits = _shaped(exits, shape, "exits")
    maze = Maze(exits=exits, start=start, goals=[goal], tiling=tiling)
    outside = exits == 0  # of the outline, since every other cell has a passage
    outside[maze.start] = outside[tuple(np.asarray(maze.goals).T)] = False
    return maze.replace(blocked=outside) if outside.any() else maze


def _shaped(values: Any, shape: Any, name: str) -> Any:
    try:
        return np.reshape(values, tuple(shape))
    except (TypeError, ValueError):
        raise MazeError(f"the row's {name} must be a list with a number for each cell of its shape") from None


def _optional(fields: Any, name: str) -> Any:
    try:
        return fields[name]
    except (LookupError, ValueError):  # the second is NumPy's, for a record
        return None


def _by_name(row: Any) -> Any:
    if hasattr(row, "columns"):  # a table or a frame
        if len(row) != 1:
            raise MazeError(f"to_maze takes one row, but this table has {len(row):,}")
        if hasattr(row, "to_pylist"):
            return row.to_pylist()[0]
        return row.iloc[0] if hasattr(row, "iloc") else None
    if hasattr(row, "as_py"):
        return row.as_py()
    if hasattr(row, "_asdict"):
        return row._asdict()
    if isinstance(row, (tuple, list)) and len(COLUMNS) - 2 <= len(row) <= len(COLUMNS):
        return dict(zip(COLUMNS, row, strict=False))  # the last two are optional
    return row
