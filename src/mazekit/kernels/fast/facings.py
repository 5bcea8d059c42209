"""What it costs to stand in a cell with each facing, kept only for the cells that a search has touched."""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

from mazekit.kernels.queues import enlarged

if not cython.compiled:
    from mazekit.kernels.native import START

_FIRST_LABELS = 1 << 21  # pages that are never written cost nothing, whereas growing means copying


class Facings:
    """Labels for touched cells, so that memory follows the search and not the maze times its headings.

    A cell gets the next *place* when it is first touched; place 0 stands for none. Its labels are at
    ``place * count + facing``: the cost in ``spent``, and in ``came_by`` the move that entered the cell.
    """

    def __init__(self, cell_count: int, count: int) -> None:
        self.count = count
        self.places = np.zeros(cell_count, np.int32).data
        room = min(cell_count + 1, _FIRST_LABELS // count)
        self.cells = np.empty(room, np.int32).data
        self.marks = np.empty(room, np.uint8).data
        self.spent: memoryview[float] = _floats(room * count)
        self.came_by = np.empty(room * count, np.uint8).data
        self.unreached = float("inf")
        self.size = self.blank = 1

    def reserve(self, extra: int) -> int:
        """Have blank labels ready for some more cells."""
        needed = self.size + extra
        if needed > len(self.cells):
            with cython.gil:
                self.cells = enlarged(self.cells, self.blank, needed)
                self.marks = enlarged(self.marks, self.blank, needed)
                self.spent = enlarged(self.spent, self.blank * self.count, needed * self.count)
                self.came_by = enlarged(self.came_by, self.blank * self.count, needed * self.count)
        for place in range(self.blank, needed):
            self.marks[place] = 0
        for label in range(self.blank * self.count, needed * self.count):
            self.spent[label] = self.unreached
        self.blank = max(self.blank, needed)
        return 0

    def add(self, cell: int) -> int:
        """The place of a cell, which may be new. Reserve room first."""
        if self.places[cell] == 0:
            self.places[cell], self.cells[self.size] = self.size, cell
            self.size += 1
        return self.places[cell]

    def add_start(self, cell: int) -> int:
        """`add` a cell in which every facing is free."""
        place = self.add(cell)
        for label in range(place * self.count, (place + 1) * self.count):
            self.spent[label], self.came_by[label] = 0.0, START
        return place

    def forget(self) -> None:
        for place in range(1, self.size):
            self.places[self.cells[place]] = 0
        self.size = self.blank = 1


def _floats(count: int) -> Any:
    return np.empty(count).data
