"""The projection of a maze whose cells are not plain squares, and the shapes of its floor and walls."""

from __future__ import annotations

from math import ceil

import numpy as np

from mazekit.maze import Maze, tiling_of
from mazekit.render import plan
from mazekit.render.mazes.views import Flat
from mazekit.render.mazes.walls import runs
from mazekit.render.scene import palette
from mazekit.render.scene.legend import text_size
from mazekit.render.scene.shapes import Lines, Mosaic, Numbers, Rects, Shape, Strokes
from mazekit.tilings import Weave

_LEAST_DETAIL = 10  # pixels a cell; finer grids and tints would only grey the floor


class Tiled(Flat):
    """Cells are still rows of (level, row, col), but the tiling says where each lies."""

    def __init__(self, maze: Maze, cell: int, start: Numbers, goals: Numbers, thin: bool = False) -> None:
        self.tiling = tiling = tiling_of(maze)
        self.shape, self.cell, self.labelled = (1, *maze.shape)[-3:], cell, False
        self.weave = tiling if isinstance(tiling, Weave) else None
        self.wall = max(1, round(cell / (14 if self.weave else 9)))
        self.inset = max(1, round(plan.INSET * cell)) / cell  # whole pixels keep a weave's walls sharp
        self.glyph = cell * (0.8 if self.weave else 1)
        self.plan = plan.plan_of(maze, self.numbers(start), self.numbers(goals), self.inset, thin)
        height, width = (ceil(length * cell) for length in tiling.extent)
        self.text = text_size(width, height)
        self.arrow = max(min(cell, 36), 1.5 * self.text)
        self.margin = ceil(max(self.arrow, self.wall)) + 4
        self.corner = self.margin + self.wall % 2 / 2
        self.width, self.height = width + 2 * self.margin, height + 2 * self.margin

    def numbers(self, cells: Numbers) -> Numbers:
        return np.asarray(np.ravel_multi_index(tuple(cells.T), self.shape))

    def at(self, points: Numbers) -> Numbers:
        """From the tiling's (down, across) to (x, y)."""
        return np.asarray(points[..., ::-1] * self.cell + self.corner)

    def centres(self, cells: Numbers) -> Numbers:
        return self.at(self.tiling.centres(self.numbers(cells)))

    def shade(self, shades: Numbers, colours: Numbers) -> list[Shape]:
        cells = np.flatnonzero(shades.ravel() * ~self.tiling.unused.ravel())
        pieces = (
            [plan.corridor_floors(self.weave, cells, self.plan.openings, self.inset)]
            if self.weave
            else plan.outlines(self.tiling, cells)
        )
        return [Mosaic([(self.at(points), colours[shades.ravel()[owners]]) for owners, points in pieces])]

    def cover(self, cells: Numbers, colour: str) -> list[Shape]:
        return self.shade(cells.astype(np.uint8), palette.ramp([colour], 2))

    def between_corridors(self, free: Numbers) -> list[Shape]:
        """A tint on the gaps of a weave, which might otherwise be taken for corridors."""
        if not self.weave or self.cell < _LEAST_DETAIL:
            return []
        seen = free.copy()
        seen[1:] = False
        ground = (
            runs(seen)[:, 1:].reshape(-1, 2, 2).clip(self.inset, np.subtract(self.weave.extent, self.inset))
        )
        floors = plan.corridor_floors(self.weave, np.flatnonzero(free), self.plan.openings, self.inset)[1]
        return [
            Rects(self.at(ground).reshape(-1, 4), palette.RULE),
            Rects(self.at(np.sort(floors[:, ::2], axis=1)).reshape(-1, 4), palette.PAPER),
        ]

    def grid(self) -> list[Shape]:
        """Faint lines that show the cells of a map, where walls do not."""
        if self.weave:
            return []
        sides = self.tiling.sides & ~self.tiling.ways
        if self.cell >= _LEAST_DETAIL:
            sides |= self.plan.openings.reshape(sides.shape) & 0b010101  # one of each pair
        return [self._strokes(*plan.side_strokes(self.tiling, sides), palette.RULE, max(1, self.cell / 32))]

    def walls_and_blocks(self) -> list[Shape]:
        if self.weave:  # level and upright lines are the quickest to draw
            return [Lines(self.at(self.plan.lines), palette.INK, self.wall)]
        blocks = np.zeros(self.tiling.size, bool)
        blocks[self.plan.blocks] = True
        return [*self.cover(blocks, palette.INK), self._strokes(*self.plan[:2], palette.INK, self.wall)]

    def _strokes(self, lines: Numbers, arcs: Numbers, colour: str, width: float) -> Strokes:
        middle = tuple(self.at(np.array(self.plan.middle)))
        return Strokes(self.at(lines), arcs * (self.cell, 1, 1), middle, colour, width)
