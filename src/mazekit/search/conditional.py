"""Queries with terms: a budget, a price on turns, any angle, or the nearest cell in place of the goal."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.kernels.native import FAR
from mazekit.kernels.search import budgeted
from mazekit.search.ends import goal_cells, own_start, refuse_unused
from mazekit.search.features import squares_only
from mazekit.search.options import ROUNDING, Terms
from mazekit.search.outcomes import OVERFLOW, needless_trials, no_route, read_off
from mazekit.search.reach import Reach
from mazekit.search.solution import INCOMPLETE
from mazekit.search.steering import ALGORITHM, STEERED, Steered, steering
from mazekit.search.strategies import FEWEST_MOVES, SOME_ROUTE, check_algorithm
from mazekit.support.wording import option

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.coordinates import Cells
    from mazekit.search.prepared import PreparedMaze
    from mazekit.search.solution import Solution

HEAP_SLOWNESS = 16  # a cell on the heap takes about as long as this many in a fast search
FEW_MOVES = 16  # a budget for no more is cut off in a maze of any size


class Conditional:
    """Answers such queries on one maze, from any number of threads."""

    def __init__(self, prepared: PreparedMaze, *, reused: bool) -> None:
        self._prepared = prepared
        self._steered: dict[str, Steered] = {}
        self._reach = Reach(prepared) if reused else None

    def solve(
        self, plain: Callable[..., Solution], start: Any, goal: Any, goals: Any, terms: Terms, **how: Any
    ) -> Solution:
        """``plain`` is `Finder.solve`, and ``how`` its algorithm, trials, seed and record."""
        prepared = self._prepared
        start = own_start(prepared.maze) if start is None else start
        origin = prepared.number(start, "start")
        cells = goal_cells(prepared.maze, goal, goals)
        self.check(terms, **how)

        def route(ends: Cells, how: dict[str, Any] = how) -> Solution:
            return self._route(plain, origin, ends, terms, how)

        if not terms.nearest or not len(cells):
            return self._label(route(cells), origin, cells)
        refuse_unused(prepared.maze, cells, "goal")
        open_goals = cells[~prepared.solid[tuple(cells.T)]]
        found = route(open_goals) if len(open_goals) else None
        if not found:
            from mazekit.search.approach import Approach

            auto = {"algorithm": "auto", "record": False}
            near = Approach(prepared, origin, cells, terms, lambda ends: route(ends, auto)).solve()
            if how["algorithm"] != "auto" or how["record"]:
                near = route(near.path[-1:].astype(np.int64), how)
            if found is None:
                found = no_route(prepared.given, near.algorithm, 0)
                found.visited = found.path if how["record"] else None
            found.nearest = self._label(near, origin, near.path[-1:])
        return self._label(found, origin, cells)

    def check(
        self, terms: Terms, algorithm: str, record: bool = False, trials: Any = None, seed: Any = None
    ) -> None:
        """Refuse by name the options that do not go together, or with this maze."""
        check_algorithm(algorithm)
        if (trials is not None or seed is not None) and algorithm != "random":
            raise needless_trials(algorithm)
        if terms.nearest and algorithm in INCOMPLETE:
            raise MazeError(
                option("nearest") + f" needs proof of no route, which {algorithm} cannot give; use auto"
            )
        if name := steering(terms, algorithm, record):
            if name not in self._steered:
                squares_only(self._prepared.maze, name)
                self._steered[name] = STEERED[name](self._prepared)
        elif terms.max_cost < inf:
            # Such a search could miss a route within the budget, and "unsolved" would then be false.
            if algorithm in SOME_ROUTE or (algorithm in FEWEST_MOVES and not self._prepared.uniform):
                raise MazeError(
                    option("max_cost")
                    + f" needs the cheapest route, which {algorithm} does not find in this maze; use auto"
                )
            self._prepared.refuse_negative_costs()

    def _route(
        self, plain: Callable[..., Solution], origin: int, goals: Cells, terms: Terms, how: dict[str, Any]
    ) -> Solution:
        prepared = self._prepared
        targets = prepared.numbers(goals, "goal")
        if name := steering(terms):
            found = self._steer(self._steered[name], origin, targets, terms)
        elif terms.max_cost < inf and self._cut_off_pays(terms.max_cost, how["algorithm"], how["record"]):
            found = self._cut_off(origin, targets, terms.max_cost, how["algorithm"], how["record"])
        else:
            found = plain(np.unravel_index(origin, prepared.maze.shape), goals=goals, **how)
            if found and not terms.affords(found):
                visited, found = found.visited, no_route(prepared.given, found.algorithm, found.explored)
                found.visited = visited
        return found

    def _label(self, found: Solution, origin: int, goals: Any) -> Solution:
        prepared = self._prepared
        targets = np.ravel_multi_index(tuple(goals.T), prepared.maze.shape)
        found._query, found.radius = (origin, targets, prepared.diagonal), prepared.radius
        return found

    def _steer(self, search: Steered, origin: int, targets: NDArray[np.int32], terms: Terms) -> Solution:
        if not len(targets) or (self._reach and self._reach.rules_out(origin, targets.tolist())):
            return no_route(self._prepared.given, ALGORITHM, 0)
        found = search(origin, targets, terms)
        if found.cost == inf:
            raise MazeError(OVERFLOW)
        if self._reach and not found and terms.max_cost == inf:  # a budget's failure proves nothing
            self._reach.learn(origin, found.explored)
        return found

    def _cut_off_pays(self, max_cost: float, algorithm: str, record: bool) -> bool:
        """Otherwise a fast search finds the cheapest route, which is then held to the budget."""
        if algorithm not in ("auto", "astar", "dijkstra"):
            return False
        maze, (least, most) = self._prepared.maze, self._prepared.cost_range
        moves = max((maze.blocked.size / HEAP_SLOWNESS) ** (1 / maze.ndim), FEW_MOVES)
        return record or algorithm == "dijkstra" or max_cost <= moves * (least + most) / 2

    def _cut_off(
        self, origin: int, targets: NDArray[np.int32], max_cost: float, algorithm: str, record: bool
    ) -> Solution:
        prepared, aimed = self._prepared, algorithm != "dijkstra"
        scratch = prepared.borrow_scratch()
        scratch.add_goals(targets.data)
        scratch.recording = bool(record)
        least_rate = min(prepared.rate_range[0], FAR) if aimed else 0.0
        reached = budgeted.search(scratch, origin, least_rate, max_cost * ROUNDING)
        found = read_off(prepared.given, scratch, reached, "astar" if aimed else algorithm, True)
        prepared.give_back(scratch)
        return found
