"""Figures about routes: the shortest ones, and those that a file names."""

from __future__ import annotations

from itertools import pairwise
from math import isfinite
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell, inside
from mazekit.errors import MazeError
from mazekit.kernels.analysis.cheapest_routes import Ties, move_price
from mazekit.search import distances
from mazekit.search.prepared import PreparedMaze, move_tables

SLACK = 1 + 1e-12  # the same costs, added in another order, round differently
PATIENCE = 2_000_000  # steps; counting routes among free loops is #P-hard, so it has to stop somewhere


class Shortest(NamedTuple):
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
    """The cheapest routes of a maze that has one. What has to be left out is added to ``notes``.

    ``spent`` is the flat distance field, if it is known already.
    """
    maze, priced = prepared.maze, True
    try:
        spent = distances(maze).ravel() if spent is None else spent
    except MazeError:
        why = "a cost is negative" if prepared.cost_range[0] < 0 else "the costs are too large to add up"
        notes.append(f"{why}, so the route's figures ignore costs")
        maze = maze.replace(blocked=prepared.solid, exits=prepared.moves, costs=None, move_costs=None)
        prepared, spent, priced = PreparedMaze(maze), distances(maze).ravel(), False
    ends = np.flatnonzero(goals.view(np.bool_)).astype(np.int32)
    least = spent[ends].min()
    slack = 1.0 if _adds_exactly(prepared, least) else SLACK
    ends = ends[spent[ends] <= least * slack]
    ties = Ties(prepared.grid, goals.data)
    ties.trace(ends.data, spent.data, slack)
    taken = np.empty(ties.left[start] - 1, np.uint8)
    cost = ties.first_route(start, taken.data)
    routes = 1 if ties.size == len(taken) + 1 else ties.count(start)
    if routes is None and (routes := ties.count_one_by_one(start, PATIENCE)) is None:
        notes.append("moves that cost nothing form too many loops for the shortest routes to be counted")
    path = np.empty((len(taken) + 1, maze.ndim), np.int32)
    path[0], path[1:] = np.array(maze.start), _steps(prepared).take(taken, axis=0)
    turns = int(np.count_nonzero(taken[1:] != taken[:-1]))
    return Shortest(path.cumsum(axis=0, dtype=np.int32), cost if priced else None, turns, routes)


def _adds_exactly(prepared: PreparedMaze, total: float) -> bool:
    """Whole costs need no slack, which would let a huge toll hide a small detour."""
    costs = prepared.maze.move_costs if prepared.maze.costs is None else prepared.maze.costs
    return not prepared.diagonal and total < 2**53 and (costs is None or bool((costs == costs.round()).all()))


def ranked_paths(prepared: PreparedMaze) -> tuple[RankedPath, ...]:
    """Cheapest first, and illegal ones last. Ties keep the file's order."""
    numbers = {tuple(step): move for move, step in enumerate(_steps(prepared).tolist())}
    paths = [
        RankedPath(name, len(cells) - 1, _walk_cost(prepared, cells, numbers))
        for name, cells in prepared.maze.paths
    ]
    return tuple(sorted(paths, key=lambda path: (path.cost is None, path.cost or 0)))


def _steps(prepared: PreparedMaze) -> NDArray[np.int32]:
    ndim = prepared.maze.ndim
    return np.asarray(move_tables(ndim, prepared.diagonal)[0][:, -ndim:])


def _walk_cost(prepared: PreparedMaze, cells: tuple[Cell, ...], numbers: dict[Cell, int]) -> float | None:
    if not inside(cells[0], prepared.maze.shape) or prepared.solid[cells[0]]:
        return None
    cost = 0.0
    for here, there in pairwise(cells):
        move = numbers.get(tuple(b - a for a, b in zip(here, there, strict=True)))
        if move is None or (price := move_price(prepared.grid, prepared.open_cell(here), move)) is None:
            return None
        cost += price
    return cost if isfinite(cost) else None
