"""Projections from a maze's cells to the page: floors side by side, or stacked in an isometric view.

Both are affine: a point is its floor's entry in ``origins``, plus its row and column times the two ``axes``.
A view also fixes the sizes, in pixels, of a ``wall``, a symbol (``glyph``), an ``arrow`` and ``text``.
"""

from __future__ import annotations

from math import ceil

import numpy as np

from mazekit.coordinates import Shape as Size
from mazekit.render.look import LEVEL_LABEL
from mazekit.render.mazes.walls import runs
from mazekit.render.scene import palette
from mazekit.render.scene.fonts import text_width
from mazekit.render.scene.legend import text_size
from mazekit.render.scene.shapes import ColourGrid, Numbers, Polygons, Rects, Shape, Text

_CORNERS = [[0, 1, 2], [0, 1, 4], [0, 3, 4], [0, 3, 2]]  # of a box, clockwise from its top left


def _arrow(cell: int, text: float) -> float:
    return max(min(cell, 36), 1.5 * text)


def margin_round(width: int, height: int, cell: int) -> int:
    """The blank edge round flat floors of this size in pixels, which has room for an arrow at a door."""
    return ceil(_arrow(cell, text_size(width, height))) + 4


class Flat:
    """Floors in rows, seen from above. Whole cell sizes put every wall on whole pixels."""

    stacked = False

    def __init__(
        self, shape: Size, cell: int, *, thin: bool, labelled: bool, label: str = LEVEL_LABEL
    ) -> None:
        self.shape, self.cell, self.labelled, self.label = shape, cell, labelled, label
        self.wall: float = max(1, round(cell / 8))
        self.glyph: float = cell
        self.arrange()
        if thin:
            self.origins += self.wall % 2 / 2

    def arrange(self) -> None:
        levels, rows, cols = self.shape
        width, height = cols * self.cell, rows * self.cell
        across = min(range(1, levels + 1), key=lambda count: self._misfit(count, width, height))
        bands = ceil(levels / across)
        self.text = text_size(across * width, bands * height)
        self.arrow = _arrow(self.cell, self.text)
        margin = margin_round(across * width, bands * height, self.cell)
        label = self.text if self.labelled else 0
        if self.labelled:
            width = max(width, ceil(text_width(self._name(levels), self.text, True)))
        pitch = np.array([width + ceil(1.6 * margin), height + ceil(1.6 * margin) + label])
        band, place = np.divmod(np.arange(levels), across)
        self.origins: Numbers = np.stack([place, band], axis=1) * pitch + (float(margin), margin + 2 * label)
        self.axes: Numbers = np.array([(0, self.cell), (self.cell, 0)])
        self.width, self.height = (self.origins.max(axis=0) + np.add((width, height), margin)).tolist()

    def _name(self, level: int) -> str:
        return self.label.replace("{number}", str(level))

    def _misfit(self, across: int, width: int, height: int) -> float:
        """How far a grid of floors is from a full landscape page."""
        bands = ceil(self.shape[0] / across)
        return max(across * (width + 40) / 2.2, bands * (height + 50)) * (across * bands / self.shape[0])

    def at(self, points: Numbers) -> Numbers:
        """From (level, row, col), in cells from a floor's top left corner, to (x, y)."""
        places: Numbers = self.origins[points[..., 0].astype(np.intp)]
        places += points[..., 1:2] * self.axes[0]
        places += points[..., 2:3] * self.axes[1]
        return places

    def centres(self, cells: Numbers) -> Numbers:
        return self.at(cells + np.array([0, 0.5, 0.5]))

    def floor_boxes(self) -> Numbers:
        levels, rows, cols = self.shape
        return np.array([(level, 0, 0, rows, cols) for level in range(levels)], np.float64)

    def ground(self, *, edged: bool) -> list[Shape]:
        return [Polygons(self.at(self.floor_boxes()[:, _CORNERS]), None, palette.RULE, 2)] if edged else []

    def labels(self) -> list[Shape]:
        middles = self.at(self.floor_boxes()[:, :3] + (0, 0, self.shape[2] / 2)) - (
            0,
            self.arrow + self.text / 2,
        )
        return [
            Text(x, y, self._name(level), self.text, palette.LABEL, "middle", True)
            for level, (x, y) in enumerate(middles.tolist())
        ]

    def shade(self, shades: Numbers, colours: Numbers) -> list[Shape]:
        """Give each cell the colour that its number picks; 0 is bare floor."""
        boxes = self._rectangles(self.floor_boxes()).tolist()
        return [ColourGrid(tuple(box), colours[floor]) for box, floor in zip(boxes, shades, strict=True)]

    def cover(self, cells: Numbers, colour: str) -> list[Shape]:
        """Give the cells of a mask one colour, and leave the others as they are."""
        return [Rects(self._rectangles(runs(cells)), colour)]

    def walls(self, boxes: Numbers) -> list[Shape]:
        return [Rects(self._rectangles(boxes).round(3), palette.INK)]

    def _rectangles(self, boxes: Numbers) -> Numbers:
        return np.concatenate([self.at(boxes[:, :3]), self.at(boxes[:, [0, 3, 4]])], axis=1)


class Isometric(Flat):
    """Floors one above another, level 0 lowest, just far enough apart for none to hide another."""

    stacked = True

    def arrange(self) -> None:
        levels, rows, cols = self.shape
        self.axes = np.array([(-0.87, 0.5), (0.87, 0.5)]) * self.cell
        self.glyph = 0.85 * self.cell
        width, height = (rows + cols) * self.axes[1]
        pitch = (min(rows, cols) + 1.4) * self.cell
        self.text = text_size(width, height + pitch * (levels - 1))
        self.arrow = max(self.glyph, self.text)
        margin = self.arrow + self.text
        left = margin + (text_width(self._name(levels), self.text, True) if self.labelled else 0)
        self.origins = np.array(
            [(left + rows * self.axes[1, 0], margin + pitch * above) for above in reversed(range(levels))]
        )
        self.width = ceil(left + width + margin)
        self.height = ceil(height + pitch * (levels - 1) + 2 * margin)

    def ground(self, *, edged: bool) -> list[Shape]:
        return self._prisms(self.floor_boxes(), -0.22, 0, palette.SLAB)

    def labels(self) -> list[Shape]:
        corners = self.at(self.floor_boxes()[:, _CORNERS[3]]).tolist()
        return [
            Text(x - self.text, y, self._name(level), self.text, palette.LABEL, "end", True)
            for level, (x, y) in enumerate(corners)
        ]

    def shade(self, shades: Numbers, colours: Numbers) -> list[Shape]:
        fills = {shade: palette.hex_colour(colours[shade]) for shade in np.unique(shades[shades > 0])}
        return [shape for shade, fill in fills.items() for shape in self.cover(shades == shade, fill)]

    def cover(self, cells: Numbers, colour: str) -> list[Shape]:
        return [Polygons(self.at(runs(cells)[:, _CORNERS]), colour, colour, 0.6)]

    def walls(self, boxes: Numbers) -> list[Shape]:
        return self._prisms(boxes, 0, 0.22, palette.RAISED)

    def _prisms(self, boxes: Numbers, low: float, high: float, fills: tuple[str, str, str]) -> list[Shape]:
        """All are equally tall, so the tops, drawn last, hide just what they should."""
        base = self.at(boxes[:, _CORNERS])
        lift = np.array([(0, low), (0, low), (0, high), (0, high)]) * self.cell
        faces = [(base[:, [1, 2, 2, 1]] - lift, fills[2]), (base[:, [3, 2, 2, 3]] - lift, fills[1])]
        return [Polygons(points, fill, fill, 0.6) for points, fill in (*faces, (base - lift[2], fills[0]))]
