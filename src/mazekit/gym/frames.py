"""Pictures of an episode: the maze is drawn once, and each frame adds the agent to a copy."""

from __future__ import annotations

from math import ceil

import numpy as np
from numpy.typing import NDArray

import mazekit as mk
from mazekit.render.floors import on_floors
from mazekit.render.look import Findings, Look
from mazekit.render.mazes.maze_scene import drawing_of
from mazekit.render.scene import palette

_SPAN = 480  # pixels a side, roughly
_RADIUS, _LEAST_RADIUS = 0.3, 2.5  # in cells, and in pixels
_COLOUR = np.array(palette.rgb(palette.ROUTE))


class Frames:
    def __init__(self, maze: mk.Maze) -> None:
        self.view = drawing_of(maze, Findings(), Look(legend=False), _SPAN).view
        self.background = mk.to_pixels(maze, cell=self.view.cell, legend=False)
        self.radius = max(_LEAST_RADIUS, _RADIUS * self.view.glyph)

    def showing(self, position: tuple[int, ...]) -> NDArray[np.uint8]:
        """A frame with a disc on this cell."""
        x, y = self.view.centres(on_floors(position, len(position)))[0]
        reach = ceil(self.radius) + 1
        top, left = int(y) - reach, int(x) - reach
        frame = self.background.copy()
        patch = frame[top : top + 2 * reach + 1, left : left + 2 * reach + 1]
        down, across = np.indices(patch.shape[:2]) + 0.5
        cover = (self.radius + 0.5 - np.hypot(top + down - y, left + across - x)).clip(0, 1)[..., None]
        patch[:] = (cover * _COLOUR + (1 - cover) * patch).round()
        return frame
