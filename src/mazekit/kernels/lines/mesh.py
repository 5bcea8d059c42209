"""The open ground of a flat maze of blocks, as rectangles that are joined by level doors.

A rectangle is a run of open cells in a row, together with the identical runs below it. A door is the stretch
that two rectangles share, so two walls that meet at a corner leave none. Every corner that a wall juts out is
one end of one door. Coordinates count half cells from the top left, so corners are even and centres odd.

Door ``d`` has the left end ``2d`` and the right end ``2d + 1``. Rectangle ``r`` has the top face ``2r`` and
the bottom face ``2r + 1``. The doors of a face are numbered in a row, from the left.
"""

from __future__ import annotations

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import check_signals


class Mesh:
    """Never changes, so threads may share it."""

    def __init__(self, starts: memoryview, stops: memoryview, cols: int) -> None:
        """The runs are given as flat numbers, in rows of ``cols + 1`` cells whose last is a wall."""
        self.starts, self.stops, self.cols = starts, stops, cols
        runs = len(starts)
        self.owners = np.empty(runs, np.int32).data  # the rectangle of each run, named after its top run
        self.regions = np.empty(runs, np.int32).data  # the same for rectangles that a route joins
        self.first_door = np.zeros(2 * runs, np.int32).data  # of each face
        self.door_count = np.zeros(2 * runs, np.int32).data
        self.ys = np.empty(2 * runs, np.int32).data  # of each door
        self.xs = np.empty(4 * runs, np.int32).data  # of each end
        self.juts = np.empty(4 * runs, np.int8).data  # an end's wall: -1 above the door, 1 below, 0 both
        self.beyond = np.empty(4 * runs, np.int32).data  # the next face: at 2d going up, at 2d + 1 going down
        self.doors = 0
        with cython.nogil:
            self._join()

    def _join(self) -> int:
        width, passed = self.cols + 1, 0
        for run in range(len(self.starts)):
            self.owners[run] = self.regions[run] = run
            left, right = self.starts[run] - width, self.stops[run] - width  # as if in the row above
            while self.stops[passed] <= left:
                passed += 1
            upper = passed
            while self.starts[upper] < right:
                upper_left, upper_right = self.starts[upper], self.stops[upper]
                if upper_left == left and upper_right == right:
                    self.owners[run] = self.owners[upper]
                else:
                    row, end = left // width, 2 * self.doors
                    self.ys[self.doors] = 2 * row + 2
                    self.xs[end] = 2 * (max(left, upper_left) - row * width)
                    self.xs[end + 1] = 2 * (min(right, upper_right) - row * width)
                    self.juts[end] = (left > upper_left) - (left < upper_left)
                    self.juts[end + 1] = (right < upper_right) - (right > upper_right)
                    self._add_door(self.owners[upper], run)
                upper += 1
            if run & 0xFFFFF == 0xFFFFF:
                with cython.gil:
                    check_signals()
        for run in range(len(self.starts)):  # each points to an earlier one, which is done by then
            self.regions[run] = self.regions[self.regions[run]]
        return 0

    def _add_door(self, above: int, below: int) -> None:
        door, ceiling, floor = self.doors, 2 * below, 2 * above + 1
        self.doors += 1
        self.beyond[2 * door], self.beyond[2 * door + 1] = floor - 1, ceiling + 1
        self.first_door[floor] = door - self.door_count[floor]
        self.first_door[ceiling] = door - self.door_count[ceiling]
        self.door_count[floor] += 1
        self.door_count[ceiling] += 1
        above, below = self._root(above), self._root(below)
        self.regions[max(above, below)] = min(above, below)

    def _root(self, rectangle: int) -> int:
        while self.regions[rectangle] != rectangle:
            self.regions[rectangle] = self.regions[self.regions[rectangle]]
            rectangle = self.regions[rectangle]
        return rectangle

    def rectangle(self, cell: int) -> int:
        """The one that holds an open cell."""
        place = cell + cell // self.cols
        low, high = 0, len(self.starts)
        while high - low > 1:
            middle = (low + high) >> 1
            if self.starts[middle] <= place:
                low = middle
            else:
                high = middle
        return self.owners[low]
