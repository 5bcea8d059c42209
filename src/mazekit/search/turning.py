"""The cheapest route when turning has a price."""

from __future__ import annotations

import sys
from functools import lru_cache
from itertools import product
from math import frexp, inf, ldexp
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazekit.kernels.fast.turns import TurnSearch, sample_prices
from mazekit.search.prepared import PreparedMaze, move_tables
from mazekit.search.spares import Spares

if TYPE_CHECKING:
    from mazekit.search.fast.unit import Answer

_ROUNDING = 1e-12  # a route that costs just the budget must not be lost to the order of a sum


class Turning:
    """Answers any number of queries on one maze, each with its own turn cost. Threads may share it."""

    def __init__(self, prepared: PreparedMaze) -> None:
        prepared.refuse_negative_costs()
        maze = prepared.maze
        self._shape, self._grid = maze.shape, prepared.grid
        steps = move_tables(maze.ndim, prepared.diagonal)[0]
        self._steps = np.ascontiguousarray(steps[:, -maze.ndim :])
        spacing = (1.0, *(maze.spacing or (1.0,) * maze.ndim))[-3:]
        facing_of, turns, owed, lengths = _geometry(maze.ndim, prepared.diagonal, spacing)
        with np.errstate(over="ignore"):
            strides = np.minimum(lengths * prepared.rate_range[0], sys.float_info.max)
        self._tables: tuple[Any, Any, Any, Any] = (facing_of.data, turns.data, owed.data, strides.data)
        self._width = _bucket_width(sample_prices(self._grid))
        self._idle: Spares[TurnSearch] = Spares()

    def solve(self, start: int, goals: NDArray[np.int32], turn_cost: float, max_cost: float = inf) -> Answer:
        """The cost is None if no goal is within ``max_cost``, and infinite if a float cannot hold it."""
        kernel = self._idle.take() or TurnSearch(self._grid, *self._tables, self._width)
        moves = kernel.run(start, goals.data, turn_cost, max_cost * (1 + _ROUNDING))
        cost, explored = kernel.cost, kernel.explored
        self._idle.append(kernel)
        if moves is None:
            return np.empty((0, len(self._shape)), np.int32), None, explored
        steps = np.vstack([np.unravel_index(start, self._shape), self._steps[moves[::-1]]])
        return steps.cumsum(axis=0, dtype=np.int32), cost, explored


def _bucket_width(prices: list[float]) -> float:
    """A power of two near half the median price, which a few odd cells cannot sway."""
    paid = sorted(price for price in prices if 1e-200 < price < 1e200) or [1.0]
    return ldexp(0.25, frexp(paid[len(paid) // 2])[1])


@lru_cache(32)
def _geometry(ndim: int, diagonal: bool, spacing: tuple[float, ...]) -> tuple[Any, Any, Any, Any]:
    """`TurnSearch`'s ``facing_of``, ``turns`` and ``owed``, and the lengths behind its ``strides``."""
    steps = move_tables(ndim, diagonal)[0]
    lengths = np.hypot.reduce(np.array(list(product((0, 1), repeat=3))) * spacing, axis=1)
    bearings = np.array(list(product((-1, 0, 1), repeat=3)))
    if not diagonal:
        # Turning back never pays, so the two ways along an axis can share a facing.
        others = (steps[::2] == 0).astype(np.float64)
        return np.arange(2 * ndim, dtype=np.uint8) // 2, 1 - np.eye(ndim), abs(bearings) @ others.T, lengths
    ways = steps * spacing / lengths[abs(steps) @ (4, 2, 1), None]
    apart, together = (np.linalg.norm(ways[:, None] + sign * ways, axis=2) for sign in (-1, 1))
    turns = np.arctan2(apart, together) / (np.pi / 4)
    # For each axis on which the goals lie elsewhere, the route must turn to some move that goes their way.
    owed = np.zeros((len(bearings), len(steps)))
    for axis, sign in product(range(3 - ndim, 3), (-1, 1)):
        behind = bearings[:, axis] == sign
        owed[behind] = np.maximum(owed[behind], turns[steps[:, axis] == sign].min(axis=0))
    return np.arange(len(steps), dtype=np.uint8), turns, owed, lengths
