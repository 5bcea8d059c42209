"""The frames of a search spreading through a maze, and of its route appearing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.render import shading
from mazekit.render.maze_scene import Drawing, checked_path
from mazekit.render.scene import Numbers, Scene
from mazekit.render.signs import Obstacle
from mazekit.search import solve

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

SEARCH_FRAMES, ROUTE_FRAMES = 40, 16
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
) -> Iterator[tuple[Scene, int]]:
    """Scenes, each with its milliseconds. Without ``visited``, the default search is run and shown."""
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
    drawing = Drawing(maze, path, cell=cell, isometric=isometric, span=720)
    view, length = drawing.view, len(drawing.plan.route)
    share = min(1, _PIXELS / (view.width * view.height * (SEARCH_FRAMES + ROUTE_FRAMES)))
    reached = np.zeros(maze.shape, np.uint8)

    def frame(route_cells: int, crosses: Sequence[Obstacle]) -> Scene:
        floor = shading.search(view, reached, ["explored", "newest"])
        return drawing.scene(floor, title=title, legend=legend, remove=crosses, route_cells=route_cells)

    for batch in np.array_split(visited, max(1, min(len(visited), max(3, int(SEARCH_FRAMES * share))))):
        reached[tuple(batch.T)] = 2
        yield frame(0, remove), 100
        reached[tuple(batch.T)] = 1
    count = min(length - 1, int(ROUTE_FRAMES * share))
    for step in range(1, count):
        yield frame(1 + (length - 1) * step // count, remove), 70
    yield frame(length, remove), 2500
