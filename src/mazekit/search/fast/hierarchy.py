"""The index of flat mazes of blocks: a contraction hierarchy on a subgoal graph, and when to build it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import inf
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.kernels.fast.bit_rows import BitRows
from mazekit.kernels.fast.contraction import Contraction
from mazekit.kernels.fast.subgoals import Climber, Subgoals
from mazekit.search.fast.bitboards import Bytes, bits, bordered
from mazekit.search.spares import Spares

if TYPE_CHECKING:
    from mazekit.search.fast.unit import Answer, Query
    from mazekit.search.prepared import PreparedMaze

# Work is counted, not timed, so that the same queries get the same routes. Its unit is one arc looked at
# while building. For each thing that a search may count as explored: the work of one, and how many take as
# long as a query of the index would. Only those beyond that floor are work that an index could have saved.
SEARCH_WORK = {"jump points": (20.0, 80), "cells": (1.0, 3000), "rooms": (0.4, 12000)}
WORK_PER_CELL = 0.5  # to find the subgoals
WORK_PER_SUBGOAL = 60  # the least that an index costs
SLICE = 100_000  # the most that a query builds, about 2 ms, unless it took longer to search

MOST_SUBGOALS = 2_000_000  # the index takes some 400 bytes for each


class Indexed:
    """A contraction hierarchy on a subgoal graph, whose nodes are the cells at the corners of walls.

    It searches at first, and builds, a slice after each query, only while the work that the index could have
    saved covers a forecast of its whole cost. So a single query pays nothing, an index that would not repay
    is dropped early, and many queries never take much more than twice as long as without one.
    ``counts`` says what ``search`` counts as explored.
    """

    def __init__(self, prepared: PreparedMaze, search: Query, counts: str = "jump points") -> None:
        self.prepared, self.search = prepared, search
        self.work_each, self.floor = SEARCH_WORK[counts]
        self.price = prepared.cost_range[0]
        self.new_climber: Callable[[], Climber] | None = None
        self._earned = 0.0
        self._forecast = prepared.solid.size * WORK_PER_CELL
        self._unfinished: _Builder | None = None
        self._building = Lock()
        self._idle: Spares[Climber] = Spares()

    @property
    def built(self) -> bool:
        return self.new_climber is not None

    def solve(self, start: int, goal: int) -> Answer:
        if self.new_climber is None:
            answer = self.search(start, goal)
            if answer[2] > self.floor:
                work = (answer[2] - self.floor) * self.work_each
                if self._earned >= self._forecast:
                    self.build(max(SLICE, int(work)))
                self._earned += work
            return answer
        climber = self._idle.take() or self.new_climber()
        path, length, explored = climber.solve(start, goal)
        self._idle.append(climber)
        return path, length and length * self.price, explored

    def build(self, work: int) -> None:
        """Take the index one step further. Other threads go on searching meanwhile."""
        if not self._building.acquire(blocking=False):
            return
        try:
            if self.new_climber is None:
                # Taken out while it changes, so that an interruption leaves nothing half done.
                builder, self._unfinished = self._unfinished or _Builder(self.prepared), None
                self.new_climber = builder.advance(work)
                self._forecast = builder.forecast
                self._unfinished = None if self.new_climber else builder
        except MemoryError:
            self._forecast = inf  # searching gives the same costs
        finally:
            self._building.release()


class _Builder:
    """An index in the making. Each stage improves the ``forecast`` of its whole work, past and to come."""

    def __init__(self, prepared: PreparedMaze) -> None:
        self.prepared = prepared
        self.forecast = 0.0
        self.count: int | None = None
        self.weight = 0.0  # the count of subgoals, or more if they form a mesh
        self.subgoals: Subgoals | None = None
        self.graph: Contraction | None = None

    def advance(self, work: int) -> Callable[[], Climber] | None:
        if self.count is None:
            walls = bordered(self.prepared)
            self.count = int(np.count_nonzero(_corners(walls)))
            # Taking apart a planar mesh costs its size to the power 1.5, as in nested dissection.
            self.weight = max(self.count, _islands(walls) ** 1.5)
            least = max(self.count * WORK_PER_SUBGOAL, _contracting(self.weight, 2))
            self.forecast = inf if self.count > MOST_SUBGOALS else least
        elif self.subgoals is None:
            self.subgoals = _subgoals(bordered(self.prepared))
            self.forecast = max(self.forecast, _contracting(self.weight, self.subgoals.mean_degree()))
        else:
            graph = self.graph = self.graph or Contraction(self.count)
            budget = graph.work + work
            if self.subgoals.link(graph, budget):
                if graph.advance(budget):
                    return _climbers(self.subgoals, graph)
                degree = graph.live_arcs / graph.nodes_left
                self.forecast = graph.work + _contracting(graph.nodes_left, degree)
        return None


def _contracting(nodes: float, degree: float) -> float:
    """Each pair of a node's arcs needs a witness search, which looks at about as many arcs again."""
    return nodes * degree**3


def _corners(walls: Bytes) -> Bytes:
    """The subgoals, without the border."""
    inner = slice(1, -1)
    corners = np.zeros_like(walls[inner, inner])
    for rows in (slice(-2), slice(2, None)):
        for cols in (slice(-2), slice(2, None)):
            corners |= walls[rows, cols] > (walls[rows, inner] | walls[inner, cols] | walls[inner, inner])
    return corners


def _islands(walls: Bytes) -> int:
    """About how many walls a route can pass on either side, from the Euler number of the open ground."""
    free = walls == 0
    across = free[:, 1:] & free[:, :-1]
    edges = np.count_nonzero(across) + np.count_nonzero(free[1:] & free[:-1])
    return max(int(edges - np.count_nonzero(free) - np.count_nonzero(across[1:] & across[:-1])), 0)


def _subgoals(walls: Bytes) -> Subgoals:
    corners = _corners(walls)
    cells = np.flatnonzero(corners.view(np.bool_))
    places = np.stack(np.divmod(cells, corners.shape[1]), axis=1).astype(np.int32)
    nodes = np.full(corners.shape, -1, np.int32)
    nodes.ravel()[cells] = np.arange(len(cells))
    rows, cols = bits(walls | np.pad(corners, 1))
    board = BitRows(walls.data, np.concatenate([rows, rows, cols, cols], axis=None).data)
    return Subgoals(board, places.data, nodes.data)


def _climbers(subgoals: Subgoals, graph: Contraction) -> Callable[[], Climber]:
    begins, arcs = graph.upward_arcs()
    heads, halves = (np.array(table[: graph.arcs]) for table in (graph.heads, graph.halves))
    tables: list[Any] = [begins, arcs, heads[arcs], np.asarray(graph.lengths)[arcs], heads, halves]
    return partial(Climber, subgoals, *(table.data for table in tables))
