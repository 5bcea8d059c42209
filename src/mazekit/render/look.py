"""The two values that go with a maze to every kind of drawing: how it should look, and what was found."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.analysis.explanation import Explanation, Wall
    from mazekit.coordinates import Cells


class Look(NamedTuple):
    """The user's choices for a drawing. `mazekit.draw` explains each."""

    title: str | None = None
    cell: int | None = None
    legend: bool = True
    heat: bool = False
    isometric: bool = False


class Findings(NamedTuple):
    """The results of searching a maze. Each kind of drawing shows those that it can."""

    path: ArrayLike | None = None
    why: Explanation | None = None  # why there is no route
    visited: NDArray[Any] | None = None  # the cells in the order explored, for a GIF
    distances: NDArray[Any] | None = None  # from the start to each cell, for a heat map
    trace: Cells | None = None  # the path in the pixels of the maze's picture, if that is known already

    @property
    def walls_to_remove(self) -> tuple[Wall, ...]:
        return (self.why and self.why.walls) or ()
