"""Where the cells of a tiling lie, and who neighbours whom, so that the page need know no tiling's rules."""

from __future__ import annotations

import numpy as np

from mazekit.gui import wire
from mazekit.gui.wire import Json
from mazekit.maze import Maze, tiling_of
from mazekit.tilings.base import SIDES

_LINE_UNIT = 2**14  # parts of the distance between neighbours; floats would double the reply


def geometry(request: Json) -> Json:
    return {"geometry": geometry_out(wire.maze_in(request))}


def geometry_out(maze: Maze) -> Json | None:
    if maze.tiling == "square":
        return None
    tiling = tiling_of(maze)
    cells = np.arange(tiling.size)
    centres, lines = tiling.centres(cells), np.zeros((tiling.size, SIDES, 2, 2), np.int16)
    for side in range(len(tiling.side_names)):
        having = np.flatnonzero(tiling.sides >> side & 1)
        ends = tiling.lines(having, np.full(len(having), side))
        lines[having, side] = np.rint((ends - centres[having, None]) * _LINE_UNIT)
    return {
        "adjective": tiling.adjective,
        "side_names": tiling.side_names,
        "curved": tiling.curved,
        "extent": [float(length) for length in tiling.extent],
        "covered_from": tiling.rows * tiling.cols if maze.ndim == 3 else None,
        "sides": wire.packed(tiling.sides, "u1"),
        "beyond": wire.packed(tiling.beyond(cells[:, None], np.arange(SIDES))),
        "centres": wire.packed(centres, "<f4"),
        "lines": wire.packed(lines, "<i2"),
        "line_unit": _LINE_UNIT,
    }
