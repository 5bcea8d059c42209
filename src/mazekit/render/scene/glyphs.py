"""The symbols in a picture: start, goal, arrows and so on.

Each function draws its symbol at many centres at once, inside squares of a given size.
"""

from __future__ import annotations

import numpy as np

from mazekit.render.scene import palette
from mazekit.render.scene.shapes import Circles, Lines, Numbers, Polygons, Shape, Text

_TURNS = np.arange(10) * np.pi / 5
_STAR = np.stack([np.sin(_TURNS), 0.09 - np.cos(_TURNS)], axis=1) * np.tile([[0.36], [0.18]], (5, 1))
_TRIANGLE = np.array([(0, -0.28), (0.3, 0.24), (-0.3, 0.24)])
_CROSS = np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]) * 0.24
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 0.48
# How far each corner is ahead, and how far aside.
_ARROW = np.array([(0.3, -0.02, -0.02, -0.3, -0.3, -0.02, -0.02), (0, 0.24, 0.08, 0.08, -0.08, -0.08, -0.24)])
_DART = np.array([(0.36, -0.3, -0.14, -0.3), (0, 0.2, 0, -0.2)])


def start(centres: Numbers, size: float) -> list[Shape]:
    return [Circles(centres, 0.3 * size, palette.START)]


def goal(centres: Numbers, size: float) -> list[Shape]:
    rim = [Polygons(centres[:, None] + _STAR * 1.22 * size, palette.PAPER)] if size >= 12 else []
    return [*rim, Polygons(centres[:, None] + _STAR * size, palette.GOAL)]


def up(centres: Numbers, size: float) -> list[Shape]:
    return [Polygons(centres[:, None] + _TRIANGLE * size, palette.UP, palette.PAPER, size / 30)]


def down(centres: Numbers, size: float) -> list[Shape]:
    return [Polygons(centres[:, None] - _TRIANGLE * size, palette.DOWN, palette.PAPER, size / 30)]


def landing(centres: Numbers, size: float) -> list[Shape]:
    return [Circles(centres, 0.14 * size, None, palette.FAINT, size / 16)]


def remove(centres: Numbers, size: float) -> list[Shape]:
    lines = (centres[:, None, None] + _CROSS * size).reshape(-1, 2, 2)
    return [Lines(lines, palette.PAPER, size * 0.27), Lines(lines, palette.REMOVE, size * 0.14)]


def arrows(
    centres: Numbers, size: float, headings: Numbers | None = None, colour: str = palette.ONE_WAY
) -> list[Shape]:
    """Arrows along ``headings``, which are ``(x, y)`` vectors; by default to the right."""
    return [Polygons(_pointed(_ARROW * size, centres, headings), colour)]


def darts(centres: Numbers, size: float, headings: Numbers | None = None) -> list[Shape]:
    """Slender arrows, which leave the floor's colour to be seen."""
    return [Polygons(_pointed(_DART * size, centres, headings), palette.LABEL)]


def _pointed(outline: Numbers, centres: Numbers, headings: Numbers | None) -> Numbers:
    ahead = np.array([(1.0, 0.0)]) if headings is None else headings
    ahead = (ahead / np.hypot(*ahead.T)[:, None])[:, None]
    along, aside = outline[..., None]
    return np.asarray(centres[:, None] + along * ahead + aside * ahead[..., ::-1] * (-1, 1))


def climb(centres: Numbers, size: float) -> list[Shape]:
    return [Circles(centres, 0.5 * size, None, palette.UP, size / 10)]


def descend(centres: Numbers, size: float) -> list[Shape]:
    return [Polygons(centres[:, None] + _SQUARE * size, None, palette.DOWN, size / 10)]


def badges(centres: Numbers, size: float, numbers: Numbers | None = None, *, filled: bool) -> list[Shape]:
    """Where a route leaves a floor (filled) or joins one; the same number marks both."""
    fill, ink = (palette.ROUTE, palette.PAPER) if filled else (palette.PAPER, palette.ROUTE)
    shapes: list[Shape] = [Circles(centres, 0.33 * size, fill, palette.ROUTE, size / 14)]
    if size >= 14:
        labels = ["1"] if numbers is None else map(str, numbers.tolist())
        for (x, y), label in zip(centres.tolist(), labels, strict=True):
            shapes.append(Text(x, y, label, size * min(0.48, 0.84 / len(label)), ink, "middle", True))
    return shapes
