"""Where the cells of a tiling lie, and who neighbours whom, so that the page need know no tiling's rules."""

from __future__ import annotations

import numpy as np

from mazekit.errors import MazeError
from mazekit.gui import wire
from mazekit.gui.wire import Json
from mazekit.maze import Maze, tiling_of
from mazekit.support.limits import MAX_GUI_TILED_CELLS
from mazekit.tilings.base import SIDES

_LINE_UNIT = 2**14  # parts of the distance between neighbours; floats would double the reply


def geometry(request: Json) -> Json:
    return {"geometry": geometry_out(wire.maze_in(request))}


def check_tiled_size(places: int) -> None:
    if places > MAX_GUI_TILED_CELLS:
        raise MazeError(
            f"this page takes up to {MAX_GUI_TILED_CELLS:,} cells unless they are plain squares; "
            "the mazekit command takes bigger mazes"
        )


def geometry_out(maze: Maze) -> Json | None:
    if maze.tiling == "square":
        return None
    tiling = tiling_of(maze)
    check_tiled_size(tiling.size)
    cells = np.arange(tiling.size)
    centres, lines = tiling.centres(cells), np.zeros((tiling.size, SIDES, 2, 2), np.int16)
    for side in range(len(tiling.side_names)):
        having = np.flatnonzero(tiling.sides >> side & 1)
        ends = tiling.lines(having, np.full(len(having), side))
        lines[having, side] = np.rint((ends - centres[having, None]) * _LINE_UNIT)
    return {
        "adjective": tiling.adjective,
        "size": f"{tiling.rows} rings"
        if tiling.curved
        else f"{tiling.rows} \N{MULTIPLICATION SIGN} {tiling.cols}",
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
