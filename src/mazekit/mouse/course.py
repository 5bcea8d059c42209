"""A maze as a mouse drives it: a lattice of half steps.

Cell (r, c) has its centre at the point (2r + 1, 2c + 1). A point with one even coordinate is the middle of a
wall or gap, and one with two is a post.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazekit.coordinates import Direction, first_cell
from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.moves import legal_moves
from mazekit.support import limits
from mazekit.support.wording import size_text

if TYPE_CHECKING:
    from collections.abc import Sequence

    from numpy.typing import NDArray

Point = tuple[int, int]
# North, then clockwise. The odd ones are diagonal.
HEADINGS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
_NORTH, _SOUTH, _WEST, _EAST = map(int, (Direction.NORTH, Direction.SOUTH, Direction.WEST, Direction.EAST))


class Course(NamedTuple):
    """The mouse starts facing north, and ends at any goal."""

    free: NDArray[np.bool_]  # (2 rows + 1, 2 cols + 1): centres, and gaps between cells; never the border
    start: Point
    goals: tuple[Point, ...]


def centre_of(cell: Sequence[int]) -> Point:
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def ahead(point: Point, heading: int, steps: int = 1) -> Point:
    down, across = HEADINGS[heading]
    return point[0] + steps * down, point[1] + steps * across


def course_of(maze: Maze) -> Course:
    free = lattice_of(maze)
    if maze.start is None or maze.goals is None or not len(maze.goals):
        end = "start" if maze.start is None else "goal"
        raise MazeError(f"the maze has no {end}; mark one, or give --{end} (in Python, use maze.replace)")
    return Course(free, centre_of(maze.start), tuple(map(centre_of, maze.goals.tolist())))


def lattice_of(maze: Maze) -> NDArray[np.bool_]:
    """`Course.free`, for a maze that need not have ends."""
    _refuse_other_kinds(maze)
    rows, cols = maze.shape
    moves = legal_moves(maze) if maze.exits is None else maze.exits
    free = np.zeros((2 * rows + 1, 2 * cols + 1), np.bool_)
    free[1::2, 1::2] = True
    for gaps, onward, back in (
        (free[2:-1:2, 1::2], moves[:-1] & _SOUTH, moves[1:] & _NORTH),
        (free[1::2, 2:-1:2], moves[:, :-1] & _EAST, moves[:, 1:] & _WEST),
    ):
        gaps[...] = onward
        if (one_way := gaps != back.astype(np.bool_)).any():
            raise MazeError(
                f"cell {first_cell(one_way)} has a one-way passage, but a mouse's walls stop it both ways"
            )
    return free


def _refuse_other_kinds(maze: Maze) -> None:
    if not isinstance(maze, Maze):
        raise MazeError(f"a mouse needs a Maze, not {type(maze).__name__}; for a file, use mazekit.read")
    if maze.tiling != "square":
        has = f"{maze.tiling} tiling"
    elif maze.ndim == 3:
        has = "levels"
    elif maze.blocked.any():
        has = "blocks that fill whole cells"
    elif maze.costs is not None or maze.move_costs is not None or maze.spacing is not None:
        has = "costs"
    elif max(maze.shape) > limits.MAX_MOUSE_SIDE:
        raise MazeError(
            f"a {size_text(maze.shape)} maze is too big for a mouse; "
            f"the limit is {limits.MAX_MOUSE_SIDE} cells a side"
        )
    else:
        return
    raise MazeError(
        f"a mouse runs on one level of equal squares with thin walls, but this maze has {has}; "
        "`mazekit solve` can find its route"
    )
