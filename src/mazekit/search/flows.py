"""Flow fields: one search backwards from the goals, which any number of units can follow."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.coordinates import opposite, sides, steps
from mazekit.kernels.search.following import Arrows
from mazekit.maze import Maze, notebook_picture, tiling_of
from mazekit.search.clearance import with_arrays
from mazekit.search.ends import goal_cells, own_start
from mazekit.search.fields import budget, fill_field
from mazekit.search.prepared import PreparedMaze, move_tables
from mazekit.search.solution import Solution
from mazekit.support.limits import out_of_memory
from mazekit.support.wording import size_text

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


class Flow:
    """The way to the nearest goal from every cell, as `mazekit.flow` finds it. Threads may share it."""

    def __init__(self, prepared: PreparedMaze, goals: NDArray[np.int32], max_cost: float) -> None:
        self._prepared, self._goals, self._max_cost = prepared, goals, max_cost
        shape = prepared.maze.shape
        marks = np.zeros(prepared.solid.size, np.uint8)
        self._costs = fill_field(_backwards(prepared), goals, np.dtype(np.float64), max_cost, marks)[1]
        self._costs.flags.writeable = False
        tiling = tiling_of(prepared.maze) if prepared.tiled else None
        offsets = tiling.offsets if tiling and tiling.stride else None
        self._arrows = Arrows(shape, marks.data, move_tables(len(shape), prepared.diagonal)[0], offsets)

    @cached_property
    def maze(self) -> Maze:
        """The maze that was searched, with these goals and this setting for diagonals."""
        maze, diagonal = self._prepared.given, self._prepared.diagonal
        changes = {} if diagonal == maze.diagonal else {"diagonal": diagonal}
        return maze.replace(goals=np.transpose(np.unravel_index(self._goals, maze.shape)), **changes)

    @property
    def radius(self) -> float:
        """How far the routes keep from walls, in cells."""
        return self._prepared.radius

    @property
    def costs(self) -> NDArray[np.float64]:
        """The cheapest cost from each cell to a goal; infinity where there is no route."""
        return np.reshape(self._costs, self._prepared.maze.shape)

    @cached_property
    def steps(self) -> NDArray[np.int32]:
        """``shape + (ndim,)``: what to add to each cell to get the next; zeros at a goal or with no route."""
        shape = self._prepared.maze.shape
        try:  # as wide as a path's cells, since a narrower type would wrap round when a row is added to it
            flat = np.empty(self._costs.size * len(shape), np.int32)
        except MemoryError as error:
            raise out_of_memory(shape) from error
        self._arrows.write_steps(flat.data)
        flat.flags.writeable = False
        return flat.reshape(*shape, len(shape))

    def solve(self, start: ArrayLike | None = None) -> Solution:
        """The route from ``start``, by default the maze's own, read off the field."""
        prepared = self._prepared
        maze = prepared.given
        origin = prepared.number(own_start(maze) if start is None else start, "start")
        cost = self._costs.item(origin)
        if cost < inf:
            found = Solution(maze, self._arrows.route(origin), cost, "dijkstra", True, 0)
        else:
            found = Solution(maze, np.empty((0, maze.ndim), np.int32), None, "dijkstra", False, 0)
        found._query, found.radius = (origin, self._goals, prepared.diagonal), prepared.radius
        return found

    def __reduce__(self) -> tuple[Any, ...]:
        return _flow_again, (self.maze, self.radius, self._max_cost)

    def __repr__(self) -> str:
        reached = np.count_nonzero(self._costs < inf)
        return f"<Flow {size_text(self._prepared.maze.shape)}: {reached:,} cells lead to a goal>"

    def _repr_png_(self) -> bytes | None:
        return notebook_picture(self)


def flow(
    maze: Maze,
    goal: ArrayLike | None = None,
    *,
    goals: ArrayLike | Iterable[Sequence[int]] | None = None,
    diagonal: bool | None = None,
    radius: float = 0,
    max_cost: float | None = None,
) -> Flow:
    """The cheapest way to the goal (or the nearest of ``goals``) from every cell.

    The arguments are those of `mazekit.solve`. A cell whose route would cost more than ``max_cost`` has none.

    >>> found = flow(Maze(costs=[[1, 5], [2, 3]]), (1, 1))
    >>> found.costs.tolist(), found.steps[0, 0].tolist()
    ([[5.0, 3.0], [3.0, 0.0]], [1, 0])
    """
    try:
        prepared = PreparedMaze(maze, diagonal, radius)
        most, numbers = budget(max_cost), prepared.numbers(goal_cells(maze, goal, goals), "goal")
        prepared.refuse_negative_costs()
        return Flow(prepared, numbers, most)
    except MemoryError as error:
        raise out_of_memory(maze.shape) from error


def _flow_again(maze: Maze, radius: float, max_cost: float) -> Flow:
    return flow(maze, radius=radius, max_cost=max_cost)


def _backwards(prepared: PreparedMaze) -> PreparedMaze:
    """The maze with every move turned round, at its old price.

    Only straight moves need turning: a diagonal is legal if every order of its straight steps is.
    """
    maze, turned = prepared.maze, copy(prepared)
    if prepared.tiled:
        vars(turned).pop("grid", None)
        if (
            maze.exits is not None
        ):  # the exits themselves must stay, since they say where a weave's tunnels are
            turned.moves = prepared.entrances()
    elif maze.exits is not None or maze.move_costs is not None:
        exits = np.zeros(maze.shape, np.uint8)
        prices = {} if maze.move_costs is None else {"move_costs": np.full_like(maze.move_costs, inf)}
        for move, (direction, step) in enumerate(steps(maze.ndim).items()):
            here, there = sides(step)
            exits[there] |= (prepared.moves[here] >> move & 1) * np.uint8(opposite(direction))
            if maze.move_costs is not None:
                prices["move_costs"][..., move ^ 1][there] = maze.move_costs[..., move][here]
        turned = PreparedMaze(with_arrays(maze, exits=exits, **prices), prepared.diagonal)
    turned.pays_on_leaving = maze._costs is not None and not maze.mean_costs
    return turned
