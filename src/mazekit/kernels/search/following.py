"""Reading a flow field. Each cell has the mark that a search backwards from the goals left, as in `Scratch`.

A unit undoes the move that the mark holds.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import CAME_BY, check_signals

_INFINITY = 0x7FF << 52  # its bits
_FIRST_MOVES = bytearray(64) + bytes([(ways & -ways).bit_length() for ways in range(64)])


class Arrows:
    """The marks of a maze, and the ``steps`` of its `Grid`. Threads may share it.

    Where moves differ from cell to cell, ``offsets`` has the tiling's table, and ``steps`` is not used.
    """

    def __init__(self, shape: tuple[int, ...], marks: memoryview, steps: Any, offsets: Any = None) -> None:
        self.ndim, self.marks = len(shape), marks
        self.tiled = offsets is not None
        self.offsets = (offsets if self.tiled else np.zeros(0, np.int32)).data
        self.rows, self.cols = shape[self.ndim - 2], shape[self.ndim - 1]
        back = np.zeros((CAME_BY + 1, 4), np.int32)  # by mark: level, row, column and flat index
        back[1 : len(steps) + 1, :3] = -steps
        back[:, 3] = back[:, :3] @ (self.rows * self.cols, self.cols, 1)
        self.back = back.ravel().data

    def _following(self, cell: int) -> int:
        """The next cell on the way; the cell itself where the marks end."""
        mark = self.marks[cell] & CAME_BY
        if self.tiled and 0 < mark < CAME_BY:
            return cell + self.offsets[6 * cell + ((mark - 1) ^ 1)]
        return cell + self.back[4 * mark + 3]

    def _coordinate(self, cell: int, axis: int) -> int:
        if axis == self.ndim - 1:
            return cell % self.cols
        return cell // self.cols % self.rows if axis == self.ndim - 2 else cell // self.cols // self.rows

    def write_steps(self, steps: memoryview) -> None:
        """Each cell's change of coordinates, one after another."""
        marks, back, size = self.marks, self.back, len(self.marks)
        with cython.nogil:
            for part in range((size >> 20) + 1):
                first, last = part << 20, min((part + 1) << 20, size)
                if self.tiled:
                    for cell in range(first, last):
                        following = self._following(cell)
                        for axis in range(self.ndim):
                            change = self._coordinate(following, axis) - self._coordinate(cell, axis)
                            steps[self.ndim * cell + axis] = change
                elif self.ndim == 2:
                    for cell in range(first, last):
                        place = 4 * (marks[cell] & CAME_BY)
                        down, across = back[place + 1], back[place + 2]
                        steps[2 * cell], steps[2 * cell + 1] = down, across
                else:
                    for cell in range(first, last):
                        place = 4 * (marks[cell] & CAME_BY)
                        for axis in range(3):
                            steps[3 * cell + axis] = back[place + axis]
                with cython.gil:
                    check_signals()

    def route(self, start: int) -> Any:
        """The coordinates of the cells from ``start`` to where the marks end."""
        marks, back, ndim, cell, count = self.marks, self.back, self.ndim, start, 1
        with cython.nogil:
            while 0 < marks[cell] & CAME_BY < CAME_BY:
                cell = self._following(cell)
                count += 1
        array = np.empty((count, ndim), np.int32)
        path, cell = array.data, start
        level, row, col = cell // self.cols // self.rows, cell // self.cols % self.rows, cell % self.cols
        with cython.nogil:
            for index in range(count):
                if self.tiled:
                    for axis in range(ndim):
                        path[index, axis] = self._coordinate(cell, axis)
                    cell = self._following(cell)
                    continue
                path[index, 0] = level
                path[index, ndim - 2] = row
                path[index, ndim - 1] = col
                place = 4 * (marks[cell] & CAME_BY)
                level, row, col = level + back[place], row + back[place + 1], col + back[place + 2]
                cell += back[place + 3]
        return array


def mark_slopes(field: memoryview, rows: int, cols: int, marks: memoryview) -> None:
    """Mark each cell as entered from a cheaper neighbour: right for blocks with moves at one price.

    ``field`` has the bits of each float64 cost. They are in the same order as the costs, and the compiler can
    subtract several at once.
    """
    size, layer, first_moves = len(field), rows * cols, memoryview(_FIRST_MOVES)
    with cython.nogil:
        for line in range(size // cols):
            first, last, row = line * cols, line * cols + cols - 1, line % rows
            # A neighbour outside the maze is replaced by the cell itself.
            north, south = cols * (row > 0), cols * (row < rows - 1)
            up, down = layer * (first + layer < size), layer * (first >= layer)
            marks[first] = _slope(field, first, north, south, 0, first < last, up, down)
            marks[last] = _slope(field, last, north, south, first < last, 0, up, down)
            if layer == size:  # apart, so that the compiler drops the levels
                for cell in range(first + 1, last):
                    marks[cell] = _slope(field, cell, north, south, 1, 1, 0, 0)
            else:
                for cell in range(first + 1, last):
                    marks[cell] = _slope(field, cell, north, south, 1, 1, up, down)
            for cell in range(first, last + 1):
                marks[cell] = first_moves[marks[cell]]
            if line & 255 == 255:
                with cython.gil:
                    check_signals()


def _slope(
    field: memoryview, cell: int, north: int, south: int, west: int, east: int, up: int, down: int
) -> int:
    """A bit for each move that enters the cell from a cheaper one, and 64 if the cell was reached."""
    cost = field[cell]
    lower = (field[cell + south] - cost) >> 63 & 1 | (field[cell - north] - cost) >> 62 & 2
    lower |= (field[cell + east] - cost) >> 61 & 4 | (field[cell - west] - cost) >> 60 & 8
    lower |= (field[cell - down] - cost) >> 59 & 16 | (field[cell + up] - cost) >> 58 & 32
    return lower | (cost - _INFINITY) >> 57 & 64
