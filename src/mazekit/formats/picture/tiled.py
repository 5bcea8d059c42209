"""Read a maze whose cells are not square from the record in a PNG that mazekit drew."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from mazekit.coordinates import Cell, as_cells
from mazekit.errors import FormatError
from mazekit.formats.base import Reading, UnclearEndsError
from mazekit.maze import Maze, tiling_of
from mazekit.render.writers.stamp import COSTS_LOST, Stamp
from mazekit.support.wording import end_options

_REACH = 1.5  # cells: how far a given pixel may be from the centre of an open one


def read_tiled(maze: Maze, stamp: Stamp, size: Sequence[int], reading: Reading) -> Maze:
    """The maze has no `Picture`, which is a square lattice, so given ends are turned into cells here."""
    reading.notes.append(f"read as the {tiling_of(maze).adjective} maze that mazekit drew here")
    reading.warnings += [COSTS_LOST] * stamp.costed
    if reading.start is not None:
        (pixel,) = as_cells([reading.start], tuple(size), "start").tolist()
        reading.start = _cell_at(maze, stamp, "start", pixel)
    if reading.goals is not None:
        pixels = as_cells(reading.goals, tuple(size), "goal").tolist()
        reading.goals = [_cell_at(maze, stamp, "goal", pixel) for pixel in pixels]
    ends = {"start": reading.start or maze.start, "goal": reading.goals or maze.goals}
    if missing := [role for role, end in ends.items() if end is None]:
        raise UnclearEndsError(
            f"the picture marks no {' or '.join(missing)}; give "
            + end_options(missing)
            + " as ROW,COL in pixels from the top left",
            maze,
        )
    return maze


def _cell_at(maze: Maze, stamp: Stamp, role: str, pixel: list[int]) -> Cell:
    place = (np.add(pixel, 0.5) - (stamp.top, stamp.left)) / stamp.cell
    away = np.where(maze.blocked, np.inf, np.linalg.norm(maze.centres() - place, axis=-1))
    if away.min() > _REACH:
        raise FormatError(
            f"the {role}, pixel {tuple(pixel)}, is not on or near the maze's floor; "
            "give it as ROW,COL in pixels from the top left"
        )
    return tuple(map(int, np.unravel_index(away.argmin(), maze.shape)))  # a bridge comes before its tunnel
