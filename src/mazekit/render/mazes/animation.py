"""The frames of a search spreading through a maze, and of its route appearing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.render.mazes import shading
from mazekit.render.mazes.maze_scene import Drawing, checked_path
from mazekit.render.mazes.overlay import Overlay
from mazekit.render.mazes.signs import Obstacle
from mazekit.render.scene.shapes import Numbers, Scene
from mazekit.search import solve

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from mazekit.tracing import Picture

SEARCH_FRAMES, ROUTE_FRAMES = 40, 16
_PICTURE_SPAN = 900  # pixels; a bigger picture is shrunk
_PIXELS = 200_000_000  # in all frames together: a big maze gets fewer


def frames(
    maze: Maze,
    path: ArrayLike | None = None,
    *,
    visited: Numbers | None = None,
    remove: Sequence[Obstacle] = (),
    cell: int | None = None,
    title: str | None = None,
    legend: bool = True,
    heat: bool = False,
    isometric: bool = False,
    picture: Picture | None = None,
) -> Iterator[tuple[Scene, int]]:
    """Scenes, each with its milliseconds. Without ``visited``, the default search is run and shown.

    They are drawn on ``picture``, if it is given.
    """
    if heat:
        raise MazeError("a GIF shows the search, not a heat map; draw the heat map as .png, .svg or .pdf")
    if visited is None:
        given = checked_path(maze, path)
        if given is None or not len(given):
            found = solve(maze, record=True)
            path = found.path
        else:
            found = solve(maze, given[0], given[-1], record=True)
        visited = found.visited
    assert visited is not None
    reached, labels = np.zeros(maze.shape, np.uint8), ["explored", "newest"]
    if picture is None:
        drawing = Drawing(maze, path, cell=cell, isometric=isometric, span=720)
        area, length = drawing.view.width * drawing.view.height, len(drawing.plan.route)
    else:
        overlay = Overlay(maze, picture, path, span=_PICTURE_SPAN)
        area, length = overlay.width * overlay.height, len(overlay.route)
    share = min(1, _PIXELS / (area * (SEARCH_FRAMES + ROUTE_FRAMES)))

    def frame(route_cells: int) -> Scene:
        look: dict[str, Any] = {
            "title": title,
            "legend": legend,
            "remove": remove,
            "route_cells": route_cells,
        }
        if picture is None:
            return drawing.scene(shading.search(drawing.view, reached, labels), **look)
        return overlay.scene(reached, labels, **look)

    for batch in np.array_split(visited, max(1, min(len(visited), max(3, int(SEARCH_FRAMES * share))))):
        reached[tuple(batch.T)] = 2
        yield frame(0), 100
        reached[tuple(batch.T)] = 1
    count = min(length - 1, int(ROUTE_FRAMES * share))
    for step in range(1, count):
        yield frame(1 + (length - 1) * step // count), 70
    yield frame(length), 2500
