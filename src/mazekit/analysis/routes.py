"""Figures about routes: the shortest ones, and those that a file names."""

from __future__ import annotations

from functools import reduce
from math import isfinite
from operator import add
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import MazeError
from mazekit.kernels.analysis.cheapest_routes import CheapestRoutes
from mazekit.maze import Maze
from mazekit.moves import turn_prices, walk_prices
from mazekit.search import distances, solve
from mazekit.search.prepared import PreparedMaze

SLACK = 1 + 1e-12  # the same costs, added in another order, round differently
PATIENCE = 2_000_000  # steps; counting routes among free loops is #P-hard, so it has to stop somewhere


class Shortest(NamedTuple):
    """One cheapest route, with its cost and turns, and the number of ``routes`` that are as cheap."""

    path: NDArray[np.int32]
    cost: float | None
    turns: int
    routes: int | None


class RankedPath(NamedTuple):
    """A named path. Its ``cost`` is None if it meets a wall or leaves the maze."""

    name: str
    moves: int
    cost: float | None


def shortest(
    prepared: PreparedMaze, start: int, goals: NDArray[np.uint8], notes: list[str], spent: Any = None
) -> Shortest:
    """Find and count the cheapest routes of a maze, which must have one.

    ``spent`` is the flat distance field, if it is known already. If a figure cannot be given, the reason is
    added to ``notes``.
    """
    maze, priced = prepared.maze, True
    try:
        spent = distances(maze).ravel() if spent is None else spent
    except MazeError:
        why = "a cost is negative" if prepared.cost_range[0] < 0 else "the costs are too large to add up"
        notes.append(f"{why}, so the route's figures ignore costs")
        exits = maze.exits if maze.move_costs is None else prepared.moves
        maze = maze.replace(blocked=prepared.solid, exits=exits, costs=None, move_costs=None)
        prepared, spent, priced = PreparedMaze(maze), distances(maze).ravel(), False
    ends = np.flatnonzero(goals.view(np.bool_)).astype(np.int32)
    least = spent[ends].min()
    slack = 1.0 if _adds_exactly(prepared, least) else SLACK
    ends = ends[spent[ends] <= least * slack]
    cheapest = CheapestRoutes(prepared.grid, goals.data)
    cheapest.trace(ends.data, spent.data, slack)
    taken = np.empty(cheapest.left[start] - 1, np.uint8)
    cells = np.full(len(taken) + 1, start, np.int32)
    cost = cheapest.first_route(cells.data, taken.data)
    routes = 1 if cheapest.size == len(taken) + 1 else cheapest.count(start)
    if routes is None and (routes := cheapest.count_one_by_one(start, PATIENCE)) is None:
        notes.append("moves that cost nothing form too many loops for the shortest routes to be counted")
    path = np.empty((len(cells), maze.ndim), np.int32)
    for axis in reversed(range(maze.ndim)):  # several times faster than np.unravel_index
        before = cells // maze.shape[axis]
        path[:, axis], cells = cells - before * maze.shape[axis], before
    turns = int(np.count_nonzero(taken[1:] != taken[:-1]))
    return Shortest(path, cost if priced else None, turns, routes)


def shortest_with_turns(maze: Maze, goals: NDArray[np.uint8], turn_cost: float) -> Shortest:
    found = solve(maze, goals=goals.view(np.bool_).reshape(maze.shape), turn_cost=turn_cost)
    turns = int(np.diff(found.path, 2, axis=0).any(axis=1).sum())
    return Shortest(found.path, found.cost, turns, None)


def _adds_exactly(prepared: PreparedMaze, total: float) -> bool:
    """Whether sums of costs are exact. They then get no tolerance, in which a small detour could hide."""
    maze = prepared.maze
    factors = maze.costs, maze.move_costs, maze.spacing
    whole = all(np.array_equal(factor, np.round(factor)) for factor in factors if factor is not None)
    limit = 2**52 if maze.mean_costs else 2**53  # a half takes one more bit
    return whole and not prepared.diagonal and total < limit


def ranked_paths(prepared: PreparedMaze, turn_cost: float) -> tuple[RankedPath, ...]:
    """Cheapest first, and illegal ones last. Ties keep the file's order."""
    maze, paths = prepared.maze, []
    for name, cells in maze.paths:
        prices = walk_prices(maze, np.array(cells), prepared.moves)
        legal = len(prices) == len(cells) - 1 and prepared.open_cell(cells[0]) >= 0
        if legal and turn_cost:
            prices += turn_prices(maze, np.array(cells), turn_cost)
        cost = reduce(add, prices, 0.0)  # in order, as a search adds; `sum` rounds otherwise
        paths.append(RankedPath(name, len(cells) - 1, cost if legal and isfinite(cost) else None))
    return tuple(sorted(paths, key=lambda path: (path.cost is None, path.cost or 0)))
