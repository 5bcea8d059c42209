"""A maze's start and goals, as far as they can be used."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import cell_text
from mazekit.maze import Maze
from mazekit.support.wording import option


class Ends(NamedTuple):
    """The start as a flat index, and the open goals as a flat mask. Each is None if missing or in a wall."""

    start: int | None
    goals: NDArray[np.uint8] | None
    notes: list[str]


def usable_ends(maze: Maze, solid: NDArray[np.bool_], walled_in: str = "in a wall") -> Ends:
    start, goals = None, None
    notes: list[str] = []
    if maze.start is None:
        notes.append("the maze has no start; " + option("start", "place") + " for the route's figures")
    elif solid[maze.start]:
        place = cell_text(maze.start, maze.tiling)
        notes.append(f"the start {place} is {walled_in}, so the route's figures are left out")
    else:
        start = int(np.ravel_multi_index(maze.start, maze.shape))
    if maze.goals is None:
        notes.append("the maze has no goal; " + option("goal", "place") + " for the route's figures")
    else:
        places = tuple(maze.goals.T)
        walled = solid[places]
        count = np.count_nonzero(walled)
        if count:
            first = cell_text(tuple(maze.goals[walled][0].tolist()), maze.tiling)
            others = f", as are {count - 1:,} more" if count > 1 else ""
            left_out = "the route's figures are" if count == len(walled) else "such goals are"
            notes.append(f"the goal {first} is {walled_in}{others}, so {left_out} left out")
        if not count or count < len(walled):
            mask = np.zeros(maze.shape, np.uint8)
            mask[places] = ~walled
            goals = mask.ravel()
    return Ends(start, goals, notes)
