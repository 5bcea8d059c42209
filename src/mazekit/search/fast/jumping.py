"""Flat diagonal mazes of blocks: jump point search, and an index once a Finder has been busy enough."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazekit.kernels.fast.bit_rows import BitRows
from mazekit.kernels.fast.contraction import Contraction
from mazekit.kernels.fast.jumps import Jumper
from mazekit.kernels.fast.subgoals import Climber, Subgoals
from mazekit.search.spares import Spares

if TYPE_CHECKING:
    from mazekit.kernels.scratch import Scratch
    from mazekit.search.fast.unit import Answer, Query
    from mazekit.search.prepared import PreparedMaze

Bytes = NDArray[np.uint8]
Words = NDArray[np.uint64]

# Work is counted, not timed, so that the same queries get the same routes. Its unit is one explored
# jump point, which takes about as long as each of these:
CELLS_PER_POINT = 32  # passed over to find the subgoals
ARCS_PER_POINT = 16  # looked at to build the hierarchy
ROOMS_PER_POINT = 40  # explored in a lattice

POINTS_PER_SUBGOAL = 10  # the least that an index costs
HARD_QUERY = 400  # jump points; an index cannot beat a search that needs fewer
MOST_SUBGOALS = 2_000_000  # the index takes some 400 bytes for each


class Jumping:
    """Jump point search for any number of threads."""

    def __init__(self, prepared: PreparedMaze) -> None:
        self.price = prepared.cost_range[0]
        self.walls = _bordered(prepared)
        self.stops = np.concatenate(
            [_turning_points(lines, way) for lines in _bits(self.walls) for way in (1, -1)]
        )
        self._idle: Spares[Jumper] = Spares()

    def _borrow(self) -> Jumper:
        return self._idle.take() or Jumper(self.walls.data, self.stops.data)

    def search(self, scratch: Scratch, start: int) -> int:
        jumper = self._borrow()
        goal = jumper.search(scratch, start)
        self._idle.append(jumper)
        return goal

    def solve(self, start: int, goal: int) -> Answer:
        jumper = self._borrow()
        path, length, explored = jumper.solve(start, goal)
        self._idle.append(jumper)
        return path, length and length * self.price, explored


class Indexed:
    """A contraction hierarchy on a subgoal graph, whose nodes are the cells at the corners of walls.

    It searches at first, and spends no more work on building than searching has taken. So a single query
    pays nothing, and many never take much more than twice as long as without an index.
    ``in_rooms`` says that ``search`` counts a lattice's rooms, not jump points.
    """

    def __init__(self, prepared: PreparedMaze, search: Query, in_rooms: bool = False) -> None:
        self.prepared, self.search = prepared, search
        self.per_point = ROOMS_PER_POINT if in_rooms else 1
        self.price = prepared.cost_range[0]
        self.new_climber: Callable[[], Climber] | None = None
        self._queries = self._points = 0
        self._due = float(prepared.solid.size // CELLS_PER_POINT)
        self._unfinished: tuple[Subgoals, Contraction] | None = None
        self._building = Lock()
        self._idle: Spares[Climber] = Spares()

    @property
    def built(self) -> bool:
        return self.new_climber is not None

    def solve(self, start: int, goal: int) -> Answer:
        if self.new_climber is None and self._points > max(self._due, self._queries * HARD_QUERY):
            self.build(self._points)
        if self.new_climber is None:
            answer = self.search(start, goal)
            self._queries += 1
            self._points += answer[2] // self.per_point
            return answer
        climber = self._idle.take() or self.new_climber()
        path, length, explored = climber.solve(start, goal)
        self._idle.append(climber)
        return path, length and length * self.price, explored

    def build(self, points: int) -> None:
        """Bring the index as far as this much work allows. Other threads go on searching meanwhile."""
        if not self._building.acquire(blocking=False):
            return
        try:
            count = self._subgoal_count
            self._due = np.inf if count > MOST_SUBGOALS else count * POINTS_PER_SUBGOAL
            if points >= self._due and self.new_climber is None:
                # Taken out while it changes, so that an interruption leaves nothing half done.
                unfinished, self._unfinished = self._unfinished, None
                subgoals, graph = unfinished or _link_subgoals(_bordered(self.prepared))
                if graph.advance(points * ARCS_PER_POINT):
                    self.new_climber = _climbers(subgoals, graph)
                else:
                    self._unfinished = subgoals, graph
        except MemoryError:
            self._due = np.inf  # searching gives the same costs
        finally:
            self._building.release()

    @cached_property
    def _subgoal_count(self) -> int:
        return int(np.count_nonzero(_corners(_bordered(self.prepared))))


def _bordered(prepared: PreparedMaze) -> Bytes:
    walls = np.ones(np.add(prepared.solid.shape, 2), np.uint8)
    walls[1:-1, 1:-1] = prepared.solid
    return walls


def _bits(cells: Bytes) -> tuple[Words, Words]:
    """A bit for each cell: in rows of words, and in columns of words."""
    by_column = np.zeros((-(-len(cells) // 8), cells.shape[1]), np.uint8)
    for bit in range(8):  # packed before it is turned, which is the slow part
        by_column[: len(cells[bit::8])] |= cells[bit::8] * np.uint8(1 << bit)
    return _words(np.packbits(cells, axis=1, bitorder="little")), _words(by_column.T)


def _words(lines: Bytes) -> Words:
    whole = np.zeros((len(lines), -(-lines.shape[1] // 8) * 8), np.uint8)
    whole[:, : lines.shape[1]] = lines
    return whole.view("<u8").astype(np.uint64, copy=False)


def _turning_points(walls: Words, way: int) -> Words:
    """Where a run along the lines stops: at a wall, or where a wall beside it has just ended."""
    one, top = np.uint64(1), np.uint64(63)
    if way > 0:
        behind = walls << one
        behind[:, 1:] |= walls[:, :-1] >> top
    else:
        behind = walls >> one
        behind[:, :-1] |= walls[:, 1:] << top
    ended = behind & ~walls
    stops = walls.copy()
    stops[1:] |= ended[:-1]
    stops[:-1] |= ended[1:]
    return stops.ravel()


def _corners(walls: Bytes) -> Bytes:
    """The subgoals, without the border."""
    inner = slice(1, -1)
    corners = np.zeros_like(walls[inner, inner])
    for rows in (slice(-2), slice(2, None)):
        for cols in (slice(-2), slice(2, None)):
            corners |= walls[rows, cols] > (walls[rows, inner] | walls[inner, cols] | walls[inner, inner])
    return corners


def _link_subgoals(walls: Bytes) -> tuple[Subgoals, Contraction]:
    corners = _corners(walls)
    places = np.ascontiguousarray(np.argwhere(corners), np.int32)
    nodes = np.full(corners.shape, -1, np.int32)
    nodes[tuple(places.T)] = np.arange(len(places))
    rows, cols = _bits(walls | np.pad(corners, 1))
    board = BitRows(walls.data, np.concatenate([rows, rows, cols, cols], axis=None).data)
    subgoals, graph = Subgoals(board, places.data, nodes.data), Contraction(len(places))
    subgoals.link(graph)
    return subgoals, graph


def _climbers(subgoals: Subgoals, graph: Contraction) -> Callable[[], Climber]:
    begins, arcs = graph.upward_arcs()
    heads, halves = (np.array(table[: graph.arcs]) for table in (graph.heads, graph.halves))
    tables: list[Any] = [begins, arcs, heads[arcs], np.asarray(graph.lengths)[arcs], heads, halves]
    return partial(Climber, subgoals, *(table.data for table in tables))
