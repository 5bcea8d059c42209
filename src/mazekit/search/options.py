"""The options of a search, as one value that a front end can hand on."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from mazekit.support.checks import quantity, switch

if TYPE_CHECKING:
    from mazekit.search.solution import Solution

ROUNDING = 1 + 1e-12  # a limit must not lose what just meets it to the order of a sum


class SearchOptions(NamedTuple):
    """The keywords of `mazekit.solve`, which explains each."""

    algorithm: str = "auto"
    diagonal: bool | None = None
    trials: int | None = None
    seed: int | None = None
    radius: float = 0
    max_cost: float | None = None
    nearest: bool = False
    turn_cost: float = 0
    any_angle: bool = False


class Terms(NamedTuple):
    """The options that change what one query asks for, once checked."""

    max_cost: float
    nearest: bool
    turn_cost: float
    any_angle: bool

    def affords(self, found: Solution) -> bool:
        return found.cost is not None and found.cost <= self.max_cost * ROUNDING


def checked_terms(max_cost: Any, nearest: Any, turn_cost: Any, any_angle: Any) -> Terms | None:
    """None if they ask for nothing but a plain search."""
    terms = Terms(
        inf if max_cost is None else quantity(max_cost, "max_cost", endless=True),
        switch(nearest, "nearest"),
        quantity(turn_cost, "turn_cost"),
        switch(any_angle, "any_angle"),
    )
    return None if terms == (inf, False, 0, False) else terms
