"""What every tiling tells the rest of the program."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from math import prod
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Shape
from mazekit.errors import MazeError
from mazekit.support.wording import size_text

Bits = NDArray[np.uint8]
Numbers = NDArray[np.integer[Any]]
Points = NDArray[np.float64]

SIDES = 6


class Tiling(ABC):
    """Cells of one shape, kept in a box. Here a cell is its flat number.

    A cell has up to six sides, in three opposite pairs: ``side ^ 1`` leads back. Bit ``side`` of
    ``Maze.exits`` opens it. Points are ``(down, across)`` from the top left of the drawing, and the centres
    of neighbours are about 1 apart.
    """

    name: ClassVar[str]
    adjective: ClassVar[str]  # as in "a hexagonal maze"
    side_names: ClassVar[tuple[str, ...]]
    move_names: ClassVar[tuple[str, ...]] = ("U", "D", "L", "R")  # each side, as an answer spells it
    curved: ClassVar[int] = 0  # a bit for each side that is an arc about the middle of the drawing

    def __init__(self, shape: Shape, exits: Bits | None = None) -> None:
        """Only a weave's neighbours depend on the ``exits``."""
        self.shape, self.size = shape, prod(shape)
        self.rows, self.cols = shape[-2:]

    @property
    @abstractmethod
    def sides(self) -> Bits:
        """For each place of the box, a bit for each side that it has; none if the place is not used."""

    @property
    @abstractmethod
    def ways(self) -> Bits:
        """For each place of the box, a bit for each side that has a cell beyond it."""

    @property
    @abstractmethod
    def offsets(self) -> NDArray[np.int32]:
        """``cell + offsets[cell * stride + side]`` is the cell beyond one of the `ways`."""

    @property
    @abstractmethod
    def extent(self) -> tuple[float, float]:
        """The height and width of the drawing."""

    @abstractmethod
    def centres(self, cells: Numbers) -> Points:
        """The centroid of each cell."""

    @abstractmethod
    def lines(self, cells: Numbers, sides: Numbers) -> Points:
        """``(n, 2, 2)``: the two ends of a side of each cell, in clockwise order round that cell."""

    @property
    def stride(self) -> int:
        return SIDES if len(self.offsets) > SIDES else 0

    @cached_property
    def unused(self) -> NDArray[np.bool_]:
        return np.asarray(self.sides == 0)

    def beyond(self, cells: Numbers, sides: Numbers | int) -> NDArray[np.intp]:
        """The neighbour of each cell on that side, or -1."""
        cells = np.asarray(cells, np.intp)
        there = cells + self.offsets[cells * self.stride + sides]
        return np.where(self.ways.ravel()[cells] >> sides & 1, there, -1)

    def side_towards(self, cells: Numbers, others: Numbers) -> NDArray[np.intp]:
        """The side of each cell that the other lies beyond, or -1 if they are no neighbours."""
        leads = self.beyond(cells[:, None], np.arange(SIDES)) == others[:, None]
        return np.where(leads.any(axis=1), leads.argmax(axis=1), -1)

    def spelt(self, route: Numbers) -> str:
        """The moves along a route of neighbours, by their `move_names`."""
        gap = " " if max(map(len, self.move_names)) > 1 else ""
        return gap.join(self.move_names[side] for side in self.side_towards(route[:-1], route[1:]).tolist())

    def ways_between(self, solid: NDArray[np.bool_]) -> Bits:
        """The `ways` from open cells to open cells."""
        ways = self.ways.copy().ravel()
        walls = np.flatnonzero(solid & ~self.unused)
        for side in range(SIDES):
            facing = self.beyond(walls, side)
            ways[facing[facing >= 0]] &= np.uint8(255 - (1 << (side ^ 1)))
        ways[walls] = 0
        return ways.reshape(self.shape)

    def refuse_levels(self) -> None:
        if len(self.shape) != 2:
            raise MazeError(
                f"a {self.adjective} maze is flat, so it cannot be {size_text(self.shape)}; "
                "only square cells come in several levels"
            )
