"""Dijkstra's search with a bucket queue (Dial's algorithm), and when that can take the place of the heap."""

from __future__ import annotations

from collections.abc import Callable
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
_DEAREST_BYTE = 247  # higher bytes are the marks of kernels/fast/dial.py
_DIAL_MARKS = bytes(_DEAREST_BYTE + 1) + bytes([4, 3, 2, 1, 5, 6, 0, 0])  # as a `Scratch` has them
_NO_FIELD: Any = np.empty(0).data


def buckets_apply(prepared: PreparedMaze) -> bool:
    least, most = prepared.cost_range
    return least >= 0 and 1e-200 < most < 1e200 and prepared.maze.blocked.size >= WORTH_IT


def buckets_pay(prepared: PreparedMaze) -> bool:
    return buckets_apply(prepared) and not aiming_pays(prepared)


def _sample(prepared: PreparedMaze) -> NDArray[Any]:
    """Some of the stored prices, from all over the maze."""
    costs = prepared.maze._costs if prepared.maze.move_costs is None else prepared.maze.move_costs
    if costs is None:
        return np.ones(1)
    places = np.arange(512) * 2_654_435_761 % costs.size  # a prime falls in step with no pattern
    least, most = prepared.rate_range
    prices: NDArray[Any] = costs.ravel()[places]
    return prices[(least <= prices) & (prices <= most)]


def aiming_pays(prepared: PreparedMaze) -> bool:
    """Whether most moves cost about the least, so that A* saves more cells than its heap costs time."""
    (least, most), payable = prepared.rate_range, _sample(prepared)
    # The search on bytes takes a fifteenth of A*'s time a cell, so it is harder to beat.
    on_bytes = _on_entry(prepared) and most <= _DEAREST_BYTE and not (payable % 1).any()
    share = 0.85 if on_bytes else 0.5
    return least > 0 and bool(np.count_nonzero(payable <= 1.1 * least) > share * len(payable))


def _on_entry(prepared: PreparedMaze) -> bool:
    """Whether moves are straight and cost just the cell entered, in a maze to which a rim adds little."""
    maze = prepared.maze
    if maze.mean_costs or maze.spacing is not None:
        return False
    lean = prod(_rimmed(maze.shape)) <= 2 * maze.blocked.size
    return lean and maze._costs is not None and maze.exits is None and not prepared.diagonal


def _bucket_width(prepared: PreparedMaze) -> float:
    """Near the median price, which a few odd cells cannot sway.

    Wide buckets repeat work. Narrow ones hold too few cells, which matters more if prices vary widely.
    """
    (least, most), prices = prepared.cost_range, np.sort(_sample(prepared))
    prices = prices * np.float64(min(prepared.maze.spacing or [1]))
    prices = prices[prices > 0]
    if not len(prices):
        return most
    low, median, high = (float(prices[len(prices) * quarter // 4]) for quarter in (1, 2, 3))
    return median if high > 10 * low else max(least, 0.3 * median)


def spread(
    prepared: PreparedMaze, scratch: Scratch, starts: NDArray[np.int32], field: memoryview[float]
) -> None:
    """Write into ``field``, which is all infinity, the cost of reaching each cell."""
    buckets.BucketSearch(field, _bucket_width(prepared)).run(scratch, starts.data, 0.0)


def _least_into(prepared: PreparedMaze, cell: int) -> float:
    """No move into this cell costs less."""
    maze = prepared.maze
    rate = 0.0 if maze._costs is None else float(maze._costs.item(cell))
    if maze.mean_costs:
        rate = (rate + prepared.rate_range[0]) / 2
    return rate * min(maze.spacing or [1])


def bucket_search(prepared: PreparedMaze) -> Callable[[Scratch, int], int]:
    idle: Spares[buckets.BucketSearch] = Spares()
    width = _bucket_width(prepared)

    def new_kernel() -> buckets.BucketSearch:
        spent: Any = np.full(prepared.solid.size, np.inf)
        return buckets.BucketSearch(spent.data, width)

    def search(scratch: Scratch, start: int) -> int:
        kernel = idle.take() or new_kernel()
        # Knowing the price of the last move saves searching far and wide round a dear goal.
        last_price = _least_into(prepared, scratch.goals.cells[0]) if scratch.goals.size == 1 else 0.0
        goal = kernel.run(scratch, np.array([start], np.int32).data, last_price)
        kernel.forget(scratch)
        idle.append(kernel)
        return goal

    return search


def small_prices(prepared: PreparedMaze) -> NDArray[np.uint8] | None:
    """The costs as bytes, if `Dial` suits the maze and every open cell's is a whole number that it holds."""
    costs: Any = prepared.maze._costs
    least, most = prepared.cost_range
    if not _on_entry(prepared) or most > _DEAREST_BYTE or least % 1 or most % 1:
        return None
    with np.errstate(invalid="ignore"):  # a blocked cell may have any cost
        small: NDArray[np.uint8] = costs.astype(np.uint8, copy=False)
    return small if small is costs or ((small == costs) | prepared.solid).all() else None


def dial_search(prepared: PreparedMaze) -> Query | None:
    prices = small_prices(prepared)
    if prices is None:
        return None
    idle: Spares[_Box] = Spares()

    def solve(start: int, goal: int) -> Answer:
        if box := idle.take():
            box.restore()  # now, not after the search, so that a single query never pays for it
        else:
            box = _Box(prepared.solid, prices)
        ends = box.places(np.array([start, goal]))
        cost, explored = box.kernel.run(ends[:1].data, int(ends[1]), _NO_FIELD)
        route = np.empty(0, np.int32) if cost < 0 else box.kernel.route(int(ends[1]))
        path = np.stack(box.cells(route), axis=1, dtype=np.int32)
        idle.append(box)
        return path, None if cost < 0 else float(cost), max(explored, 1)

    return solve


def dial_field(
    prepared: PreparedMaze,
    starts: NDArray[np.int32],
    kind: np.dtype[Any],
    max_cost: float,
    marks: NDArray[np.uint8] | None,
) -> Any:
    """The cost of reaching each cell, or None if `Dial` does not suit the maze. See `fields.Wanted`."""
    prices = small_prices(prepared) if buckets_apply(prepared) else None
    if prices is None:
        return None
    box = _Box(prepared.solid, prices)
    spent: Any = np.full(prod(box.shape), np.inf)
    # To pay on leaving is to pay for the first cell of a route, and not for the last.
    box.kernel.prepaid = leaving = prepared.pays_on_leaving
    box.kernel.max_cost = max_cost + leaving * prepared.cost_range[1]
    box.kernel.run(box.places(starts).data, -1, spent.data)
    field = box.inside(spent) - prices if leaving else box.inside(spent)
    if marks is not None:
        translated = np.frombuffer(box.marks.tobytes().translate(_DIAL_MARKS), np.uint8)
        marks.reshape(prices.shape)[...] = box.inside(translated)
    if max_cost < np.inf:
        field[field > max_cost] = np.inf
    return np.ascontiguousarray(field, kind).ravel()


def _rimmed(shape: tuple[int, ...]) -> tuple[int, ...]:
    """Room for a solid rim. The end of each row also serves as the start of the next."""
    cols = shape[-1] + 1
    if cols > 256:
        cols = (-(-cols // 8) | 1) * 8  # rows a power of two apart would fight over the same cache lines
    return (shape[0] + 2, *(side + 1 for side in shape[1:-1]), cols)


class _Box:
    """The memory of one `Dial` search at a time: the prices within a solid rim, which no move can cross."""

    def __init__(self, solid: NDArray[np.bool_], prices: NDArray[np.uint8]) -> None:
        self.solid, self.prices = solid, prices
        self.shape = _rimmed(prices.shape)
        marks = np.empty(self.shape, np.uint8)
        marks[0] = marks[-1] = 255
        for axis in range(1, marks.ndim):
            marks.swapaxes(0, axis)[prices.shape[axis] :] = 255
        offsets = np.array([sign * stride for stride in marks.strides[::-1] for sign in (1, -1)], np.int32)
        self.marks = marks.ravel()
        self.kernel = dial.Dial(self.marks.data, offsets.data)
        self._load()

    def _load(self) -> None:
        marks = self.inside(self.marks)
        np.negative(self.solid.view(np.uint8), out=marks)  # a wall is 255
        marks |= self.prices

    def restore(self) -> None:
        """Undo the last search."""
        if self.kernel.dropped:
            self._load()
        else:
            reached = np.asarray(self.kernel.trail.cells)[: self.kernel.trail.size]
            self.marks[reached] = self.prices[self.cells(reached)]

    def inside(self, flat: NDArray[Any]) -> NDArray[Any]:
        return flat.reshape(self.shape)[1:][tuple(map(slice, self.prices.shape))]

    def places(self, numbers: NDArray[Any]) -> NDArray[np.int32]:
        """Where the maze's flat indices are in the box."""
        first, *rest = np.unravel_index(numbers, self.prices.shape)
        return np.asarray(np.ravel_multi_index((first + 1, *rest), self.shape), np.int32)

    def cells(self, places: NDArray[np.int32]) -> tuple[NDArray[np.intp], ...]:
        return np.unravel_index(places - prod(self.shape[1:]), self.shape)
