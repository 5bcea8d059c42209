"""Dijkstra's search with a bucket queue (Dial's algorithm), and when that can take the place of the heap."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazekit.kernels.fast import buckets, dial
from mazekit.search.spares import Spares

if TYPE_CHECKING:
    from mazekit.kernels.scratch import Scratch
    from mazekit.search.fast.unit import Answer, Query
    from mazekit.search.prepared import PreparedMaze

WORTH_IT = 4096  # cells
WIDEST_RANGE = 1024  # the dearest move over the cheapest; beyond it, too many buckets are empty
COARSE_BUCKETS = 8000  # across the dearest move, when the range is wider than that
_DEAREST_BYTE = 247  # higher bytes are the marks of kernels/fast/dial.py
# Rounding must never leave a move in the bucket that it started from, even after limits.MAX_CELLS moves.
_SAFE_WIDTH = 1 - 2**-9
_INFLATION = 2.0**60  # a power of two, so that it can be undone exactly


def buckets_apply(prepared: PreparedMaze) -> bool:
    least, most = prepared.cost_range
    return least >= 0 and 1e-200 < most < 1e200 and prepared.maze.blocked.size >= WORTH_IT


def buckets_pay(prepared: PreparedMaze) -> bool:
    return buckets_apply(prepared) and not aiming_pays(prepared)


def _modest(prepared: PreparedMaze) -> bool:
    """Whether buckets can be as narrow as the cheapest move."""
    least, most = prepared.cost_range
    return most < WIDEST_RANGE * least


def aiming_pays(prepared: PreparedMaze) -> bool:
    """Whether most moves cost about the least, so that A* saves more cells than its heap costs time."""
    costs = prepared.maze._costs if prepared.maze.move_costs is None else prepared.maze.move_costs
    if costs is None:
        return True
    sample = np.arange(512) * 2_654_435_761 % costs.size  # a prime falls in step with no pattern
    least, most = prepared.cost_range
    payable = (prices := costs.ravel()[sample])[(least <= prices) & (prices <= most)]
    # The search on bytes takes a fifteenth of A*'s time a cell, so it is harder to beat.
    on_bytes = _on_entry(prepared) and most <= _DEAREST_BYTE and not (payable % 1).any()
    share = 0.85 if on_bytes else 0.5
    return least > 0 and bool(np.count_nonzero(payable <= 1.1 * least) > share * len(payable))


def _on_entry(prepared: PreparedMaze) -> bool:
    """Whether moves are straight and priced by the cell entered, in a maze to which a rim adds little."""
    maze = prepared.maze
    lean = prod(_rimmed(maze.shape)) <= 2 * maze.blocked.size
    return lean and maze._costs is not None and maze.exits is None and not prepared.diagonal


def _new_ring(prepared: PreparedMaze) -> buckets.Ring:
    least, most = prepared.cost_range
    width = least * _SAFE_WIDTH if _modest(prepared) else most / COARSE_BUCKETS
    return buckets.Ring(width, most * (prepared.maze.ndim**0.5 if prepared.diagonal else 1))


def spread(
    prepared: PreparedMaze, scratch: Scratch, starts: NDArray[np.int32], spent: memoryview[float]
) -> int:
    """Search under any rule of movement, writing costs into ``spent``. The cheapest goal, or -1."""
    search = buckets.search if _modest(prepared) else buckets.search_coarse
    return search(scratch, _new_ring(prepared), starts.data, spent)


def _small_prices(prepared: PreparedMaze) -> NDArray[np.uint8] | None:
    """The costs as bytes, if every open cell's is a whole number that `Dial` can hold."""
    costs: Any = prepared.maze._costs
    least, most = prepared.cost_range
    if most > _DEAREST_BYTE or least % 1 or most % 1:
        return None
    with np.errstate(invalid="ignore"):  # a blocked cell may have any cost
        small: NDArray[np.uint8] = costs.astype(np.uint8, copy=False)
    return small if small is costs or ((small == costs) | prepared.solid).all() else None


def bucket_search(prepared: PreparedMaze) -> Callable[[Scratch, int], int]:
    def search(scratch: Scratch, start: int) -> int:
        scratch.need_costs()
        return spread(prepared, scratch, np.array([start], np.int32), scratch.spent)

    return search


def rimmed_search(prepared: PreparedMaze) -> Query | None:
    return _RimmedSearch(prepared).solve if _on_entry(prepared) else None


def rimmed_field(prepared: PreparedMaze, starts: NDArray[np.int32], kind: np.dtype[Any]) -> Any:
    """The cost of reaching each cell, or None if `spread` must find it."""
    if not (_on_entry(prepared) and _modest(prepared)):
        return None
    box = _EntryBox(prepared)
    box.kernel.run(box.places(starts).data, -1)
    np.putmask(box.spent, box.unreached.view(np.bool_), np.inf)
    return box.inside(box.spent).astype(kind)


class _RimmedSearch:
    """Whole queries on a copy of the costs within a solid rim, which saves looking up each cell's moves."""

    def __init__(self, prepared: PreparedMaze) -> None:
        self.prepared = prepared
        self._idle: Spares[_Box] = Spares()

    @cached_property
    def _small(self) -> NDArray[np.uint8] | None:
        return _small_prices(self.prepared)

    def _new_box(self) -> _Box:
        if self._small is not None:
            return _DialBox(self.prepared, self._small)
        if _modest(self.prepared):
            return _EntryBox(self.prepared)
        return _DialBox(self.prepared, np.asarray(self.prepared.maze.costs))

    def solve(self, start: int, goal: int) -> Answer:
        if box := self._idle.take():
            box.restore()  # now, not after the search, so that a single query never pays for it
        else:
            box = self._new_box()
        first, last = box.places(np.array([start, goal])).tolist()
        cost, explored = box.run(first, last)
        route = np.empty(0, np.int32) if cost is None else box.kernel.route(last)
        path = np.stack(box.cells(route), axis=1, dtype=np.int32)
        self._idle.append(box)
        return path, cost, max(explored, 1)


def _rimmed(shape: tuple[int, ...]) -> tuple[int, ...]:
    """Room for a solid rim. The end of each row also serves as the start of the next."""
    cols = shape[-1] + 1
    if cols > 256:
        cols = (-(-cols // 8) | 1) * 8  # rows a power of two apart would fight over the same cache lines
    return (shape[0] + 2, *(side + 1 for side in shape[1:-1]), cols)


class _Box(ABC):
    """The memory of one search at a time: the maze within a solid rim."""

    kernel: dial.Dial | buckets.EntrySearch

    def __init__(self, prepared: PreparedMaze, costs: Any) -> None:
        self.prepared = prepared
        self.costs = costs
        self.shape = _rimmed(prepared.maze.shape)

    @abstractmethod
    def run(self, start: int, goal: int) -> tuple[float | None, int]:
        """The cost between two places, and the cells explored."""

    @abstractmethod
    def _load(self) -> None: ...

    @abstractmethod
    def _reload(self, reached: NDArray[np.int32]) -> None: ...

    def restore(self) -> None:
        """Undo the last search."""
        if self.kernel.dropped:
            self._load()
        else:
            self._reload(np.asarray(self.kernel.trail.cells)[: self.kernel.trail.size])

    def with_rim(self, kind: type[np.generic], wall: float) -> Any:
        """A flat array, of which only the rim is filled in."""
        box = np.empty(self.shape, kind)
        box[0] = box[-1] = wall
        for axis in range(1, box.ndim):
            box.swapaxes(0, axis)[self.costs.shape[axis] :] = wall
        return box.ravel()

    def inside(self, flat: NDArray[Any]) -> NDArray[Any]:
        return flat.reshape(self.shape)[1:][tuple(map(slice, self.costs.shape))]

    def places(self, numbers: NDArray[Any]) -> NDArray[np.int32]:
        """Where the maze's flat indices are in the box."""
        first, *rest = np.unravel_index(numbers, self.costs.shape)
        return np.asarray(np.ravel_multi_index((first + 1, *rest), self.shape), np.int32)

    def cells(self, places: NDArray[np.int32]) -> tuple[NDArray[np.intp], ...]:
        return np.unravel_index(places - prod(self.shape[1:]), self.shape)


class _DialBox(_Box):
    """For `Dial` if the costs are bytes, else for `CoarseDial`."""

    kernel: dial.Dial

    def __init__(self, prepared: PreparedMaze, costs: NDArray[Any]) -> None:
        super().__init__(prepared, costs)
        self.marks = self.with_rim(np.uint8, 255)
        strides = self.marks.reshape(self.shape).strides[::-1]
        offsets = np.array([sign * stride for stride in strides for sign in (1, -1)], np.int32).data
        if costs.dtype == np.uint8:
            self.prices = self.marks
            self.kernel = dial.Dial(buckets.Ring(1, prepared.cost_range[1]), self.marks.data, offsets)
        else:
            self.prices = self.with_rim(np.float64, np.inf)
            self.kernel = dial.CoarseDial(_new_ring(prepared), self.marks.data, offsets, self.prices.data)
        self._load()

    def _load(self) -> None:
        marks = self.inside(self.marks)
        np.negative(self.prepared.solid.view(np.uint8), out=marks)  # a wall is 255
        if self.prices is self.marks:
            marks |= self.costs
        else:
            self.inside(self.prices)[...] = self.costs

    def run(self, start: int, goal: int) -> tuple[float | None, int]:
        cost, explored = self.kernel.run(start, goal)
        return None if cost < 0 else float(cost), explored

    def _reload(self, reached: NDArray[np.int32]) -> None:
        self.marks[reached] = 0
        self.prices[reached] = self.costs[self.cells(reached)]


class _EntryBox(_Box):
    """For costs of a modest range that are not bytes."""

    kernel: buckets.EntrySearch

    def __init__(self, prepared: PreparedMaze) -> None:
        super().__init__(prepared, prepared.maze._costs)
        self.unreached = np.zeros(prod(self.shape), np.uint8)
        self.spent = self.with_rim(np.float64, np.inf)
        self._load()
        plane = prod(self.shape[1:]) if len(self.shape) == 3 else 0
        self.kernel = buckets.EntrySearch(
            _new_ring(prepared), self.unreached.data, self.spent.data, self.shape[-1], plane, _INFLATION
        )

    def _load(self) -> None:
        solid, spent = self.prepared.solid, self.inside(self.spent)
        np.logical_not(solid, out=self.inside(self.unreached).view(np.bool_))
        with np.errstate(over="ignore"):  # a blocked cell may have any cost
            np.multiply(self.costs, _INFLATION, out=spent)
        if self.prepared.maze.blocked.any():
            np.copyto(spent, np.inf, where=solid)

    def run(self, start: int, goal: int) -> tuple[float | None, int]:
        explored = self.kernel.run(np.array([start], np.int32).data, goal)
        return None if self.unreached[goal] else float(self.spent[goal]), explored

    def _reload(self, reached: NDArray[np.int32]) -> None:
        self.unreached[reached] = 1
        self.spent[reached] = self.costs[self.cells(reached)] * _INFLATION
