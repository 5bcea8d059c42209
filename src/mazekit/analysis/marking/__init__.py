"""Mark answers to a maze."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from math import fsum, inf
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.analysis.marking.answers import OWN_AXES, WrittenAnswer, read_answer, settle_axes
from mazekit.analysis.marking.rules import Fault, Rules
from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.moves import walk_prices
from mazekit.search import solve
from mazekit.search.finder import own_start

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# Each price is rounded once when it is read, and twice more if it is a diagonal's.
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
        self, maze: Maze, *, diagonal: bool | None = None, revisits: bool = True, axes: str | None = None
    ) -> None:
        best = solve(maze, diagonal=diagonal)
        if diagonal not in (None, maze.diagonal):
            maze = maze.replace(diagonal=diagonal)
        self._axes = settle_axes(axes, maze.ndim)
        self._rules = Rules(maze, own_start(maze), revisits)
        self._best = Counter(walk_prices(maze, best.path.astype(np.int64), self._rules.moves))
        self._best_cost = _total(self._best.elements()) if best else None

    def mark(self, answer: Any) -> Mark:
        rules = self._rules
        read = read_answer(answer, rules.maze, rules.start, rules.maze.diagonal, self._axes)
        mark = self._judge(read)
        axes = ",".join(read.axes) if read.axes else None
        hint = None if mark else self._hint(read)
        return replace(mark, best_cost=self._best_cost, axes=axes, hint=hint, warnings=read.warnings)

    def _judge(self, answer: WrittenAnswer) -> Mark:
        if len(answer.cells):
            prices = walk_prices(self._rules.maze, answer.cells, self._rules.moves)
            fault = self._rules.fault(answer.cells, len(prices))
        elif self._best_cost is None:
            return Mark(verdict="optimal", message="it says rightly that there is no route")
        else:
            fault = Fault(None, "solvable", "it says that there is no route, but there is one")
        if fault:
            return Mark(verdict="invalid", **fault._asdict())
        moves, cost, excess = len(prices), _total(prices), self._excess(Counter(prices))
        message = f"{moves:,} move{'' if moves == 1 else 's'}, cost {cost:,.10g}"
        if excess:
            message += f", which is {excess:,.10g} more than the cheapest"
        verdict = "valid" if excess else "optimal"
        return Mark(verdict=verdict, moves=moves, cost=cost, excess=excess, message=message)

    def _excess(self, prices: Counter[float]) -> float:
        # Prices that both routes pay cancel exactly, so a huge toll cannot hide a small detour.
        own, best = list((prices - self._best).elements()), list((self._best - prices).elements())
        excess = fsum([*own, *(-price for price in best)])
        return excess if excess > _ROUNDING * _total(own) + _ROUNDING * _total(best) else 0.0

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
    revisits: bool = True,
    axes: str | None = None,
) -> Mark:
    """Mark an answer. A wrong one is a result; only one that cannot be read raises `MazeError`.

    Args:
        path: cells, a `Solution`, an answer's text or lines, or the `pathlib.Path` of its file.
            None or no cells claims that there is no route.
        start, goal, goals, diagonal: as for `solve`.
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
    return Marker(maze, diagonal=diagonal, revisits=revisits, axes=axes).mark(path)
