"""The two values that go with a maze to every kind of drawing: how it should look, and what was found."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.analysis.explanation import Explanation, Wall
    from mazekit.coordinates import Cells
    from mazekit.maze import Maze
    from mazekit.render.fabrication import Fabrication
    from mazekit.search.flows import Flow

LEVEL_LABEL = "Level {number}"
UNSTYLED_TEXT = "a text drawing takes no title, size or other styling; draw to .png, .svg or .pdf"


class Look(NamedTuple):
    """The user's choices for a drawing. `mazekit.draw` explains each."""

    title: str | None = None
    cell: int | None = None
    legend: bool = True
    heat: bool = False
    isometric: bool = False
    explored: bool = False
    wall: float | None = None  # a thin wall's width, in the units of ``cell``
    pointer: float | None = None  # the size of bold arrows at the doors, in those units too
    level_label: str = LEVEL_LABEL
    printing: dict[str, Any] | None = None  # what `Print.of` takes; with None, a PDF is the picture's size
    answer_key: bool = False
    fabrication: Fabrication | None = None  # for a file to cut or 3D-print


class Findings(NamedTuple):
    """The results of searching a maze. Each kind of drawing shows those that it can."""

    path: ArrayLike | None = None
    why: Explanation | None = None  # why there is no route
    visited: NDArray[Any] | None = None  # the cells in the order explored
    distances: NDArray[Any] | None = None  # from the start to each cell, for a heat map
    flow: Flow | None = None
    margin: NDArray[Any] | None = None  # the open cells that a radius bars
    waypoints: NDArray[Any] | None = None  # of a straight-line route, which is drawn in place of the path
    trace: Cells | None = None  # the path in the pixels of the maze's picture, if that is known already
    algorithm: str = ""  # that explored ``visited``
    outcome: str = ""  # of that search, in a few words
    explored: NDArray[Any] | None = None  # 1 in each cell to shade so in a still picture
    rivals: tuple[tuple[Maze, Findings], ...] = ()  # other searches, to show beside this one
    thin: bool = False  # draw it as a maze of thin walls, however few it has yet

    @property
    def walls_to_remove(self) -> tuple[Wall, ...]:
        return (self.why and self.why.walls) or ()
