"""The frames of an animation: a recorded search spreads through the maze, and then its route appears."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from mazekit.maze import Maze
from mazekit.render.look import Findings, Look
from mazekit.render.mazes.maze_scene import drawing_of
from mazekit.render.mazes.overlay import Overlay
from mazekit.render.scene.shapes import Scene

if TYPE_CHECKING:
    from mazekit.tracing import Picture

SEARCH_FRAMES, ROUTE_FRAMES = 40, 16
_DRAWING_SPAN = 720  # pixels a side, which the default cell size aims at
_PICTURE_SPAN = 900  # pixels; a bigger picture is shrunk
_PIXELS = 200_000_000  # in all frames together: a big maze gets fewer


def frames(
    maze: Maze, findings: Findings, look: Look, picture: Picture | None = None
) -> Iterator[tuple[Scene, int]]:
    """Scenes of the recorded search, each with its milliseconds; drawn on ``picture`` if that is given."""
    drawing = (
        drawing_of(maze, findings, look, _DRAWING_SPAN)
        if picture is None
        else Overlay(maze, picture, findings, look, _PICTURE_SPAN)
    )
    explored, visited, length = np.zeros(maze.shape, np.uint8), findings.visited, len(drawing.route)
    assert visited is not None
    share = min(1, _PIXELS / (drawing.width * drawing.height * (SEARCH_FRAMES + ROUTE_FRAMES)))
    for batch in np.array_split(visited, max(1, min(len(visited), max(3, int(SEARCH_FRAMES * share))))):
        explored[tuple(batch.T)] = 2
        yield drawing.scene(explored, 0), 100
        explored[tuple(batch.T)] = 1
    count = min(length - 1, int(ROUTE_FRAMES * share))
    for step in range(1, count):
        yield drawing.scene(explored, 1 + (length - 1) * step // count), 70
    yield drawing.scene(explored, length), 2500
