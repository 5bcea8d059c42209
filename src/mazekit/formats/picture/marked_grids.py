"""Grids of tiles with only part of an outer wall, which reach as far as their walls and marks do."""

from __future__ import annotations

import numpy as np
from scipy import ndimage

from mazekit.formats.picture import outline
from mazekit.formats.picture.lattice import Lines
from mazekit.formats.picture.measures import Mask, bounds, rim

NOTE = "the grid reaches as far as its walls and marks"

_OPEN_EDGE = 0.15  # of the edge: with less floor on it, that is gaps in an outer wall
_WHOLE = 0.9  # of the floor, which must be joined to the marks


def extended(
    walls: Mask, lines: tuple[Lines, Lines], marks: list[tuple[float, float]]
) -> tuple[outline.Outline, Lines, Lines] | None:
    """The outline and lines of a grid carried on over all the ink and marks; None if they do not fit it."""
    edges = []
    for known, side, places in zip(lines, bounds(walls), np.transpose(marks), strict=True):
        pitch = known[1] - known[0]
        steps = (np.r_[side.start + pitch / 2, side.stop - pitch / 2, places] - known[0]) // pitch
        edges.append(known[0] + pitch * np.arange(steps.min(), steps.max() + 2))
    rows, cols = edges
    samples = [
        walls.take(_at(rows, down), 0, mode="clip").take(_at(cols, across), 1, mode="clip")
        for down in (0.25, 0.5, 0.75)
        for across in (0.25, 0.5, 0.75)
    ]
    tiles = samples[0]
    if any((sample != tiles).any() for sample in samples) or (~tiles[rim(tiles | True)]).mean() < _OPEN_EDGE:
        return None
    seen = outline.of_tiles(tiles)
    if seen.walled and not seen.boxed and not seen.inside.all():  # a maze of another shape than its box
        return None
    parts, _ = ndimage.label(~tiles)
    marked = {
        parts[np.searchsorted(rows, row, "right") - 1, np.searchsorted(cols, col, "right") - 1]
        for row, col in marks
    }
    if len(marked) > 1 or 0 in marked or (parts == marked.pop()).sum() < _WHOLE * (~tiles).sum():
        return None
    return outline.of_field(tiles), rows, cols


def _at(lines: Lines, share: float) -> list[int]:
    return [int(place) for place in lines[:-1] + share * np.diff(lines)]
