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
from mazekit.tilings import TILINGS, Tiling
from mazekit.tilings.base import Points

_SAMPLES, _MANY = 5, 250_000  # along each side of a cell; with so many cells, their centres are enough
_COVERED = 0.45  # under half, which keeps tips


class Silhouette(NamedTuple):
    """Polygons of ``(down, across)`` points, and the two points nearest to which the route begins and ends."""

    polygons: Sequence[Points]
    ends: Points

    @property
    def size(self) -> Points:
        return np.asarray(np.ptp(np.concatenate(self.polygons), axis=0))

    def box(self, tiling: str, scale: float) -> Shape:
        """The box that holds it when each of its units is ``scale`` cells long."""
        one, two = (np.array(TILINGS[tiling]((side, side)).extent) for side in (2, 3))
        rows, cols = np.rint(((self.size * scale - one) / (two - one)).round(6)) + 2
        return max(1, int(rows)), max(1, int(cols))

    def fitted(self, cells: Tiling) -> Silhouette:
        """As large as fits the drawing of these cells, and in the middle of it."""
        extent, size = np.array(cells.extent), self.size
        scale = (extent / size).min()
        shift = extent / 2 - (np.concatenate(self.polygons).min(axis=0) + size / 2) * scale
        return Silhouette([points * scale + shift for points in self.polygons], self.ends * scale + shift)

    def covered(self, cells: Tiling) -> Flags:
        """The cells that lie mostly inside."""
        samples = _SAMPLES if cells.size <= _MANY else 1
        high, wide = (ceil(length * samples) + samples for length in cells.extent)
        ink = _painted([points * samples for points in self.polygons], high, wide)
        corners = (cells.centres(np.arange(cells.size)) - 0.5) * samples + 0.5
        rows, cols = corners.round(6).astype(np.intp).T
        count = np.zeros(cells.size, np.uint8)
        for down, across in np.ndindex(samples, samples):
            count += ink[rows + down, cols + across]
        return (count >= _COVERED * samples**2).reshape(cells.shape)


def _painted(polygons: Sequence[Points], high: int, wide: int) -> Flags:
    """The pixels whose centres the polygons wind round, by scan lines."""
    turns = np.zeros((high, wide + 1), np.int8)
    for points in polygons:
        corners = (points - 0.5).round(6).tolist()
        for (y0, x0), (y1, x1) in zip(corners, corners[1:] + corners[:1], strict=True):
            rows = np.arange(max(0, ceil(min(y0, y1))), min(high, ceil(max(y0, y1))))
            if len(rows):
                cols = np.ceil((x0 + (rows - y0) * (x1 - x0) / (y1 - y0)).round(6))
                turns[rows, cols.clip(0, wide).astype(np.intp)] += 1 if y1 > y0 else -1
    return np.asarray(turns.cumsum(axis=1, dtype=np.int8) != 0)
