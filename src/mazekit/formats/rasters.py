"""What the formats of cost rasters share: from a band of numbers to a maze."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import first_cell
from mazekit.formats.base import Reading
from mazekit.formats.npy import wall_values
from mazekit.frames import Frame
from mazekit.maze import Maze, Source
from mazekit.support.wording import option
from mazekit.text import quoted


def raster_maze(values: NDArray[Any], no_data: NDArray[np.bool_], frame: Frame, reading: Reading) -> Maze:
    """A move costs its length on the map times the mean of its two cells. ``values`` is overwritten."""
    walls = no_data | ~np.isfinite(values)
    if reading.wall is not None:
        named = holding(values, *wall_values(reading.wall))
        if not named.any():
            reading.warnings.append(
                f"the raster has no {quoted(reading.wall)}, which " + option("wall") + " names"
            )
        walls |= named
    values[walls] = 1
    if values.min() < 0:
        cell = first_cell(values < 0)
        reading.warnings.append(
            f"{values[cell]:g} at cell {cell} was taken as a cost, though it is negative; "
            "if it means no data, name it with " + option("wall")
        )
    reading.notes.append(
        "cells without data are walls; a move costs its length on the map times the mean of its two cells"
    )
    source = Source("", frame=frame.checked())
    return Maze(
        blocked=walls, costs=values, diagonal=True, mean_costs=True, spacing=frame.sides, source=source
    )


def holding(values: NDArray[Any], *numbers: float) -> NDArray[np.bool_]:
    """Where a raster has any of these numbers."""
    found = np.zeros(values.shape, np.bool_)
    with np.errstate(over="ignore", invalid="ignore"):
        for number in numbers:
            if 1e38 < abs(number) < np.inf:  # the end of a float's range, which programs round differently
                found |= np.abs(values / np.float64(number) - 1) < 1e-5
            else:
                found |= values == number
    return found
