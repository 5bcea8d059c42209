"""A maze and its route in the one form that all drawings use: a stack of floors, even if there is one."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazekit.coordinates import Cells, Direction, as_cells, sides, steps
from mazekit.maze import Maze
from mazekit.moves import legal_moves, solid_cells

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


class Floors(NamedTuple):
    """Arrays of shape (levels, rows, cols): which cells are ``solid``, and the legal ``moves`` from each.

    Moves are `Direction` bits, and the ``route`` is rows of (level, row, col).
    """

    maze: Maze
    solid: NDArray[np.bool_]
    moves: NDArray[np.uint8]
    barred: Direction  # the directions in which some move between two open cells is not allowed
    route: Cells

    @property
    def slanted(self) -> bool:
        """Whether the route has a diagonal move within a floor."""
        return bool(np.diff(self.route[:, 1:], axis=0).all(axis=1).any())


def on_floors(cells: ArrayLike, ndim: int) -> Cells:
    """Cells as rows of (level, row, col)."""
    array = np.asarray(cells, np.int64).reshape(-1, ndim)
    return array if ndim == 3 else np.insert(array, 0, 0, axis=1)


def route_on_floors(maze: Maze, path: ArrayLike | None) -> Cells:
    """A route as rows of (level, row, col). One that leaves the maze is refused."""
    route = on_floors([] if path is None else path, maze.ndim)
    cells = route[:, -maze.ndim :]
    if ((cells < 0) | (cells >= maze.shape)).any():  # a negative index would wrap round unnoticed
        as_cells(cells, maze.shape, "route's cell")
    return route


def floors_of(maze: Maze, path: ArrayLike | None) -> Floors:
    shape = (-1, *maze.shape[-2:])
    solid, moves = solid_cells(maze).reshape(shape), legal_moves(maze).reshape(shape)
    barred = Direction(0)
    for direction, step in steps(3).items():
        here, there = sides(step)
        if (~solid[here] & ~solid[there] & (moves[here] & direction == 0)).any():
            barred |= direction
    return Floors(maze, solid, moves, barred, route_on_floors(maze, path))
