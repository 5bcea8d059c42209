"""The result of a search."""

from __future__ import annotations

from dataclasses import dataclass, fields
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.maze import Maze, notebook_picture, tiling_of
from mazekit.search.changes import ChangedMap

_LETTERS = (("", "A", "B"), ("", "D", "U"), ("", "R", "L"))  # by axis, and by a change of 0, 1 or -1
INCOMPLETE = ("wall",)  # the algorithms that may miss a route


@dataclass(slots=True, eq=False, repr=False)
class Solution:
    """The outcome of a search. With no route it is falsy, and `status` says whether one may yet exist.

    Attributes:
        path: the route's cells, ``(moves + 1, ndim)``, both ends included; empty if there is no route.
        cost: the sum of the route's costs, or None.
        algorithm: the algorithm that ran; never ``auto``.
        optimal: whether the route is proven to be the cheapest.
        explored: how many cells the search explored.
        visited: with ``record=True``, those cells in order, ``(explored, ndim)``.
        trials, seed, worst: for ``random``, its settings and the dearest route that it met.
        nearest: with ``nearest=True`` and no route, the Solution to the reachable cell closest to the goal.
        waypoints, length: with ``any_angle=True``, the corners of the straight-line route, and its length.
        radius: how far the route keeps from walls, in cells.
    """

    _searched: Maze | ChangedMap
    path: NDArray[np.int32]
    cost: float | None
    algorithm: str
    optimal: bool
    explored: int
    visited: NDArray[np.int32] | None = None
    trials: int | None = None
    seed: int | None = None
    worst: Solution | None = None
    _query: tuple[int, Any, bool] | None = None  # the flat start and goals, and diagonal
    nearest: Solution | None = None
    waypoints: NDArray[np.float64] | None = None
    length: float | None = None
    radius: float = 0.0

    @property
    def maze(self) -> Maze:
        """The maze that was searched, with this query's ends and its setting for diagonals."""
        maze = self._searched.maze if isinstance(self._searched, ChangedMap) else self._searched
        if self._query is not None:  # built only on demand, since it costs more than a short search
            start, goals, diagonal = self._query
            ends = np.transpose(np.unravel_index(np.append(start, goals).astype(np.intp), maze.shape))
            changes = {} if diagonal == maze.diagonal else {"diagonal": diagonal}
            maze = maze.replace(start=ends[0], goals=ends[1:], **changes)
            self._searched, self._query = maze, None
        return maze

    @property
    def solved(self) -> bool:
        return self.cost is not None

    @property
    def status(self) -> str:
        """``solved``; ``unsolvable``, which is proven; or ``unknown``, if a route may have been missed."""
        return "solved" if self.solved else "unknown" if self.algorithm in INCOMPLETE else "unsolvable"

    @property
    def moves(self) -> int | None:
        return len(self.path) - 1 if self.solved else None

    @property
    def directions(self) -> str | None:
        """The moves in the letters that `check` reads: ``RRDD``, or ``R D+R D`` if moves may be diagonal."""
        if not self.solved:
            return None
        searched = self._searched.base if isinstance(self._searched, ChangedMap) else self._searched
        if searched.tiling != "square":
            return tiling_of(searched).spelt(np.ravel_multi_index(tuple(self.path.T), searched.shape))
        deltas = np.diff(self.path, axis=0)
        letters = _LETTERS[-deltas.shape[1] :]
        spelt = ["+".join(filter(None, step)) for step in product(*letters)]
        words = list(map(spelt.__getitem__, (deltas % 3 @ (9, 3, 1)[-len(letters) :]).tolist()))
        diagonal = self.maze.diagonal if self._query is None else self._query[2]
        spaced = diagonal or any(len(word) > 1 for word in set(words))
        text = (" " if spaced else "").join(words)
        if len(letters) == 3 and set(words) <= {"U", "D"}:  # alone, these could mean levels
            return text.replace("U", "N").replace("D", "S")
        return text

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        for field in fields(self):  # older pickles lack some
            setattr(self, field.name, state[1].get(field.name, field.default))

    def __bool__(self) -> bool:
        return self.solved

    def __repr__(self) -> str:
        failure = "unknown" if self.status == "unknown" else "no route"
        outcome = f"{self.moves} moves, cost {self.cost:g}" if self.solved else failure
        return f"<Solution by {self.algorithm}: {outcome}>"

    def _repr_png_(self) -> bytes | None:
        return notebook_picture(self)
