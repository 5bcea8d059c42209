"""Floors of blocks joined by one-way trampolines and trapdoors, with one way out, on the top floor.

It is a tree of rooms in which each link between floors leads away from the start, so every room
can be reached, though not every one can be left again.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import MazeError
from mazekit.generators.ends import depths_from
from mazekit.generators.ground import Ground, carver_of, ground_for
from mazekit.generators.recipe import Recipe
from mazekit.kernels.generating import backtracker
from mazekit.kernels.rng import Rng
from mazekit.maze import Direction, Maze
from mazekit.support.wording import size_text
from mazekit.tilings.base import Bits

_SIDEWAYS, _UP, _DOWN = np.uint8(15), np.uint8(Direction.UP), np.uint8(Direction.DOWN)
_ROOMS_A_LINK = 10


def make(recipe: Recipe, rng: Rng) -> Maze:
    shape = recipe.ground.shape
    if len(shape) != 3 or min(shape[1:]) < 5:
        raise MazeError(
            f"a tower needs levels, and at least 5 rows and columns, such as 3x11x11, not {size_text(shape)}"
        )
    if recipe.ends not in ("corners", "farthest"):
        raise MazeError(
            f"a tower ends at its way out, so its ends are corners or farthest, not {recipe.ends}"
        )
    rooms = ground_for((shape[0], (shape[1] - 1) // 2, (shape[2] - 1) // 2), None)
    passages = np.zeros(rooms.shape, np.uint8)
    carver = carver_of(_ways(rooms, rng), passages, rng)
    backtracker.carve(carver)  # it takes most links that it meets, so routes go down as well as up
    if recipe.braid:
        carver.braid(recipe.braid)
    depths = depths_from(carver, 0, passages.size).reshape(rooms.shape)

    rows, cols = _places(shape[1]), _places(shape[2])
    blocked = np.ones(shape, np.bool_)
    blocked[:, rows[:, None], cols] = False
    for gap in (1, -1):  # the same block, except where an even side makes the passage longer
        south = rows[:-1] + 1 if gap > 0 else rows[1:] - 1
        east = cols[:-1] + 1 if gap > 0 else cols[1:] - 1
        blocked[:, south[:, None], cols] = passages[:, :-1] & np.uint8(Direction.SOUTH) == 0
        blocked[:, rows[:, None], east] = passages[:, :, :-1] & np.uint8(Direction.EAST) == 0
    links = passages & (_UP | _DOWN)
    rising = depths[1:] > depths[:-1]
    links[:-1][~rising] &= ~_UP
    links[1:][rising] &= ~_DOWN
    exits = np.full(shape, _SIDEWAYS)
    exits[:, rows[:, None], cols] |= links

    last = rooms.corners[1]
    if recipe.ends == "farthest":
        top = rooms.border[-(len(rooms.border) // shape[0]) :]
        last = int(top[depths.ravel()[top].argmax()])
    level, row, col = map(int, np.unravel_index(last, rooms.shape))
    doors = {(rows[row], cols[col] + 1), (rows[row], cols[col] - 1)}
    doors |= {(rows[row] + 1, cols[col]), (rows[row] - 1, cols[col])}
    door = max(door for door in doors if door[0] in (0, shape[1] - 1) or door[1] in (0, shape[2] - 1))
    blocked[level, *door] = False
    goal = int(np.ravel_multi_index((level, *door), shape))
    return recipe.maze(recipe.ground.tiling, shape[2] + 1, goal, blocked=blocked, exits=exits)


def _places(side: int) -> NDArray[np.intp]:
    """Where the rooms are along a side of this many blocks."""
    places = np.arange(1, side - 1 - (side + 1) % 2, 2)
    places[len(places) // 2 :] += (side + 1) % 2
    return places


def _ways(rooms: Ground, rng: Rng) -> Bits:
    """Whole floors, with a few places where they may be joined."""
    ways = rooms.ways & _SIDEWAYS
    shuffler = carver_of(ways, ways, rng)
    floors = ways.reshape(len(ways), -1)
    for level in range(len(floors) - 1):
        free = np.flatnonzero(floors[level] & _DOWN == 0).astype(np.int32)  # a cell has one symbol
        free = free[free > 0]  # and the start has its own
        shuffler.shuffle(free.data)
        sites = free[: min(len(free) // 2, max(5, len(free) // _ROOMS_A_LINK))]
        floors[level, sites] |= _UP
        floors[level + 1, sites] |= _DOWN
    return ways
