"""A route or a search, drawn on the picture that its maze was read from."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from mazekit.coordinates import steps
from mazekit.maze import Maze
from mazekit.render.floors import route_on_floors
from mazekit.render.look import Findings, Look
from mazekit.render.mazes import shading
from mazekit.render.mazes.signs import Obstacle
from mazekit.render.scene import glyphs, palette
from mazekit.render.scene.legend import Entry, Key, framed
from mazekit.render.scene.shapes import Circles, ColourGrid, Lines, Numbers, Scene, Shape
from mazekit.tracing import Picture, projected, unprojected

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_TINY_SIDE = 300  # pixels; a smaller picture is enlarged to twice this
_LEAST_CORRIDOR = 4  # pixels, to hold a line with floor on both sides
_ENLARGED_SIDE = 4000  # enlarging stops here
_FRAME_COLOURS = 48  # so that a photograph, shaded two ways, fits a GIF's palette


class Overlay:
    """A drawing on the maze's own picture, with the same `scene` method as a new `Drawing` has.

    For an animation, ``span`` is the most pixels that a frame may have on a side.
    """

    def __init__(
        self, maze: Maze, picture: Picture, findings: Findings, look: Look, span: int | None = None
    ) -> None:
        self.maze, self.picture, self.findings, self.look = maze, picture, findings, look
        self.route = route_on_floors(maze, findings.path)[:, 1:]
        self.pixels = picture.pixels
        rows, cols, _ = self.pixels.shape
        side = max(rows, cols)
        wanted = max(2 * _TINY_SIDE / side if side < _TINY_SIDE else 1, _LEAST_CORRIDOR / picture.corridor)
        self.zoom: float = max(1, min(ceil(wanted), _ENLARGED_SIDE // side))
        if span is not None:
            self.zoom = min(self.zoom, span // side or span / side)
        self.width, self.height = max(1, round(cols * self.zoom)), max(1, round(rows * self.zoom))
        if span is not None:
            frame = Image.fromarray(self.pixels)
            frame.thumbnail((self.width, self.height))
            self.pixels = np.asarray(frame.quantize(_FRAME_COLOURS).convert("RGB"))
        self.corridor, side = picture.corridor * self.zoom, max(self.width, self.height)
        self.glyph = float(np.clip(1.1 * self.corridor, side / 32, side / 14))
        if findings.waypoints is not None:
            self.line = self._centres(findings.waypoints)
        else:
            self.line = self._points(picture.trace(self.route) if findings.trace is None else findings.trace)

    def _points(self, pixels: Numbers) -> Numbers:
        return np.asarray((pixels[:, ::-1] + 0.5) * self.zoom)

    def _centres(self, cells: ArrayLike) -> Numbers:
        """Where cells are in the scene; half a step on from one is its wall."""
        rows, cols = np.asarray(cells, float).reshape(-1, 2).T + 0.5
        places = [
            np.interp(at, np.arange(len(edges)), edges)
            for at, edges in ((rows, self.picture.row_edges), (cols, self.picture.col_edges))
        ]
        return np.asarray(projected(self.picture.homography, np.column_stack(places))[:, ::-1] * self.zoom)

    def scene(self, explored: Numbers | None = None, route_cells: int | None = None) -> Scene:
        """The whole picture; or a frame, with ``explored`` shaded and the route's first ``route_cells``."""
        reached, keys = shading.searched(self.findings, explored)
        if (margin := self.findings.margin) is not None:
            reached = np.where(margin, 3, 0 if reached is None else reached)
            keys.append(shading.MARGIN_KEY)
        pixels = self.pixels if reached is None else self._shaded(reached)
        shapes: list[Shape] = [ColourGrid((0, 0, self.width, self.height), pixels, photo=True)]
        shapes += self._route(1 if route_cells is None else route_cells / max(1, len(self.route)))
        ends, end_keys = self._ends()
        if crosses := self._crosses(self.findings.walls_to_remove):
            keys.append(Key(glyphs.remove, "wall to remove"))
        about = f"A picture of a maze{' with a route' if len(self.route) else ''}"
        bare = Scene(self.width, self.height, [*shapes, *ends, *crosses], title=about)
        entries = [*end_keys, *keys] if keys and self.look.legend else ()
        return framed(bare, title=self.look.title, entries=entries)

    def _route(self, share: float) -> list[Shape]:
        line = self._curve[None, : ceil(share * len(self._curve))]
        side = max(self.width, self.height)
        # In a dense maze the line fills its corridor, or it would be lost among the walls.
        width = max(min(0.4 * self.corridor, side / 70), min(0.95 * self.corridor, side / 200), 2)
        casing = [Lines(line, palette.PAPER, 1.5 * width)] if self.corridor >= max(10, 2 * width) else []
        return [*casing, Lines(line, self._route_colour, width)]

    @cached_property
    def _curve(self) -> Numbers:
        """The line with each corner bent, by too little to touch a wall."""
        line = self.line
        line = line[np.r_[True, np.diff(line, axis=0).any(axis=1)]] if len(line) else line
        if len(line) < 3 or self.corridor < 8 or self.findings.waypoints is not None:
            return line
        legs = np.diff(line, axis=0)
        cuts = legs * np.minimum(0.5, 0.45 * self.corridor / np.hypot(*legs.T))[:, None]
        along = np.linspace(0, 1, 7)[:, None]
        bends = line[1:-1, None] + cuts[1:, None] * along**2 - cuts[:-1, None] * (1 - along) ** 2
        return np.concatenate([line[:1], bends.reshape(-1, 2), line[-1:]])

    @cached_property
    def _route_colour(self) -> str:
        """The usual blue, unless the picture is blue itself."""
        sample = self.pixels.reshape(-1, 3)[:: 1 + self.pixels.size // 150_000].astype(int)
        blue = (sample[:, 2] > sample[:, 0] + 80) & (sample[:, 2] > 130)
        return palette.REMOVE if blue.mean() > 0.03 else palette.ROUTE

    def _ends(self) -> tuple[list[Shape], list[Entry]]:
        if len(self.line):
            start, goals = self.line[:1], self.line[-1:]
        else:
            start = self._centres(self.maze.start or ())
            goals = self._centres(() if self.maze.goals is None else self.maze.goals)
        # An end on the picture's edge would be cut in half.
        inset = np.minimum(0.4 * self.glyph, (self.width / 2, self.height / 2))
        start, goals = (points.clip(inset, (self.width, self.height) - inset) for points in (start, goals))
        shapes = [Circles(start, 0.37 * self.glyph, palette.PAPER), *glyphs.start(start, self.glyph)]
        keys: list[Entry] = [Key(glyphs.start, "start"), Key(glyphs.goal, "goal")]
        return [*shapes, *glyphs.goal(goals, self.glyph)], keys

    def _crosses(self, walls: Sequence[Obstacle]) -> list[Shape]:
        """A wall that is many pixels thick gets one cross."""
        places = self._centres(
            [np.add(cell, np.divide(steps(2)[way], 2) if way else 0) for cell, way in walls]
        )
        if not self.picture.lattice and len(places):
            apart = np.hypot(*np.diff(places, axis=0).T) > self.corridor / 2
            places = np.array([run.mean(axis=0) for run in np.split(places, np.flatnonzero(apart) + 1)])
        return glyphs.remove(places, self.glyph) if len(places) else []

    @cached_property
    def _cells_shown(self) -> tuple[Numbers, Numbers]:
        """The row and column of the cell under each pixel, counted from 1, so that the margin has its own."""
        picture, size = self.picture, self.pixels.shape[:2]
        rows, cols = (
            np.expand_dims((np.arange(shown) + 0.5) * picture.pixels.shape[axis] / shown, 1 - axis)
            for axis, shown in enumerate(size)
        )
        if picture.homography is not None:
            places = np.stack(np.broadcast_arrays(rows, cols), axis=2)
            rows, cols = unprojected(picture.homography, places).T.reshape(2, *size)
        return np.searchsorted(picture.row_edges, rows), np.searchsorted(picture.col_edges, cols)

    def _shaded(self, reached: Numbers) -> Numbers:
        """The picture with its floor tinted; the walls between the cells keep their colour."""
        marks = np.pad(reached, 1)[self._cells_shown]
        pixels = self.pixels.copy()
        if len(under := pixels[marks > 0].astype(np.float32)):
            floor = np.median(under[:: 1 + len(under) // 10_000], axis=0)
            weight = 0.8 * (1 - np.abs(under - floor).max(axis=1, keepdims=True) / 100).clip(0)
            pixels[marks > 0] = under + weight * (shading.SEARCH_COLOURS[marks[marks > 0]] - under)
        return pixels
