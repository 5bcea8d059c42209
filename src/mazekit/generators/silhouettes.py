"""From polygons to the cells that they cover.

This is plain arithmetic, not a drawing library's fill, so that a seed gives the same maze in every release.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from mazekit.coordinates import Shape
from mazekit.generators.ground import Flags
from mazekit.tilings import TILINGS, Squares, Tiling
from mazekit.tilings.base import Points

_SAMPLES, _MANY = 6, 250_000  # along each side of a cell; so many cells take only 2
_HUGE = 10**9  # far past any limit, and still a float
_COVERED = 0.45  # under half, which keeps tips


class Silhouette(NamedTuple):
    """Polygons of ``(down, across)`` points, and the points near which the route begins and ends."""

    polygons: Sequence[Points]
    ends: Points

    @property
    def size(self) -> Points:
        return np.asarray(np.ptp(np.concatenate(self.polygons), axis=0))

    def box(self, tiling: str, length: int, units: float = 1) -> Shape:
        """The box that holds it when so many of its ``units`` are ``length`` cells long."""
        cells = Squares if tiling == "weave" else TILINGS[tiling]
        spare = self.size * min(length, _HUGE) / units - cells((2, 2)).extent
        rows, cols = np.rint((spare / _pitch(cells)).round(6)) + 2
        cols += cells is not Squares  # room to move it to the middle of a cell
        return max(1, int(rows)), max(1, int(cols))

    def fitted(self, cells: Tiling) -> Silhouette:
        """As large as fits the drawing of these cells, and in the middle of it."""
        extent, size = np.array(cells.extent), self.size
        middle = extent / 2
        if not isinstance(cells, Squares):  # the others are symmetrical only about a cell's centre
            across = cells.centres(np.arange(min(cells.size, 2 * cells.cols)))[:, 1]
            middle[1] = across[abs(across - middle[1]).round(6).argmin()]
        scale = (2 * np.minimum(middle, extent - middle) / size).min()
        shift = middle - (np.concatenate(self.polygons).min(axis=0) + size / 2) * scale
        return Silhouette([points * scale + shift for points in self.polygons], self.ends * scale + shift)

    def covered(self, cells: Tiling) -> Flags:
        """The cells that lie mostly inside."""
        samples = _SAMPLES if cells.size <= _MANY else 2
        zoom = samples / np.array([1, _pitch(type(cells))[1]])  # so that all columns are sampled alike
        high, wide = (ceil(length) + samples for length in cells.extent * zoom)
        ink = _painted([points * zoom for points in self.polygons], high, wide)
        centres = cells.centres(np.arange(cells.size))
        corners = centres * zoom - (samples - 1) / 2
        rows, cols = corners.round(6).astype(np.intp).T
        count = np.zeros(cells.size, np.uint8)
        for down, across in np.ndindex(samples, samples):
            count += ink[rows + down, cols + across]
        # A cell that is cut in half by the far left or right may have no twin in the box.
        edges = np.concatenate(self.polygons)[:, 1].round(6)
        count[(centres[:, 1].round(6) <= edges.min()) | (centres[:, 1].round(6) >= edges.max())] = 0
        return (count >= _COVERED * samples**2).reshape(cells.shape)


def _pitch(cells: type[Tiling]) -> Points:
    """The height that a row adds, and the width that a column does."""
    return np.subtract(cells((3, 3)).extent, cells((2, 2)).extent)


def _painted(polygons: Sequence[Points], high: int, wide: int) -> Flags:
    """The pixels whose centres the polygons wind round, by scan lines."""
    turns = np.zeros((high, wide + 1), np.int8)
    for points in polygons:
        corners = (points - 0.5).round(6).tolist()
        for (y0, x0), (y1, x1) in zip(corners, corners[1:] + corners[:1], strict=True):
            rows = np.arange(max(0, ceil(min(y0, y1))), min(high, ceil(max(y0, y1))))
            if len(rows):
                across = (x0 + (rows - y0) * (x1 - x0) / (y1 - y0)).round(6)
                # A centre that is on the edge fares the same on the left as on the right.
                cols = np.floor(across) + 1 if y1 > y0 else np.ceil(across)
                turns[rows, cols.clip(0, wide).astype(np.intp)] += 1 if y1 > y0 else -1
    return np.asarray(turns.cumsum(axis=1, dtype=np.int8) != 0)
