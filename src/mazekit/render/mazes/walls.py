"""Find a maze's walls, and merge each straight stretch into one box (run-length encoding).

A box is (level, top, left, bottom, right), measured in cells.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cells, Direction, opposite, sides, steps
from mazekit.render.floors import Floors, stays_closed
from mazekit.render.scene.shapes import Numbers

Mask = NDArray[np.bool_]
FLAT_STEPS = dict(list(steps(3).items())[:4])


class Walls(NamedTuple):
    """``across[l, r, c]`` is the wall north of a cell and ``down[l, r, c]`` the wall west of it."""

    across: Mask
    down: Mask
    outlined: bool  # solid cells lie outside the maze's shape, so they are outlined and not filled


class Doors(NamedTuple):
    """The gaps that are drawn in the outer wall beside a start or goal."""

    cells: Cells
    steps: Cells  # from each cell to the outside


def passages(floors: Floors, direction: Direction) -> tuple[Mask, Mask]:
    """For each cell and its neighbour that way: whether one may go there, and whether one may come back."""
    here, there = sides(steps(3)[direction])
    return floors.moves[here] & int(direction) != 0, floors.moves[there] & int(opposite(direction)) != 0


def find_walls(floors: Floors, thin: bool = False) -> Walls:
    free = ~floors.solid
    inner = []
    for direction in (Direction.SOUTH, Direction.EAST):
        here, there = sides(FLAT_STEPS[direction])
        inner.append(free[here] & free[there] & ~np.logical_or(*passages(floors, direction)))
    across = np.pad(inner[0], ((0, 0), (1, 1), (0, 0)))
    down = np.pad(inner[1], ((0, 0), (0, 0), (1, 1)))
    # A few thin walls among blocks are an addition to a block maze, not a shaped thin-wall one.
    outlined = bool(thin or free.all() or 5 * sum(map(np.count_nonzero, inner)) > np.count_nonzero(free))
    if outlined:
        across |= np.diff(free, axis=1, prepend=False, append=False)
        down |= np.diff(free, axis=2, prepend=False, append=False)
    return Walls(across, down, outlined)


def open_doors(floors: Floors, walls: Walls, cells: Cells, *, leaving: bool) -> Doors:
    """Take away one outer wall of each of these cells that has one."""
    cells = cells[~floors.solid[tuple(cells.T)] & (not stays_closed(floors.maze))]
    order = [Direction.NORTH, Direction.WEST, Direction.SOUTH, Direction.EAST]
    ways = np.array([FLAT_STEPS[opposite(way) if leaving else way] for way in order])
    # A side is the better the further one sees out of it; the edge of the picture is the best of all.
    depth = 4 if walls.outlined else 1
    outside = np.pad(
        floors.solid & walls.outlined, ((0, 0), (depth, depth), (depth, depth)), constant_values=True
    )
    rays = np.add(cells, (0, depth, depth))[:, None, None] + ways[:, None] * np.arange(1, depth + 1)[:, None]
    sight = np.logical_and.accumulate(outside[tuple(np.moveaxis(rays, -1, 0))], axis=2).sum(axis=2)
    beyond = cells[:, None] + ways
    sight += 2 * ((beyond < 0) | (beyond >= floors.solid.shape)).any(axis=2)
    has_door = sight.max(axis=1) >= 2
    doors = Doors(cells[has_door], ways[sight.argmax(axis=1)[has_door]])
    places = doors.cells + np.maximum(doors.steps, 0)
    walls.across[tuple(places[doors.steps[:, 1] != 0].T)] = False
    walls.down[tuple(places[doors.steps[:, 2] != 0].T)] = False
    return doors


def runs(mask: Mask) -> Numbers:
    """A box for each unbroken stretch of true cells along a row."""
    edges = np.diff(mask, axis=2, prepend=False, append=False)
    level, row, col = np.unravel_index(np.flatnonzero(edges), edges.shape)
    return np.stack([level[::2], row[::2], col[::2], row[::2] + 1, col[1::2]], axis=1).astype(np.float64)


def wall_boxes(floors: Floors, walls: Walls, thickness: float) -> Numbers:
    """Each straight wall is one box, long enough to make square corners with those that it meets."""
    half = thickness / 2
    grow = (0, -half, -half, half - 1, half)
    boxes = [runs(walls.across) + grow, (runs(walls.down.swapaxes(1, 2)) + grow)[:, [0, 2, 1, 4, 3]]]
    return np.concatenate(boxes if walls.outlined else [*boxes, runs(floors.solid)])
