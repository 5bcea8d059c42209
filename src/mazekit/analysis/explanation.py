"""Why a maze has no route: how far the start reaches, and the walls, radius or budget in the way."""

from __future__ import annotations

from bisect import bisect_left
from enum import IntFlag
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.analysis.surveying import survey_of
from mazekit.coordinates import Cell, Direction
from mazekit.errors import MazeError
from mazekit.kernels.analysis import fewest_walls as fewest_walls_kernel
from mazekit.kernels.analysis.survey import Survey
from mazekit.maze import Maze, tiling_of
from mazekit.search import distances, solve
from mazekit.search.ends import own_start
from mazekit.search.options import SearchOptions
from mazekit.search.prepared import PreparedMaze
from mazekit.tilings import Hexagons, Rings

_PLAIN = SearchOptions()

# These stand in for `Direction` where its names would be wrong.
HexSide = IntFlag("HexSide", [name.upper() for name in Hexagons.side_names])  # type: ignore[misc]
RingSide = IntFlag("RingSide", [name.upper() for name in Rings.side_names])  # type: ignore[misc]
_DIRECTIONS: dict[str, Any] = {"hex": HexSide, "round": RingSide}


class Wall(NamedTuple):
    """The block at ``cell``; or, with a ``direction``, whatever bars leaving ``cell`` that way.

    The direction is a bit of ``Maze.exits``, named as the maze's tiling names that side.
    """

    cell: Cell
    direction: Direction | None = None


class Explanation(NamedTuple):
    """Why a maze has no route.

    ``reached`` is True for each cell that the start can reach. ``walls`` are the fewest whose removal opens a
    route, in order from the start. They are None if there is no goal, and under a radius, where removing so
    few would leave too narrow a gap.
    """

    reached: NDArray[np.bool_]
    walls: tuple[Wall, ...] | None
    stopped_by: str = "walls"  # or the option without which there would be a route: radius or max_cost
    radius_limit: float | None = None  # any smaller radius gets through
    best_cost: float | None = None  # of the cheapest route, which is over the budget


def explain(maze: Maze, options: SearchOptions = _PLAIN) -> Explanation:
    """What stands between a maze's own ends, when a search with these options has found no route.

    >>> explain(Maze(blocked=[[0, 1, 0]], start=(0, 0), goals=[(0, 2)])).walls
    (Wall(cell=(0, 1), direction=None),)
    """
    prepared = PreparedMaze(maze, options.diagonal, options.radius)
    start = prepared.number(own_start(maze), "start")
    if maze.goals is None:
        raise MazeError("this maze has no goal, so there is no route to explain; give one with goals=")
    goals = np.zeros(maze.shape, np.bool_)
    goals[tuple(maze.goals.T)] = True
    reached = _reached(prepared, start)
    if (reached & goals).any() and options.max_cost is not None:
        return _over_budget(maze, reached & goals, options)
    if not options.radius:
        return Explanation(reached, fewest_walls(prepared, start, goals.view(np.uint8).ravel()))
    limit = _radius_limit(maze, start, goals, options.radius)
    return Explanation(reached, None, "radius" if limit else "walls", limit or None)


def _over_budget(maze: Maze, goals: NDArray[np.bool_], options: SearchOptions) -> Explanation:
    rules: dict[str, Any] = {"diagonal": options.diagonal, "radius": options.radius}
    best = solve(maze, goals=goals, **rules, turn_cost=options.turn_cost, any_angle=options.any_angle)
    if options.turn_cost or options.any_angle:  # no field is priced by these rules, so show no reach
        within = np.zeros_like(goals)
    else:
        within = distances(maze, **rules, max_cost=options.max_cost) < np.inf
    return Explanation(within, (), "max_cost", best_cost=best.cost)


def _radius_limit(maze: Maze, start: int, goals: NDArray[np.bool_], radius: float) -> float:
    """The least radius that leaves no route, given one that leaves none; 0 if the walls alone leave none."""

    def shuts(square: int) -> bool:
        # The square of the distance between two cells is a whole number, so only those are tried.
        prepared = PreparedMaze(maze, None, sqrt(square + 0.5) if square else 0)
        return not (_reached(prepared, start) & goals & ~prepared.solid).any()

    if shuts(0):
        return 0
    most = int(min(radius, sum(maze.shape)) ** 2) + 1
    return sqrt(bisect_left(range(most), True, 1, key=shuts))


def _reached(prepared: PreparedMaze, start: int) -> NDArray[np.bool_]:
    return reach(survey_of(prepared.maze, prepared.moves), prepared.maze, start)


def reach(survey: Survey, maze: Maze, start: int) -> NDArray[np.bool_]:
    marks = np.zeros(maze.blocked.size, np.uint8)
    marks[start] = 1
    survey.flood(marks.data, False)
    return marks.view(np.bool_).reshape(maze.shape)


def fewest_walls(prepared: PreparedMaze, start: int, goals: NDArray[np.uint8]) -> tuple[Wall, ...] | None:
    if not goals.any():
        return None
    maze, tiling = prepared.maze, tiling_of(prepared.maze)
    inward, offsets, stride = tiling.ways, tiling.offsets, tiling.stride
    gaps = inward if maze.exits is None else maze.exits
    if maze.move_costs is not None:
        gaps = gaps & np.packbits(maze.move_costs < np.inf, axis=-1, bitorder="little")[..., 0]
    masks = (inward, gaps, prepared.solid.view(np.uint8), goals)
    inside, open_sides, solid, ends = (mask.ravel().data for mask in masks)
    walls = []
    for number, move in reversed(
        fewest_walls_kernel.search(inside, open_sides, solid, ends, offsets.data, stride, start)
    ):
        beyond = number + offsets[number * stride + move]
        here, there = (tuple(map(int, np.unravel_index(end, maze.shape))) for end in (number, beyond))
        if not gaps[here] >> move & 1:
            walls.append(Wall(here, _DIRECTIONS.get(maze.tiling, Direction)(1 << move)))
        if prepared.solid[there]:
            walls.append(Wall(there))
    return tuple(walls)
