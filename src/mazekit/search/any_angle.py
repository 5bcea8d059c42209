"""The shortest line at any angle, on flat blocks at one price."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import MazeError
from mazekit.kernels.lines.corners import CornerSearch
from mazekit.kernels.lines.following import follow
from mazekit.kernels.lines.mesh import Mesh
from mazekit.search.features import (
    DIAGONAL,
    EXITS,
    MEAN_COSTS,
    MOVE_COSTS,
    NEGATIVE,
    ONE_PRICE,
    SPACING,
    UNEVEN,
    VOLUME,
)
from mazekit.search.spares import Spares
from mazekit.support.wording import option

if TYPE_CHECKING:
    from mazekit.search.prepared import PreparedMaze

MAX_STRETCH = 1000  # of a cell by its spacing; far beyond it, rounding would hide steps along the short side
_SUPPORTS = ONE_PRICE | {DIAGONAL, MEAN_COSTS, SPACING, UNEVEN, NEGATIVE}  # the prices are checked apart
_REASONS = {
    VOLUME: "is 3D",
    MOVE_COSTS: "has a price for each move",
    EXITS: "has thin walls or one-way moves",
}


class Line(NamedTuple):
    """The answer to one query. With no line, the arrays are empty and the length and cost are None."""

    waypoints: NDArray[np.float64]  # both ends and each bend, with cell centres at whole numbers
    length: float | None  # after spacing
    cost: float | None
    path: NDArray[np.int32]  # a legal route of cells that touch the line
    explored: int  # the start and the corners of walls


class AnyAngle:
    """Finds lines for any number of threads."""

    def __init__(self, prepared: PreparedMaze) -> None:
        if reason := _objection(prepared):
            raise MazeError(
                option("any_angle") + f" needs a flat maze of blocks at one price, but {reason}; leave it out"
            )
        prepared.refuse_negative_costs()
        spacing = prepared.maze.spacing or (1.0, 1.0)
        self._scale = max(spacing)  # the search works in this unit, so that no square overflows
        self._steps = [step / self._scale for step in spacing]
        if min(self._steps) * MAX_STRETCH < 1:
            raise MazeError(
                option("any_angle") + f" needs cells at most {MAX_STRETCH:,} times as long as they are wide; "
                "leave it out, or even out the spacing"
            )
        self._solid = prepared.solid.view(np.uint8).data
        self._diagonal = prepared.diagonal
        self._price = prepared.rate_range[0]
        self._mesh = _mesh(prepared.solid)
        self._idle: Spares[CornerSearch] = Spares()

    def solve(self, start: int, goals: NDArray[np.int32], max_cost: float = inf) -> Line:
        """The line to the nearest goal. The ends are the flat numbers of open cells."""
        limit = max_cost / self._price / self._scale if self._price else inf
        search = self._idle.take() or CornerSearch(self._mesh, *self._steps)
        found, length, explored = search.solve(start, goals.data, limit + 1)  # with room for rounding
        self._idle.append(search)
        length *= self._scale
        if not found or length * self._price > max_cost:
            return Line(np.empty((0, 2)), None, None, np.empty((0, 2), np.int32), explored)
        points = np.array(found, np.int32)
        path = follow(points.data, self._solid, self._diagonal)
        return Line((points - 1) / 2, length, length * self._price, path, explored)


def _objection(prepared: PreparedMaze) -> str | None:
    if unsupported := prepared.features - _SUPPORTS:
        reasons = (reason for feature, reason in _REASONS.items() if feature in unsupported)
        return "this maze " + next(reasons, f"has {min(unsupported)}")
    least, most = prepared.rate_range
    return "this maze's costs differ" if least != most else None


def _mesh(solid: NDArray[np.bool_]) -> Mesh:
    rows, cols = solid.shape
    walls = np.ones(1 + rows * (cols + 1), np.bool_)
    walls[1:].reshape(rows, cols + 1)[:, :cols] = solid
    starts, stops = np.flatnonzero(walls[1:] != walls[:-1]).reshape(-1, 2).T.astype(np.int32, order="C")
    return Mesh(starts.data, stops.data, cols)
