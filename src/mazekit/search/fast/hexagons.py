"""A game's hexagonal map, laid out for A* with buckets. It needs no table of neighbours."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from mazekit.kernels.fast.hexagons import HexSearch, lay_out
from mazekit.search.fast.costs import small_prices
from mazekit.search.spares import Spares

if TYPE_CHECKING:
    from mazekit.search.fast.unit import Answer, Query
    from mazekit.search.prepared import PreparedMaze

_RIM = 2  # rows above the map; an even number, so that odd rows stay odd


def hexagon_search(prepared: PreparedMaze) -> Query | None:
    """None unless every open cell's price is a small whole number."""
    rows, cols = prepared.maze.shape
    width, pairs = cols + 2, (rows + _RIM) // 2 + 2
    prices = np.ones(cols, np.uint8) if prepared.maze._costs is None else small_prices(prepared)
    if prices is None or 2 * pairs * width >= 2**31:
        return None
    least, most = map(int, prepared.cost_range)
    idle: Spares[HexSearch] = Spares()

    def new_kernel() -> HexSearch:
        box = np.full(pairs * (2 * width - 1), 255, np.uint8).data
        lay_out(prepared.solid.view(np.uint8).ravel().data, prices.ravel().data, cols, box[place(0) :])
        return HexSearch(box, width, least, most)

    def place(cell: int) -> int:
        row = cell // cols + _RIM
        return row * width - row // 2 + cell % cols

    def solve(start: int, goal: int) -> Answer:
        kernel = idle.take() or new_kernel()
        cost, explored = kernel.run(place(start), place(goal)), kernel.trail.size
        path = np.empty((0, 2), np.int32) if cost < 0 else kernel.route(place(goal))
        path[:, 0] -= _RIM
        idle.append(kernel)
        return path, None if cost < 0 else float(cost), explored

    return solve
