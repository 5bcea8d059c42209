"""Searching a maze once, or preparing it to be asked often."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from math import inf
from typing import TYPE_CHECKING, Any

from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.search.changes import ChangedMap
from mazekit.search.ends import goal_cells, own_start
from mazekit.search.features import MANY_GOALS, RECORDING
from mazekit.search.options import checked_terms
from mazekit.search.outcomes import OVERFLOW, best_of_trials, needless_trials, no_route, read_off
from mazekit.search.prepared import PreparedMaze
from mazekit.search.solution import Solution
from mazekit.search.strategies import FIRST_TRY, Strategy, choose
from mazekit.support.checks import switch
from mazekit.support.limits import out_of_memory

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from mazekit.search.conditional import Conditional
    from mazekit.search.reach import Reach

_OFF = 0  # a default that `is` can spot; any other zero only takes the longer way
_first_try, _first_try_serves = FIRST_TRY.attempt, FIRST_TRY.serves


class Finder:
    """A maze prepared for many queries, from any number of threads.

    >>> finder = Finder(Maze(blocked=[[0, 1, 0], [0, 0, 0]]))
    >>> finder.solve((0, 0), (0, 2)).moves
    4
    """

    def __init__(self, maze: Maze, *, diagonal: bool | None = None, radius: float = _OFF) -> None:
        self._prepared = PreparedMaze(maze, diagonal, radius)
        self._strategies: dict[tuple[str, bool, bool], Strategy] = {}  # by algorithm, one goal and record
        self._reach: Reach | None = None
        self._conditional: Conditional | None = None
        self._reused = True

    @property
    def maze(self) -> Maze:
        return self._prepared.given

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
        max_cost: float | None = None,
        nearest: bool = False,
        turn_cost: float = _OFF,
        any_angle: bool = False,
    ) -> Solution:
        """One query; the arguments are those of `mazekit.solve`."""
        prepared = self._prepared
        open_cell = prepared.open_cell
        try:
            if (
                max_cost is not None
                or nearest is not False
                or turn_cost is not _OFF
                or any_angle is not False
            ) and (terms := checked_terms(max_cost, nearest, turn_cost, any_angle)):
                how = {"algorithm": algorithm, "trials": trials, "seed": seed, "record": record}
                return self._with_terms().solve(self.solve, start, goal, goals, terms, **how)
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
                raise needless_trials(algorithm)
            maze, name = prepared.given, strategy.row.algorithm
            if (
                self._reach
                and not record
                and algorithm not in ("random", "wall")
                and self._reach.rules_out(origin, targets)
            ):
                found = no_route(maze, name, 0)
            elif direct and one_goal and not record:
                path, cost, explored = direct(origin, targets[0])
                if cost == inf:
                    raise MazeError(OVERFLOW)
                found = Solution(maze, path, cost, name, optimal and cost is not None, explored)
            else:
                assert on_scratch is not None
                scratch = prepared.borrow_scratch()
                if one_goal:
                    scratch.add_goal(targets[0])
                else:
                    scratch.add_goals(targets.data)
                scratch.recording = record
                if algorithm == "random":
                    found = best_of_trials(maze, scratch, origin, trials, seed)
                else:
                    found = read_off(maze, scratch, on_scratch(scratch, origin), name, optimal)
                prepared.give_back(scratch)
            found._query = origin, targets, prepared.diagonal
            found.radius = prepared.radius
            if found.worst is not None:
                found.worst._query, found.worst.radius = found._query, found.radius
            if found.cost is None and self._reused and found.explored and len(targets):
                self._learn(origin, found.explored)
        except MemoryError as error:
            raise out_of_memory(prepared.maze.shape) from error
        return found

    def solve_many(
        self,
        pairs: Iterable[Sequence[Any]],
        *,
        workers: int | None = None,
        algorithm: str = "auto",
        max_cost: float | None = None,
        nearest: bool = False,
        turn_cost: float = _OFF,
        any_angle: bool = False,
        return_errors: bool = False,
    ) -> list[Solution | Any]:
        """A Solution for each ``(start, goal)``, in order, on ``workers`` threads (default: every core).

        With ``return_errors``, a bad pair's `MazeError` takes its place. A bad option still raises.
        """
        from mazekit.search.threads import solve_pairs

        solve = partial(self.solve, algorithm=algorithm)
        if terms := checked_terms(max_cost, nearest, turn_cost, any_angle):
            self._with_terms().check(terms, algorithm)
            solve = partial(solve, **terms._asdict())
        if switch(return_errors, "return_errors"):
            self._choose(algorithm)
        return solve_pairs(solve, pairs, workers, return_errors)

    def changed(
        self,
        cells: ArrayLike | Iterable[Sequence[int]],
        blocked: ArrayLike | None = None,
        *,
        costs: ArrayLike | None = None,
    ) -> Finder:
        """A Finder for this maze with some cells changed. This one still answers for the old maze.

        ``cells`` is a list or a mask. ``blocked`` and ``costs`` are one value, or one for each cell.
        With neither, the cells are blocked.

        >>> Finder(Maze(shape=(2, 3))).changed([(0, 1)], blocked=True).solve((0, 0), (0, 2)).directions
        'DRRU'
        """
        before, diagonal, radius = self._settings()
        try:
            after = before.changed(cells, True if blocked is None and costs is None else blocked, costs)
        except MemoryError as error:
            raise out_of_memory(before.base.shape) from error
        return _ChangedFinder(after, diagonal, radius)

    def __reduce__(self) -> tuple[Any, ...]:
        return _prepare_again, (self.maze, *self._settings()[1:])

    def _settings(self) -> tuple[ChangedMap, bool, float]:
        prepared = self._prepared
        return ChangedMap(prepared.given, {}), prepared.diagonal, prepared.radius

    def _with_terms(self) -> Conditional:
        if self._conditional is None:
            from mazekit.search.conditional import Conditional

            self._conditional = Conditional(self._prepared, reused=self._reused)
        return self._conditional

    def _choose(self, algorithm: str = "auto", one_goal: bool = True, record: bool = False) -> Strategy:
        asked = (set() if one_goal else {MANY_GOALS}) | ({RECORDING} if record else set())
        strategy = choose(algorithm, self._prepared, asked, reused=self._reused)
        return self._strategies.setdefault((algorithm, one_goal, record), strategy)

    def _learn(self, origin: int, explored: int) -> None:
        from mazekit.search.reach import Reach

        self._reach = self._reach or Reach(self._prepared)
        self._reach.learn(origin, explored)

    def _goal_numbers(self, goal: object, goals: object) -> list[int] | NDArray[np.int32]:
        if goal is not None and goals is None:
            return [self._prepared.number(goal, "goal")]
        if goals is None:
            numbers = self._own_goals
        else:
            numbers = self._prepared.numbers(goal_cells(self.maze, goal, goals), "goal")
        return [int(numbers[0])] if len(numbers) == 1 else numbers

    @cached_property
    def _own_goals(self) -> NDArray[np.int32]:
        return self._prepared.numbers(goal_cells(self.maze, None, None), "goal")


class _ChangedFinder(Finder):
    """Prepares its maze only for a query that the window round the ends cannot answer."""

    def __init__(self, changed: ChangedMap, diagonal: bool, radius: float) -> None:
        self._map, self._diagonal, self._radius = changed, diagonal, radius
        self._strategies, self._reach, self._conditional, self._reused = {}, None, None, True

    @cached_property
    def _prepared(self) -> PreparedMaze:  # type: ignore[override]
        return PreparedMaze(self._map.maze, self._diagonal, self._radius)

    @property
    def maze(self) -> Maze:
        return self._map.maze

    def _settings(self) -> tuple[ChangedMap, bool, float]:
        return self._map, self._diagonal, self._radius

    def solve(
        self, start: ArrayLike | None = None, goal: ArrayLike | None = None, **options: Any
    ) -> Solution:
        if not self._radius and (not options or _window_serves(**options)):
            found = _first_try(self._map.base, start, goal, self._diagonal, self._map.changes)
            if found is not None and (not options or _meets(found, **options)):
                found._searched = self._map
                return found
        return super().solve(start, goal, **options)


def _window_serves(
    algorithm: Any = "auto", max_cost: Any = None, nearest: Any = False, **others: Any
) -> bool:
    return not others and type(algorithm) is str and algorithm in _first_try_serves


def _zeros(*values: Any) -> bool:
    return all(type(value) in (int, float) and not value for value in values)


def _meets(found: Solution, max_cost: Any = None, nearest: Any = False, **_: Any) -> bool:
    """Whether a plain search's answer also stands under these options."""
    terms = checked_terms(max_cost, nearest, _OFF, False)
    return terms is None or terms.affords(found)


def _prepare_again(maze: Maze, diagonal: bool, radius: float = 0) -> Finder:
    return Finder(maze, diagonal=diagonal, radius=radius)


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
    radius: float = _OFF,
    max_cost: float | None = None,
    nearest: bool = False,
    turn_cost: float = _OFF,
    any_angle: bool = False,
) -> Solution:
    """Find a route. If there is none the Solution is falsy; only bad input raises `MazeError`.

    Args:
        start, goal: one cell each; by default the maze's own ends.
        goals: several cells or a mask, in place of ``goal``. Any one will do.
        algorithm: ``auto``, ``astar``, ``dijkstra`` or ``jps`` for the cheapest route; ``bfs`` or ``lee``
            for the fewest moves; ``dfs`` for some route; ``random`` for the best of many shuffled walks.
            For teaching: ``greedy``, ``bidirectional``, ``wall``, ``tremaux`` and ``deadend``.
        diagonal: overrides the maze's own setting.
        trials, seed: for ``random``: 1000 walks and a fresh seed by default.
        record: keep the explored cells, in order, as ``visited``.
        radius: keep to cells whose centre is more than this many cells from every wall's centre.
        max_cost: accept only a route that costs this much or less.
        nearest: let the goal be a wall; with no route, ``nearest`` leads to the closest cell in reach.
        turn_cost: the price of a quarter turn; other angles pay in proportion.
        any_angle: find the shortest straight lines, as ``waypoints`` and ``length``.

    >>> solve(Maze(costs=[[1, 9, 1], [1, 1, 1]]), (0, 0), (0, 2)).path.tolist()
    [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    """
    plain = goals is None and trials is None and seed is None and record is False
    unsteered = (radius is turn_cost is _OFF or _zeros(radius, turn_cost)) and any_angle is False
    if plain and unsteered and type(algorithm) is str and algorithm in _first_try_serves:
        found = _first_try(maze, start, goal, diagonal)
        if found is not None and (
            (max_cost is None and nearest is False) or _meets(found, max_cost, nearest)
        ):
            return found
    finder = Finder(maze, diagonal=diagonal, radius=radius)
    finder._reused = False
    return finder.solve(
        start,
        goal,
        goals=goals,
        algorithm=algorithm,
        trials=trials,
        seed=seed,
        record=record,
        max_cost=max_cost,
        nearest=nearest,
        turn_cost=turn_cost,
        any_angle=any_angle,
    )
