"""A job's search options, fitted to the maze that it has read."""

from __future__ import annotations

from typing import Any

from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.search.options import SearchOptions


class Metres(float):
    """A radius that only a map's own scale can turn into cells."""


def given(searching: SearchOptions) -> dict[str, Any]:
    """The options that are not at their defaults, as keywords."""
    usual = SearchOptions._field_defaults
    return {name: value for name, value in searching._asdict().items() if value != usual[name]}


def in_cells(searching: SearchOptions, maze: Maze) -> SearchOptions:
    """The same options, with the radius in cells."""
    if not isinstance(searching.radius, Metres):
        return searching
    frame = maze.source and maze.source.frame
    if not frame:
        raise MazeError("this maze has no scale in metres; give --radius in cells, without the m")
    # 0.3 / 0.05 is a hair under 6, which would let in the cells that are exactly 0.3 m from a wall.
    return searching._replace(radius=float(f"{searching.radius / frame.cell_size:.12g}"))
