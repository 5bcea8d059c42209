"""Mark answers to a maze."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, permutations
from math import fsum, inf
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.analysis.marking.answers import OWN_AXES, WrittenAnswer, read_answer, settle_axes
from mazekit.analysis.marking.answers_sides import with_levels
from mazekit.analysis.marking.rules import Fault, Rules
from mazekit.analysis.routes import SLACK
from mazekit.coordinates import Cells
from mazekit.errors import MazeError
from mazekit.maze import Maze, tiling_of
from mazekit.moves import turn_prices, walk_prices
from mazekit.search import solve
from mazekit.search.ends import own_start
from mazekit.search.options import SearchOptions
from mazekit.support.checks import quantity

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# Each price is rounded once when it is read, and twice more if it is a diagonal's. Means, spacing
# and angles round a few times more.
_ROUNDING = 2 * sys.float_info.epsilon


@dataclass(frozen=True, slots=True, kw_only=True)
class Mark:
    """The verdict on one answer. It is falsy if the answer is invalid.

    Attributes:
        verdict: ``optimal``, ``valid`` or ``invalid``.
        step, reason: for an invalid answer, the first bad move, from 1, and a word for its fault.
        moves, cost, excess: for a legal route, its length, its cost, and that cost less the cheapest.
        best_cost: the cost of the cheapest route, or None if there is no route.
        axes: the order in which the answer's cells were read, if it listed cells.
        message: the verdict's grounds, in words.
        hint: how an invalid answer could be read to make it right.
        warnings: the lines of the answer that were skipped.
    """

    verdict: str
    step: int | None = None
    reason: str | None = None
    moves: int | None = None
    cost: float | None = None
    excess: float | None = None
    best_cost: float | None = None
    axes: str | None = None
    message: str
    hint: str | None = None
    warnings: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.verdict != "invalid"

    def __repr__(self) -> str:
        return f"<Mark {self.verdict}: {self.message}>"


class Marker:
    """A maze solved once, to mark many answers. It can be pickled, and `mark` changes nothing in it."""

    def __init__(
        self, maze: Maze, options: SearchOptions, *, revisits: bool = True, axes: str | None = None
    ) -> None:
        diagonal, budget = options.diagonal, options.max_cost
        self._budget = inf if budget is None else quantity(budget, "max_cost", endless=True)
        best = solve(maze, diagonal=diagonal, radius=options.radius, turn_cost=options.turn_cost)
        if diagonal not in (None, maze.diagonal):
            maze = maze.replace(diagonal=diagonal)
        self._axes = settle_axes(axes, maze)
        self._rules = Rules(maze, own_start(maze), revisits, options.radius)
        self._turn_cost = options.turn_cost
        self._rounding = _ROUNDING * (4 if self._turn_cost or maze.mean_costs or maze.spacing else 1)
        self._best = Counter(chain(*self._prices(best.path.astype(np.int64))))
        self._best_cost = _total(self._best.elements()) if best else None
        self._solvable = best.cost is not None and best.cost <= self._budget

    def mark(self, answer: Any) -> Mark:
        rules = self._rules
        read = read_answer(answer, rules.maze, rules.start, rules.maze.diagonal, self._axes)
        mark = self._judge(read)
        axes = ",".join(read.axes) if read.axes else None
        hint = None if mark else self._hint(read)
        return replace(mark, best_cost=self._best_cost, axes=axes, hint=hint, warnings=read.warnings)

    def _prices(self, cells: Cells) -> tuple[list[float], list[float]]:
        """What a walk pays for its moves and for its turns, as far as it is legal."""
        maze = self._rules.maze
        moves = walk_prices(maze, cells, self._rules.moves)
        return moves, turn_prices(maze, cells[: len(moves) + 1], self._turn_cost) if self._turn_cost else []

    def _judge(self, answer: WrittenAnswer) -> Mark:
        rules, cells = self._rules, answer.cells
        if len(cells):
            if cells.shape[1] < rules.maze.ndim:
                cells = with_levels(tiling_of(rules.maze), rules.start, cells)
            prices, turns = self._prices(cells)
            fault = rules.fault(cells, len(prices), answer.stopped) or self._overspent(prices, turns)
        elif not self._solvable:
            within = "" if self._best_cost is None else " within the budget"
            return Mark(verdict="optimal", message=f"it says rightly that there is no route{within}")
        else:
            fault = Fault(None, "solvable", "it says that there is no route, but there is one")
        if fault:
            return Mark(verdict="invalid", **fault._asdict())
        moves, cost, excess = len(prices), _total(prices + turns), self._excess(Counter(prices + turns))
        message = f"{moves:,} move{'' if moves == 1 else 's'}, cost {cost:,.10g}"
        if excess:
            message += f", which is {excess:,.10g} more than the cheapest"
        verdict = "valid" if excess else "optimal"
        return Mark(verdict=verdict, moves=moves, cost=cost, excess=excess, message=message)

    def _overspent(self, prices: list[float], turns: list[float]) -> Fault | None:
        cost = _total(prices + turns)
        # A search adds in another order, so a route as cheap as its own is within whatever that one is.
        if self._solvable and (cost <= self._budget * SLACK or not self._excess(Counter(prices + turns))):
            return None
        spent = np.cumsum(np.add(prices, turns or 0))
        step = min(int(np.searchsorted(spent, self._budget, "right")) + 1, len(prices))
        message = f"it costs {cost:,.10g}, and passes the budget of {self._budget:,.10g} at step {step}"
        return Fault(step, "budget", message)

    def _excess(self, prices: Counter[float]) -> float:
        # Prices that both routes pay cancel exactly, so a huge toll cannot hide a small detour.
        own, best = list((prices - self._best).elements()), list((self._best - prices).elements())
        excess = fsum([*own, *(-price for price in best)])
        return excess if excess > self._rounding * _total(own) + self._rounding * _total(best) else 0.0

    def _hint(self, answer: WrittenAnswer) -> str | None:
        if answer.axes is None:
            return None
        own = OWN_AXES[-len(answer.axes) :]
        for order in list(permutations(range(len(own))))[1:]:
            if mark := self._judge(WrittenAnswer(answer.cells[:, order])):
                meant = ",".join(own[order.index(own.index(name))] for name in answer.axes)
                return f"it would be {mark.verdict} with its axes swapped, read as {meant}"
        if mark := self._judge(WrittenAnswer(answer.cells - 1)):
            return f"it would be {mark.verdict} if cells were counted from 1, not 0"
        return None


def _total(prices: Iterable[float]) -> float:
    try:
        total = fsum(prices)
    except OverflowError:
        total = inf
    if total == inf:
        raise MazeError("the answer's costs add up to more than a float can hold; scale them down")
    return total


def check(
    maze: Maze,
    path: Any,
    *,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    goals: ArrayLike | Iterable[Sequence[int]] | None = None,
    diagonal: bool | None = None,
    radius: float = 0,
    turn_cost: float = 0,
    max_cost: float | None = None,
    revisits: bool = True,
    axes: str | None = None,
) -> Mark:
    """Mark an answer. A wrong one is a result; only one that cannot be read raises `MazeError`.

    Args:
        path: cells, a `Solution`, an answer's text or lines, or the `pathlib.Path` of its file.
            None or no cells claims that there is no route.
        start, goal, goals, diagonal, radius, turn_cost, max_cost: as for `solve`.
        revisits: False makes a route invalid if it enters a cell twice.
        axes: the order in which the cells are written, such as ``"x,y"``.

    >>> check(Maze(shape=(2, 2), start=(0, 0), goals=[(1, 1)]), "RLRD")
    <Mark valid: 4 moves, cost 4, which is 2 more than the cheapest>
    """
    if goal is not None and goals is not None:
        raise MazeError("give goal (one cell) or goals (several), not both")
    ends = {"start": start, "goals": goals if goal is None else [goal]}
    if isinstance(maze, Maze):  # anything else is refused by the search
        maze = maze.replace(**{name: end for name, end in ends.items() if end is not None})
    options = SearchOptions(diagonal=diagonal, radius=radius, turn_cost=turn_cost, max_cost=max_cost)
    return Marker(maze, options, revisits=revisits, axes=axes).mark(path)
