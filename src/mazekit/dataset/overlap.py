"""Which split a route belongs to, and how many held-out routes are also in train.

A route is its cells in order, and stands here for a 64-bit hash of them.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from mazekit.dataset.settings import Settings
from mazekit.formats.parquet.rows import SPLITS
from mazekit.kernels.generating import batches

Prints = NDArray[np.uint64]
_MOST_KEPT = 10_000_000


def route_prints(cells: NDArray[np.int32], moves: NDArray[np.int32]) -> Prints:
    """The hash of each route. ``cells`` has the coordinates of them all, one route after another."""
    bounds, prints = np.zeros(len(moves) + 1, np.int32), np.empty(len(moves), np.uint64)
    np.cumsum((moves + 1) * cells.shape[1], out=bounds[1:])
    batches.fingerprint_runs(cells.ravel().data, bounds.data, prints.data)
    return prints


def splits_of_routes(settings: Settings, routes: Prints) -> NDArray[np.uint8]:
    """The one split that each route may be in. It depends on the shares, but not on the seed."""
    bounds = np.cumsum(settings.millionths, dtype=np.uint64)
    return np.asarray(np.searchsorted(bounds, routes % bounds[-1], "right"), np.uint8)


class Overlap:
    """The routes of each split. Of a very large data set it keeps a sample, chosen by their hashes."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._highest = np.uint64((2**64 - 1) * min(_MOST_KEPT, settings.rows) // settings.rows)
        self._routes: list[list[Prints]] = [[np.empty(0, np.uint64)] for _ in SPLITS]

    def add(self, shard: int, routes: Prints) -> None:
        splits = self._settings.splits_of_rows(shard * self._settings.shard_size, len(routes))
        for split, kept in enumerate(self._routes):
            kept.append(routes[(splits == split) & (routes <= self._highest)])

    def shares(self) -> dict[str, float]:
        """For each other split that has rows, the share of them whose route is in train too."""
        train, *held_out = map(np.concatenate, self._routes)
        train.sort()
        shares = dict.fromkeys(self._settings.held_out, 0.0)
        for name, routes in zip(SPLITS[1:], held_out, strict=True):
            if len(routes) and len(train):
                shares[name] = float(np.mean(train.take(train.searchsorted(routes), mode="clip") == routes))
        return shares
