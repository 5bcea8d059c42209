"""What every generator is given: the ground to build on, and the checked options."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from mazekit.coordinates import Cell, Shape
from mazekit.generators.ground import Ground
from mazekit.maze import Maze, Source
from mazekit.tilings import Squares, Tiling

_BLANK = Maze(shape=(1, 1)).__getstate__()


class Recipe(NamedTuple):
    """The checked options of one call of `generate`, and the ground to build on."""

    ground: Ground
    source: Source
    ends: str
    braid: float
    density: float
    solvable: bool
    crossings: float | None  # None unless it is a weave
    newest: float | None  # None leaves it to the algorithm
    record_as: str | None = None  # the algorithm's name, if its carving is to be recorded

    def maze(self, tiling: Tiling, start: int, goal: int, **arrays: Any) -> Maze:
        """The finished maze, without the checks and copies that would take longer than making it."""
        shape = tiling.shape
        fields = {"start": _cell(start, shape), "goals": np.array([_cell(goal, shape)], np.int64)}
        if type(tiling) is not Squares:
            arrays["tiling"] = tiling.name
        maze = object.__new__(Maze)
        maze.__setstate__(_BLANK | fields | arrays | {"shape": shape, "source": self.source})
        return maze


def _cell(index: int, shape: Shape) -> Cell:
    rest, col = divmod(index, shape[-1])
    return (rest, col) if len(shape) == 2 else (*divmod(rest, shape[1]), col)
