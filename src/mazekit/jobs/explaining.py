"""Put the reason that a maze has no route into a report and a drawing."""

from __future__ import annotations

from typing import Any

import numpy as np

from mazekit.analysis.explanation import Explanation, Wall
from mazekit.coordinates import Cell, Direction, opposite, steps
from mazekit.maze import Maze
from mazekit.render.terminal import Label

_SYMBOLS = dict(zip(Direction, ["x^", "xv", "<x", "x>", "xU", "xD"], strict=True))
_SIDES = dict(
    zip(Direction, ["north wall", "south wall", "west wall", "east wall", "ceiling", "floor"], strict=True)
)


def wall_fields(walls: tuple[Wall, ...] | None) -> list[dict[str, Any]] | None:
    if walls is None:
        return None
    return [{"cell": cell, "direction": way and str(way.name).lower()} for cell, way in walls]


def explanation_fields(why: Explanation) -> dict[str, Any]:
    return {"reachable": int(np.count_nonzero(why.reached)), "walls_to_remove": wall_fields(why.walls)}


def explanation_marks(maze: Maze, why: Explanation) -> list[Label]:
    """A cell shows one mark, so a thin wall is marked from its far side if the near one is taken."""
    blocks = [cell for cell, way in why.walls or () if way is None]
    taken = {maze.start, *blocks}
    beside: dict[Direction, list[Cell]] = {}
    for cell, way in why.walls or ():
        if way is not None:
            if cell in taken:
                cell, way = tuple(np.add(cell, steps(maze.ndim)[way]).tolist()), opposite(way)
            taken.add(cell)
            beside.setdefault(way, []).append(cell)
    return [
        Label(blocks, "XX", "block to remove"),
        *(Label(cells, _SYMBOLS[way], f"{_SIDES[way]} to remove") for way, cells in beside.items()),
        Label(why.reached, ".", "within reach"),
    ]
