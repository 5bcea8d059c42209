"""The table of searches for the options that change what a route is. A query may have one of them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import MazeError
from mazekit.search.options import ROUNDING, Terms
from mazekit.search.solution import Solution
from mazekit.support.wording import option

if TYPE_CHECKING:
    from mazekit.search.prepared import PreparedMaze

Steered = Callable[[int, NDArray[np.int32], Terms], Solution]  # from a start to any of the goals
ALGORITHM = "astar"  # of every row


def _turning(prepared: PreparedMaze) -> Steered:
    from mazekit.search.turning import Turning

    turning = Turning(prepared)

    def search(start: int, goals: NDArray[np.int32], terms: Terms) -> Solution:
        path, cost, explored = turning.solve(start, goals, terms.turn_cost, terms.max_cost)
        return Solution(prepared.given, path, cost, ALGORITHM, cost is not None, explored)

    return search


def _any_angle(prepared: PreparedMaze) -> Steered:
    from mazekit.search.any_angle import AnyAngle

    lines = AnyAngle(prepared)

    def search(start: int, goals: NDArray[np.int32], terms: Terms) -> Solution:
        line = lines.solve(start, goals, terms.max_cost * ROUNDING)
        found = Solution(
            prepared.given, line.path, line.cost, ALGORITHM, line.cost is not None, line.explored
        )
        if found:
            found.waypoints, found.length = line.waypoints, line.length
        return found

    return search


# By the option's name. Each refuses the mazes that it does not suit.
STEERED = {"turn_cost": _turning, "any_angle": _any_angle}


def steering(terms: Terms, algorithm: str = "auto", record: bool = False) -> str | None:
    """The row that a query needs, if any."""
    names = [name for name in STEERED if getattr(terms, name)]
    if not names:
        return None
    if names[1:]:
        raise MazeError(option(names[0]) + " cannot be combined with " + option(names[1]) + "; leave one out")
    if algorithm not in ("auto", ALGORITHM):
        raise MazeError(
            option(names[0]) + f" has a search of its own, not {algorithm}; use auto or {ALGORITHM}"
        )
    if record:
        raise MazeError(
            "the search for "
            + option(names[0])
            + " does not go cell by cell, so it cannot record; leave one out"
        )
    return names[0]
