"""A run as a picture, coloured by speed, or as the frames of the mouse driving it."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil
from typing import TYPE_CHECKING

import numpy as np

from mazekit.mouse.tracing import corners, trace
from mazekit.render.look import Findings, Look
from mazekit.render.mazes.animation import FRAME_SPAN
from mazekit.render.mazes.maze_scene import STILL_SPAN, Drawing
from mazekit.render.scene import film, palette
from mazekit.render.scene.legend import Entry, Key, Scale, framed
from mazekit.render.scene.shapes import Circles, Lines, Mosaic, Numbers, Scene, Shape
from mazekit.support.wording import size_text

if TYPE_CHECKING:
    from mazekit.maze import Maze
    from mazekit.mouse.running import Run

_SHADES = 24
_FRAMES = 100
_MILLISECONDS = 80  # and as much of the run, unless that would take too many frames


def still(maze: Maze, run: Run, look: Look) -> Scene:
    return _Stage(maze, run, look, STILL_SPAN).scene()


def frames(maze: Maze, run: Run, look: Look) -> Iterator[film.Frame]:
    stage, seconds = _Stage(maze, run, look, FRAME_SPAN), run.seconds or 0
    most = _FRAMES * film.affordable(_FRAMES, stage.drawing.width * stage.drawing.height)
    count = ceil(min(1000 * seconds / _MILLISECONDS, most))
    moments = [*(seconds * frame / count for frame in range(count)), None]
    return film.timed(map(stage.scene, moments), _MILLISECONDS)


class _Stage:
    """What all the frames share."""

    def __init__(self, maze: Maze, run: Run, look: Look, span: int) -> None:
        self.maze, self.run, self.look = maze, run, look
        self.drawing = Drawing(maze, Findings(thin=True), look, span)
        self.trace = trace(run.legs, run.model)
        self.points = self._places(self.trace.points)
        self.width = max(1.5, self.drawing.view.cell / 4.5)
        self.keys: list[Entry] = [*self.drawing.end_keys]
        self.shortest: list[Shape] = []
        if run.legs:
            ends = (f"{speed:g}" for speed in (run.model.turn_speed, run.model.top_speed))
            self.keys.append(Scale(palette.SPEED, "speed in m/s", *ends))
            if run.shortest.commands != run.commands:
                self.shortest = [_dashed(self._places(corners(run.shortest.legs))[None], self.width / 3)]
                self.keys.append(Key(_dashes, "shortest route"))

    def scene(self, moment: float | None = None) -> Scene:
        """The whole run, or a frame so many seconds into it."""
        drawing, seconds = self.drawing, self.trace.seconds
        passed = len(seconds) if moment is None else int(np.searchsorted(seconds, moment, "right"))
        shapes = [*drawing.ground, *drawing.under, *self.shortest, *self._line(passed), *drawing.over]
        name, status = self._caption()
        widest = status
        if moment is not None:
            here = np.array([[np.interp(moment, seconds, axis) for axis in self.points.T]])
            shapes.append(Circles(here, 1.2 * self.width, palette.PAPER, palette.INK, self.width / 2))
            status = f"{moment:.2f} s, at {np.interp(moment, seconds, self.trace.speeds):.1f} m/s"
        about = f"A mouse's fastest run through a {size_text(self.maze.shape)} maze"
        scene = Scene(drawing.width, drawing.height, shapes, title=about, stamp=drawing.stamp)
        if self.look.legend:
            scene = film.captioned(scene, name, status, widest)
        return framed(scene, title=self.look.title, entries=self.keys if self.look.legend else ())

    def _caption(self) -> tuple[str, str]:
        run = self.run
        if not run:
            return "No run", "no goal is in reach"
        name = f"Fastest run{'' if run.diagonal else ' without diagonals'}: {run.seconds:.3f} s"
        return name, f"{run.metres:.2f} m; the shortest route takes {run.shortest.seconds:.3f} s"

    def _line(self, passed: int) -> list[Shape]:
        """The first points of the trace, joined by tiles. Discs round the bends, where it is slowest."""
        points, speeds, model = self.points[:passed], self.trace.speeds[:passed], self.run.model
        along = np.diff(points, axis=0)
        moving = along.any(axis=1)
        if not moving.any():
            return []
        here, along, speeds = points[:-1][moving], along[moving], (speeds[:-1] + speeds[1:])[moving] / 2
        aside = along[:, ::-1] * (1, -1) * self.width / 2 / np.hypot(*along.T)[:, None]
        tiles = np.stack([here + aside, here + along + aside, here + along - aside, here - aside], axis=1)
        shares = (speeds - model.turn_speed) / (model.top_speed - model.turn_speed or 1)
        colours = palette.ramp(palette.SPEED, _SHADES)[
            (shares * _SHADES).astype(np.intp).clip(0, _SHADES - 1)
        ]
        return [
            Circles(points[1:][~moving], self.width / 2, palette.SPEED[0]),
            Mosaic([(tiles, colours)], smooth=True),
        ]

    def _places(self, points: Numbers) -> Numbers:
        return self.drawing.view.at(np.insert(points, 0, 0, axis=1))


def _dashed(lines: Numbers, width: float) -> Lines:
    return Lines(lines, palette.ONE_WAY, width, 2.2 * width)


def _dashes(centres: Numbers, size: float) -> list[Shape]:
    return [_dashed(centres[:, None] + np.array([(-0.45, 0), (0.45, 0)]) * size, size / 12)]
