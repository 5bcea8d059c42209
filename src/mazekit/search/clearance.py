"""Room for a body of some width. The walls are grown by its radius, so that every search applies as it is."""

from __future__ import annotations

from math import floor, isqrt
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.coordinates import first_cell, opposite, sides, steps
from mazekit.errors import MazeError
from mazekit.maze import Maze, tiling_of
from mazekit.moves import solid_cells
from mazekit.search.features import squares_only
from mazekit.support.checks import quantity
from mazekit.support.limits import out_of_memory
from mazekit.support.wording import option

if TYPE_CHECKING:
    from numpy.typing import NDArray

ROUNDING = 1 + 1e-12  # so that a radius of 0.15 / 0.05 or of 3 ** 0.5 reaches the cells that it means to
FEW_SHIFTS = 100  # a wider radius is worth importing SciPy, whose time does not depend on it


def narrowed(maze: Maze, radius: float) -> Maze:
    """The maze with every cell blocked whose centre is within ``radius`` cells of a wall's centre."""
    if (type(radius) is int and not radius) or not (radius := quantity(radius, "radius")):
        return maze
    squares_only(maze, "radius")
    try:
        solid = solid_cells(maze)
        _refuse_thin_walls(maze, solid)
        squared = floor(min(radius, sum(maze.shape)) ** 2 * ROUNDING)
        return with_arrays(maze, blocked=_grown(solid, squared)) if squared and solid.any() else maze
    except MemoryError as error:
        raise out_of_memory(maze.shape) from error


def with_arrays(maze: Maze, **arrays: NDArray[Any]) -> Maze:
    """`Maze.replace` for arrays that are ours and known to be valid, so that none is copied or checked."""
    other = object.__new__(type(maze))
    same_cells = {"_cells": tiling_of(maze)} if maze._tiling and "exits" not in arrays else {}
    other.__setstate__(maze.__getstate__() | arrays | same_cells)
    return other


def _grown(solid: NDArray[np.bool_], squared: int) -> NDArray[np.bool_]:
    """The cells whose squared distance from a solid one is at most ``squared``, found an axis at a time."""
    reach = isqrt(squared)
    if reach > FEW_SHIFTS:
        from scipy.ndimage import distance_transform_edt

        return np.asarray(distance_transform_edt(~solid) < (squared + 0.5) ** 0.5)
    gaps = np.multiply(~solid, squared + 1, dtype=np.min_scalar_type(2 * squared + 1))
    for axis, side in enumerate(solid.shape):
        after = gaps.swapaxes(0, axis)
        before = after.copy("K")
        for shift in range(1, min(reach + 1, side)):
            further = before + shift**2
            np.minimum(after[shift:], further[:-shift], out=after[shift:])
            np.minimum(after[:-shift], further[shift:], out=after[:-shift])
    return np.ascontiguousarray(gaps <= squared)


def _refuse_thin_walls(maze: Maze, solid: NDArray[np.bool_]) -> None:
    """A thin wall has no cell to measure from. A one-way move is no wall."""
    if maze.exits is None:
        return
    for direction, step in list(steps(maze.ndim).items())[::2]:
        here, there = sides(step)
        ways = maze.exits[here] & int(direction) | maze.exits[there] & int(opposite(direction))
        walled = np.zeros(maze.shape, np.bool_)
        walled[here] = (ways == 0) & ~solid[here] & ~solid[there]
        if walled.any():
            raise MazeError(
                f"a radius is measured from blocked cells, but cell {first_cell(walled)} has a thin wall; "
                "convert the maze to blocks, or leave out " + option("radius")
            )
