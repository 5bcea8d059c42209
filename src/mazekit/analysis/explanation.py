"""Why a maze has no route: how far the start reaches, and the fewest walls that are in the way."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell, Direction, sides, steps
from mazekit.errors import MazeError
from mazekit.kernels.analysis import fewest_walls as fewest_walls_kernel
from mazekit.kernels.analysis.survey import Survey
from mazekit.maze import Maze
from mazekit.search.finder import own_start
from mazekit.search.prepared import PreparedMaze


class Wall(NamedTuple):
    """The block at ``cell``; or, with a ``direction``, whatever bars leaving ``cell`` that way."""

    cell: Cell
    direction: Direction | None = None


class Explanation(NamedTuple):
    """Why a maze has no route.

    ``reached`` is True for each cell that the start can reach. ``walls`` are the fewest whose removal opens a
    route, in order from the start; None if there is no goal.
    """

    reached: NDArray[np.bool_]
    walls: tuple[Wall, ...] | None


def explain(maze: Maze) -> Explanation:
    """What stands between a maze's own ends, which must be open cells. A solvable maze has no such walls.

    >>> explain(Maze(blocked=[[0, 1, 0]], start=(0, 0), goals=[(0, 2)])).walls
    (Wall(cell=(0, 1), direction=None),)
    """
    prepared = PreparedMaze(maze)
    start = prepared.number(own_start(maze), "start")
    if maze.goals is None:
        raise MazeError("this maze has no goal, so there is no route to explain; give one with goals=")
    goals = np.zeros(maze.blocked.size, np.uint8)
    goals[prepared.numbers(maze.goals, "goal")] = 1
    survey = Survey(prepared.moves.ravel().data, *maze.shape[-2:])
    return Explanation(reach(survey, maze, start), fewest_walls(prepared, start, goals))


def reach(survey: Survey, maze: Maze, start: int) -> NDArray[np.bool_]:
    marks = np.zeros(maze.blocked.size, np.uint8)
    marks[start] = 1
    survey.flood(marks.data, False)
    return marks.view(np.bool_).reshape(maze.shape)


def fewest_walls(prepared: PreparedMaze, start: int, goals: NDArray[np.uint8]) -> tuple[Wall, ...] | None:
    if not goals.any():
        return None
    maze, ways = prepared.maze, steps(prepared.maze.ndim)
    inward = np.zeros(maze.shape, np.uint8)
    for direction, step in ways.items():
        inward[sides(step)[0]] |= np.uint8(direction)
    gaps = inward if maze.exits is None else maze.exits
    if maze.move_costs is not None:
        gaps = gaps & np.packbits(maze.move_costs < np.inf, axis=-1, bitorder="little")[..., 0]
    offsets = (np.array(list(ways.values())) @ inward.strides).astype(np.int32)
    masks = (inward, gaps, prepared.solid.view(np.uint8), goals)
    inside, open_sides, solid, ends = (mask.ravel().data for mask in masks)
    walls = []
    for number, move in reversed(
        fewest_walls_kernel.search(inside, open_sides, solid, ends, offsets.data, start)
    ):
        here, there = (
            tuple(map(int, np.unravel_index(end, maze.shape))) for end in (number, number + offsets[move])
        )
        if not gaps[here] >> move & 1:
            walls.append(Wall(here, Direction(1 << move)))
        if prepared.solid[there]:
            walls.append(Wall(there))
    return tuple(walls)
