"""Counts the solutions of a board."""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from mazekit.errors import MazeError
from mazekit.lazors.board import Board, Count
from mazekit.lazors.directed import DirectedSearch, Spare

if TYPE_CHECKING:
    from threading import Event

_NODES, _LEAVES = 50_000, 256  # between looks at the clock


def count(
    board: Board,
    *,
    up_to: int | None = None,
    time_limit: float | None = 60,
    progress: Callable[[str, float], object] | None = None,
    stop: Event | None = None,
) -> Count:
    """The number of different filled grids that solve the board.

    It is a lower bound (``exact`` is false) once ``up_to`` are found, ``time_limit`` seconds have passed or
    ``stop`` is set. ``progress`` is called now and then with the stage and the seconds so far.
    """
    if up_to is not None and (not isinstance(up_to, int) or up_to < 1):
        raise MazeError(f"up_to must be a whole number from 1 up, not {up_to!r:.40}")
    began, limit = time.monotonic(), seconds_allowed(time_limit)
    search, total = DirectedSearch(board), 0
    while True:
        found = Counter(search.leaves(_NODES, min(_LEAVES, up_to - total) if up_to else _LEAVES))
        total += sum(times * arrangements(spare) for spare, times in found.items())
        if up_to and total >= up_to:
            return Count(up_to, exact=False)
        seconds = time.monotonic() - began
        if search.exhausted or seconds >= limit or (stop and stop.is_set()):
            return Count(total, exact=search.exhausted)
        if progress:
            progress("counting", seconds)


def arrangements(spare: Spare) -> int:
    """The multinomial coefficient: the ways to lay these out on as many cells."""
    ways, cells = 1, 0
    for amount in spare:
        cells += amount
        ways *= math.comb(cells, amount)
    return ways


def seconds_allowed(time_limit: float | None) -> float:
    if time_limit is None:
        return math.inf
    if not isinstance(time_limit, int | float) or not time_limit >= 0:
        raise MazeError(f"time_limit must be a number of seconds, 0 or more, not {time_limit!r:.40}")
    return time_limit
