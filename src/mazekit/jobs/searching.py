"""A job's search options, fitted to the maze that it has read."""

from __future__ import annotations

from math import inf
from typing import Any

from mazekit.errors import MazeError
from mazekit.jobs.report import Report
from mazekit.maze import Maze, frame_of
from mazekit.search.options import SearchOptions


class Metres(float):
    """A radius that only a map's own scale can turn into cells."""


def given(searching: SearchOptions) -> dict[str, Any]:
    """The options that are not at their defaults, as keywords."""
    usual = SearchOptions._field_defaults
    return {name: value for name, value in searching._asdict().items() if value != usual[name]}


def in_cells(searching: SearchOptions, maze: Maze, report: Report) -> SearchOptions:
    """The same options, with the radius in cells."""
    if not isinstance(searching.radius, Metres):
        return searching
    frame = frame_of(maze)
    if frame is None or frame.unit not in (None, "m"):
        lack = f"this map's unit is the {frame.unit}" if frame else "this maze has no scale in metres"
        raise MazeError(f"{lack}; give --radius in cells, without the m")
    if frame.unit is None:
        report.warnings.append(
            f"the file names no unit, so a cell was taken to be {frame.cell_size:g} m wide"
        )
    # 0.3 / 0.05 is a hair under 6, which would let in the cells that are exactly 0.3 m from a wall.
    return searching._replace(radius=float(f"{searching.radius / frame.cell_size:.12g}"))


def rule_fields(searching: SearchOptions) -> dict[str, Any]:
    """The limits and prices that were asked for, without which a report's figures would mislead."""
    fields = {name: getattr(searching, name) for name in ("radius", "turn_cost") if getattr(searching, name)}
    if searching.max_cost not in (None, inf):
        fields["max_cost"] = searching.max_cost
    return fields
