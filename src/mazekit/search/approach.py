"""Getting as close as possible, in a straight line, to goals that cannot be reached."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.kernels.search import budgeted
from mazekit.search.fields import fill_field
from mazekit.search.options import ROUNDING, Terms

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.coordinates import Cells
    from mazekit.search.prepared import PreparedMaze
    from mazekit.search.solution import Solution

FEW = 8  # goals, which are quicker to take one at a time


class Approach:
    """One query. ``route`` gives the cheapest route on its terms to any of some open cells."""

    def __init__(
        self,
        prepared: PreparedMaze,
        start: int,
        goals: Cells,
        terms: Terms,
        route: Callable[[Cells], Solution],
    ) -> None:
        self._prepared, self._start, self._goals, self._terms, self._route = (
            prepared,
            start,
            goals,
            terms,
            route,
        )
        self._shape = prepared.maze.shape
        self._spacing = np.array(prepared.maze.spacing or [1.0] * len(self._shape))

    def solve(self) -> Solution:
        """The route to the closest cell that can be reached; of several, to the cheapest."""
        solid = self._prepared.solid
        # The side of a wall can usually be reached, which saves looking at the whole maze.
        if solid[tuple(self._goals.T)].all() and (found := self._cheapest(self._closest(~solid))):
            return found
        if self._terms.max_cost < inf:
            return self._closest_affordable(self._perhaps_affordable())
        return self._cheapest(self._closest(self._reachable()))

    def _cheapest(self, cells: Cells) -> Solution:
        if len(cells) > FEW:
            return self._route(cells)
        routes = [self._route(cell[None]) for cell in cells]
        return min(routes, key=lambda found: inf if found.cost is None else found.cost)

    def _gaps(self, cells: Cells) -> NDArray[np.float64]:
        """The distance from each cell to its closest goal."""
        prepared = self._prepared
        if prepared.tiled:
            points, goals, scale = prepared.centres(cells), prepared.centres(self._goals), np.ones(2)
        else:
            points, goals, scale = np.asarray(cells), np.asarray(self._goals), self._spacing
        if len(goals) > FEW:
            from scipy.spatial import KDTree

            gaps = KDTree(goals * scale).query(points * scale)[0]
        else:
            gaps = np.min([np.linalg.norm((points - goal) * scale, axis=1) for goal in goals], axis=0)
        return np.asarray(gaps.round(8) if prepared.tiled else gaps)  # centres are inexact, and ties matter

    def _closest(self, mask: NDArray[np.bool_]) -> Cells:
        """The mask's cells that tie for closest, sought in ever larger boxes round the goals."""
        # Cells close together in a round maze may be far apart in its box.
        reach = max(self._shape) if self._prepared.maze.tiling == "round" else 2
        pitch = 0.5 if self._prepared.tiled else self._spacing.min()  # no rows or columns lie closer
        while True:
            corner = np.maximum(self._goals.min(axis=0) - reach, 0)
            cells = np.argwhere(mask[tuple(map(slice, corner, self._goals.max(axis=0) + reach + 1))]) + corner
            gaps = self._gaps(cells)
            least = gaps.min(initial=inf)
            if least <= reach * pitch or reach >= max(self._shape):
                return np.asarray(cells[gaps <= least * ROUNDING])
            reach *= 2

    def _reachable(self) -> NDArray[np.bool_]:
        field = fill_field(self._prepared, np.array([self._start], np.int32), np.dtype(np.float64))[1]
        return np.asarray(np.isfinite(field).reshape(self._shape))

    def _perhaps_affordable(self) -> Cells:
        """The cells within the budget. Under a turn cost or at any angle, some that are not come too."""
        prepared, budget = self._prepared, self._terms.max_cost * ROUNDING
        if self._terms.any_angle:
            cells = np.argwhere(self._reachable())
            lines = (cells - np.unravel_index(self._start, self._shape)) * self._spacing
            return np.asarray(cells[np.linalg.norm(lines, axis=1) * prepared.rate_range[0] <= budget])
        scratch = prepared.borrow_scratch()
        scratch.recording = True
        budgeted.search(scratch, self._start, 0.0, budget)
        numbers: Any = np.asarray(scratch.trail.cells)[: scratch.explored]
        cells = np.transpose(np.unravel_index(numbers, self._shape))
        prepared.give_back(scratch)
        return cells

    def _closest_affordable(self, cells: Cells) -> Solution:
        """Tries ever wider rings round the goals, then halves the first that holds an affordable cell."""
        gaps = self._gaps(cells)
        order = gaps.argsort()
        cells, gaps = cells[order], gaps[order]
        rings = [0, *(np.flatnonzero(gaps[1:] > gaps[:-1] * ROUNDING) + 1).tolist(), len(cells)]
        first, last = 0, len(rings) - 1  # the answer's ring is one of first, ..., last - 1
        while True:
            tried = min(2 * first + 1, (first + last + 1) // 2)
            found = self._cheapest(cells[rings[first] : rings[tried]])
            if tried == first + 1 and (found or tried == last):
                return found
            first, last = (first, tried) if found else (tried, last)
