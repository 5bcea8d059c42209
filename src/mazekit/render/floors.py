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


def stays_closed(maze: Maze) -> bool:
    """Whether it is a micromouse maze, which has no gap beside its start: the mouse is set down inside.

    One from another format is known by its ends: the bottom left cell, and a room away from the border.
    """
    if maze.ndim != 2 or maze.tiling != "square" or maze.exits is None or maze.blocked.any():
        return False
    if any(rim.any() for rim in gaps_in_rim(maze.exits)):
        return False
    if maze.source is not None and maze.source.format == "micromouse":
        return True
    if maze.start != (maze.shape[0] - 1, 0) or maze.goals is None or not len(maze.goals):
        return False
    first, after = maze.goals.min(axis=0), maze.goals.max(axis=0) + 1
    inside = (first > 0).all() and (after < maze.shape).all()
    return bool(inside and (after - first > 1).all() and len(maze.goals) == (after - first).prod())


def gaps_in_rim(exits: NDArray[np.uint8]) -> list[NDArray[np.bool_]]:
    """Along the north, east, south and west sides of a flat maze, the cells that have no outer wall."""
    rims = exits[0], exits[:, -1], exits[-1], exits[:, 0]
    ways = Direction.NORTH, Direction.EAST, Direction.SOUTH, Direction.WEST
    return [rim & int(way) != 0 for rim, way in zip(rims, ways, strict=True)]


def floors_of(maze: Maze, path: ArrayLike | None) -> Floors:
    shape = (-1, *maze.shape[-2:])
    solid, moves = solid_cells(maze).reshape(shape), legal_moves(maze).reshape(shape)
    barred = Direction(0)
    for direction, step in steps(3).items():
        here, there = sides(step)
        if (~solid[here] & ~solid[there] & (moves[here] & direction == 0)).any():
            barred |= direction
    return Floors(maze, solid, moves, barred, route_on_floors(maze, path))
