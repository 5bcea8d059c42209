"""Searching a maze once, or preparing it to be asked often."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.coordinates import as_cells
from mazekit.errors import MazeError
from mazekit.kernels.scratch import Scratch
from mazekit.kernels.search import depth_first
from mazekit.maze import Maze
from mazekit.search.features import MANY_GOALS, RECORDING
from mazekit.search.prepared import PreparedMaze
from mazekit.search.solution import Solution
from mazekit.search.strategies import FIRST_TRY, Strategy, choose
from mazekit.support.checks import settle_seed, whole_number
from mazekit.support.limits import out_of_memory
from mazekit.support.wording import option

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.search.reach import Reach

DEFAULT_TRIALS = 1000
MAX_TRIALS = 10**9
_OVERFLOW = "the route's costs add up to more than a float can hold; scale them down"
_first_try, _first_try_serves = FIRST_TRY.attempt, FIRST_TRY.serves


class Finder:
    """A maze prepared for many queries, from any number of threads.

    >>> finder = Finder(Maze(blocked=[[0, 1, 0], [0, 0, 0]]))
    >>> finder.solve((0, 0), (0, 2)).moves
    4
    """

    def __init__(self, maze: Maze, *, diagonal: bool | None = None) -> None:
        self._prepared = PreparedMaze(maze, diagonal)
        self._strategies: dict[tuple[str, bool, bool], Strategy] = {}  # by algorithm, one goal and record
        self._reach: Reach | None = None
        self._reused = True

    @property
    def maze(self) -> Maze:
        return self._prepared.maze

    def solve(
        self,
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        *,
        goals: ArrayLike | Iterable[Sequence[int]] | None = None,
        algorithm: str = "auto",
        trials: int | None = None,
        seed: int | None = None,
        record: bool = False,
    ) -> Solution:
        """One query; the arguments are those of `mazekit.solve`."""
        prepared = self._prepared
        open_cell = prepared.open_cell
        try:
            origin, target = open_cell(start), open_cell(goal)
            if origin < 0:
                origin = prepared.number(own_start(prepared.maze) if start is None else start, "start")
            targets: Any = [target]
            one_goal, record = True, record is not False and bool(record)
            if target < 0 or goals is not None:
                targets = self._goal_numbers(goal, goals)
                one_goal = len(targets) == 1
            try:
                strategy = self._strategies[algorithm, one_goal, record]
            except (KeyError, TypeError):
                strategy = self._choose(algorithm, one_goal, record)
            on_scratch, direct, optimal = strategy.search
            if (trials is not None or seed is not None) and algorithm != "random":
                raise MazeError(
                    f"trials and seed belong to the random algorithm; {algorithm} has no use for them"
                )
            if (
                self._reach
                and not record
                and algorithm != "random"
                and self._reach.rules_out(origin, targets)
            ):
                found = self._no_route(strategy, 0)
            elif direct and one_goal and not record:
                path, cost, explored = direct(origin, targets[0])
                if cost == inf:
                    raise MazeError(_OVERFLOW)
                found = Solution(
                    prepared.maze, path, cost, strategy.row.algorithm, optimal and cost is not None, explored
                )
            else:
                assert on_scratch is not None
                scratch = prepared.borrow_scratch()
                if one_goal:
                    scratch.add_goal(targets[0])
                else:
                    scratch.add_goals(targets.data)
                scratch.recording = record
                if algorithm == "random":
                    found = self._best_of_trials(scratch, origin, strategy, trials, seed)
                else:
                    found = self._solution(scratch, on_scratch(scratch, origin), strategy)
                prepared.give_back(scratch)
            found._query = origin, targets, prepared.diagonal
            if found.worst is not None:
                found.worst._query = found._query
            if found.cost is None and self._reused and found.explored and len(targets):
                self._learn(origin, found.explored)
        except MemoryError as error:
            raise out_of_memory(prepared.maze.shape) from error
        return found

    def solve_many(
        self, pairs: Iterable[Sequence[Any]], *, workers: int | None = None, algorithm: str = "auto"
    ) -> list[Solution]:
        """A Solution for each ``(start, goal)``, in order, on ``workers`` threads (default: every core)."""
        from mazekit.search.threads import solve_pairs

        return solve_pairs(lambda start, goal: self.solve(start, goal, algorithm=algorithm), pairs, workers)

    def __reduce__(self) -> tuple[Any, ...]:
        return _prepare_again, (self.maze, self._prepared.diagonal)

    def _choose(self, algorithm: str = "auto", one_goal: bool = True, record: bool = False) -> Strategy:
        asked = (set() if one_goal else {MANY_GOALS}) | ({RECORDING} if record else set())
        strategy = choose(algorithm, self._prepared, asked, reused=self._reused)
        return self._strategies.setdefault((algorithm, one_goal, record), strategy)

    def _learn(self, origin: int, explored: int) -> None:
        from mazekit.search.reach import Reach

        self._reach = self._reach or Reach(self._prepared)
        self._reach.learn(origin, explored)

    def _goal_numbers(self, goal: object, goals: object) -> list[int] | NDArray[np.int32]:
        if goal is not None:
            if goals is not None:
                raise MazeError("give goal (one cell) or goals (several), not both")
            return [self._prepared.number(goal, "goal")]
        if goals is None:
            numbers = self._own_goals
        else:
            numbers = self._prepared.numbers(as_cells(goals, self.maze.shape, "goal"), "goal")
        return [int(numbers[0])] if len(numbers) == 1 else numbers

    @cached_property
    def _own_goals(self) -> NDArray[np.int32]:
        if self.maze.goals is None:
            raise MazeError("this maze has no goal; " + option("goal", "place"))
        return self._prepared.numbers(self.maze.goals, "goal")

    def _best_of_trials(
        self, scratch: Scratch, origin: int, strategy: Strategy, trials: int | None, seed: int | None
    ) -> Solution:
        trials = DEFAULT_TRIALS if trials is None else whole_number(trials, "trials", 1, MAX_TRIALS)
        seed = settle_seed(seed)
        walks = []
        for state in depth_first.rank_trials(scratch, origin, seed, trials, memoryview(b"")):
            walks.append(self._solution(scratch, depth_first.search(scratch, origin, state), strategy))
            scratch.rewind()
        best, worst = walks
        best.trials, best.seed, best.worst = trials, seed, worst if worst else None
        return best

    def _no_route(self, strategy: Strategy, explored: int) -> Solution:
        return Solution(
            self.maze, np.empty((0, self.maze.ndim), np.int32), None, strategy.row.algorithm, False, explored
        )

    def _solution(self, scratch: Scratch, goal: int, strategy: Strategy) -> Solution:
        maze = self._prepared.maze
        if goal < 0:
            found = self._no_route(strategy, scratch.explored)
        else:
            found = Solution(
                maze,
                scratch.route(goal),
                scratch.cost,
                strategy.row.algorithm,
                strategy.search.optimal,
                scratch.explored,
            )
            if not -inf < scratch.cost < inf:
                raise MazeError(_OVERFLOW)
        if scratch.recording:
            order = np.asarray(scratch.trail.cells)[: scratch.explored]
            found.visited = np.stack(np.unravel_index(order, maze.shape), axis=1).astype(np.int32)
        return found


def _prepare_again(maze: Maze, diagonal: bool) -> Finder:
    return Finder(maze, diagonal=diagonal)


def own_start(maze: Maze) -> tuple[int, ...]:
    if maze.start is None:
        raise MazeError("this maze has no start; " + option("start", "place"))
    return maze.start


def solve(
    maze: Maze,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    *,
    goals: ArrayLike | Iterable[Sequence[int]] | None = None,
    algorithm: str = "auto",
    diagonal: bool | None = None,
    trials: int | None = None,
    seed: int | None = None,
    record: bool = False,
) -> Solution:
    """Find a route. If there is none the Solution is falsy; only bad input raises `MazeError`.

    Args:
        start, goal: one cell each; by default the maze's own ends.
        goals: several cells or a mask, in place of ``goal``. Any one will do.
        algorithm: ``auto``, ``astar``, ``dijkstra`` or ``jps`` for the cheapest route; ``bfs`` or ``lee``
            for the fewest moves; ``dfs`` for some route; ``random`` for the best of many shuffled walks.
        diagonal: overrides the maze's own setting.
        trials, seed: for ``random``: 1000 walks and a fresh seed by default.
        record: keep the explored cells, in order, as ``visited``.

    >>> solve(Maze(costs=[[1, 9, 1], [1, 1, 1]]), (0, 0), (0, 2)).path.tolist()
    [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    """
    plain = goals is None and trials is None and seed is None and record is False
    if plain and type(algorithm) is str and algorithm in _first_try_serves:
        found = _first_try(maze, start, goal, diagonal)
        if found is not None:
            return found
    finder = Finder(maze, diagonal=diagonal)
    finder._reused = False
    return finder.solve(
        start, goal, goals=goals, algorithm=algorithm, trials=trials, seed=seed, record=record
    )
