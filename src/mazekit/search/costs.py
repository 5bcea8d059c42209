"""Searches with costs on buckets, and when those can take the place of the heap."""

from __future__ import annotations

from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazekit.kernels import buckets

if TYPE_CHECKING:
    from mazekit.kernels.scratch import Scratch
    from mazekit.search.terrain import Terrain

WORTH_IT = 4096  # cells
WIDEST_RANGE = 1024  # the dearest move over the cheapest; beyond it, too many buckets are empty
# Rounding must never leave a move in the bucket that it started from, even after limits.MAX_CELLS moves.
_SAFE_WIDTH = 1 - 2**-9
_INFLATION = 2.0**60  # a power of two, so that it can be undone exactly


def buckets_apply(terrain: Terrain) -> bool:
    least, most = terrain.cost_range
    modest = 1e-200 < least <= most < min(WIDEST_RANGE * least, 1e200)
    return modest and terrain.maze.blocked.size >= WORTH_IT


def aiming_pays(terrain: Terrain) -> bool:
    """Whether most moves cost about the least, so that A* saves more cells than its heap costs time."""
    costs = terrain.maze.costs if terrain.maze.move_costs is None else terrain.maze.move_costs
    if costs is None:
        return True
    sample = np.arange(512) * 2_654_435_761 % costs.size  # a prime falls in step with no pattern
    least, most = terrain.cost_range
    payable = (prices := costs.ravel()[sample])[(least <= prices) & (prices <= most)]
    return bool(2 * np.count_nonzero(payable <= 1.1 * least) > len(payable))


def new_ring(terrain: Terrain) -> buckets.Ring:
    least, most = terrain.cost_range
    return buckets.Ring(least * _SAFE_WIDTH, most * (terrain.maze.ndim**0.5 if terrain.diagonal else 1))


class BucketSearch:
    """The queries of a terrain to which buckets apply."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        maze = terrain.maze
        lean = prod(_rimmed(maze.shape)) <= 2 * maze.blocked.size
        self.on_entry = lean and maze.costs is not None and maze.exits is None and not terrain.diagonal
        self._idle: list[_Rimmed] = []

    def search(self, scratch: Scratch, start: int) -> int:
        scratch.need_costs()
        return buckets.search(
            scratch, new_ring(self.terrain), np.array([start], np.int32).data, scratch.spent
        )

    def direct(self, start: int, goal: int) -> tuple[NDArray[np.int32], float | None, int]:
        """A whole query, if ``on_entry``."""
        try:
            box = self._idle.pop()
            box.restore()  # now, not after the search, so that a single query never pays for it
        except IndexError:
            box = _Rimmed(self.terrain)
        ends = box.places(np.array([start, goal]))
        last = int(ends[1])
        explored = box.kernel.run(ends[:1].data, last)
        path, cost = np.empty((0, len(box.shape)), np.int32), None
        if not box.unreached[last]:
            path, cost = (
                np.stack(box.cells(box.kernel.route(last)), axis=1, dtype=np.int32),
                float(box.spent[last]),
            )
        self._idle.append(box)
        return path, cost, max(explored, 1)

    def field(self, starts: NDArray[np.int32], kind: np.dtype[Any]) -> Any:
        """The cost of reaching each cell, if ``on_entry``."""
        box = _Rimmed(self.terrain)
        box.kernel.run(box.places(starts).data, -1)
        np.putmask(box.spent, box.unreached.view(np.bool_), np.inf)
        return box.inside(box.spent).astype(kind)


def _rimmed(shape: tuple[int, ...]) -> tuple[int, ...]:
    """Room for a solid rim. The end of each row also serves as the start of the next."""
    cols = shape[-1] + 1
    if cols > 256:
        cols = (-(-cols // 8) | 1) * 8  # rows a power of two apart would fight over the same cache lines
    return (shape[0] + 2, *(side + 1 for side in shape[1:-1]), cols)


class _Rimmed:
    """The memory of one `EntrySearch`."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.costs: Any = terrain.maze.costs
        self.shape = _rimmed(terrain.maze.shape)
        self.unreached = np.zeros(prod(self.shape), np.uint8)
        spent: Any = np.empty(prod(self.shape))
        self.spent = spent
        box = self.spent.reshape(self.shape)
        box[0] = box[-1] = np.inf
        for axis in range(1, box.ndim):
            box.swapaxes(0, axis)[terrain.maze.shape[axis] :] = np.inf
        self._load()
        plane = prod(self.shape[1:]) if box.ndim == 3 else 0
        self.kernel = buckets.EntrySearch(
            new_ring(terrain), self.unreached.data, spent.data, self.shape[-1], plane, _INFLATION
        )

    def _load(self) -> None:
        solid, spent = self.terrain.solid, self.inside(self.spent)
        np.logical_not(solid, out=self.inside(self.unreached).view(np.bool_))
        with np.errstate(over="ignore"):  # a blocked cell may have any cost
            np.multiply(self.costs, _INFLATION, out=spent)
        if self.terrain.maze.blocked.any():
            np.copyto(spent, np.inf, where=solid)

    def restore(self) -> None:
        """Undo the last search."""
        if self.kernel.dropped:
            self._load()
        else:
            reached = np.asarray(self.kernel.trail.cells)[: self.kernel.trail.size]
            self.unreached[reached] = 1
            self.spent[reached] = self.costs[self.cells(reached)] * _INFLATION

    def inside(self, flat: NDArray[Any]) -> NDArray[Any]:
        return flat.reshape(self.shape)[1:][tuple(map(slice, self.costs.shape))]

    def places(self, numbers: NDArray[Any]) -> NDArray[np.int32]:
        """Where the maze's flat indices are in the box."""
        first, *rest = np.unravel_index(numbers, self.costs.shape)
        return np.asarray(np.ravel_multi_index((first + 1, *rest), self.shape), np.int32)

    def cells(self, places: NDArray[np.int32]) -> tuple[NDArray[np.intp], ...]:
        return np.unravel_index(places - prod(self.shape[1:]), self.shape)
