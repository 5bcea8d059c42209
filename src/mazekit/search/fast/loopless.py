"""An index for mazes without loops. In a tree each route is unique, so it is copied, not searched for."""

from __future__ import annotations

from contextlib import suppress
from threading import Lock

import numpy as np

from mazekit.kernels.fast.forest import Forest
from mazekit.search.fast.unit import Answer, Query
from mazekit.search.prepared import PreparedMaze

PASSES = 2  # the index takes about as long as exploring every cell this often
MOST_CELLS = 2**25  # it takes up to 20 bytes for each


class Loopless:
    """Searches until that has cost as much as a `Forest`, and then tries to build one."""

    def __init__(self, prepared: PreparedMaze, search: Query) -> None:
        self.prepared, self.search = prepared, search
        self.forest: Forest | None = None
        self._due = PASSES * prepared.solid.size
        self._tried = Lock()  # taken once and for all; other threads go on searching meanwhile

    @property
    def built(self) -> bool:
        return self.forest is not None

    def solve(self, start: int, goal: int) -> Answer:
        if self.forest is not None:
            return self.forest.solve(start, goal)
        answer = self.search(start, goal)
        self._due -= answer[2]
        if self._due < 0 and self._tried.acquire(blocking=False):
            with suppress(MemoryError):  # searching gives the same routes
                self._build()
        return answer

    def _build(self) -> None:
        prepared = self.prepared
        solid = prepared.solid.view(np.uint8).ravel()
        if solid.size <= MOST_CELLS and prepared.two_way:
            forest = Forest(prepared.grid, solid.size - int(np.count_nonzero(solid)), prepared.cost_range[0])
            if forest.plant(solid.data):
                self.forest = forest
