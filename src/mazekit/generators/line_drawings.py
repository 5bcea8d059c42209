"""Pictures whose strokes are too thin to hold cells. ``cell`` is a cell's width in pixels."""

from __future__ import annotations

from math import ceil

import numpy as np

from mazekit.generators.ground import Flags

_THIN = 2  # cells; a slanting stroke narrower than this can fall apart
_FOLLOWED = 0.9


def is_thin(ink: Flags, cell: float) -> bool:
    """A stroke's mean width is twice its area over its perimeter."""
    padded = np.pad(ink, 1)
    perimeter = sum(np.count_nonzero(np.diff(padded, axis=axis)) for axis in (0, 1))
    return bool(2 * np.count_nonzero(ink) < _THIN * cell * perimeter)


def thickened(ink: Flags, cell: float) -> Flags:
    """Wide enough for every cell that a stroke crosses to have its centre on it."""
    from scipy import ndimage

    return np.asarray(ndimage.maximum_filter(ink, ceil(cell) | 1))


def follows(piece: Flags, crossed: Flags) -> bool:
    """Whether a piece of ground runs beside nearly all the cells that strokes cross."""
    from scipy import ndimage

    beside = ndimage.maximum_filter(piece, (3, 5))  # triangles are narrow
    return bool(np.count_nonzero(crossed & beside) >= _FOLLOWED * np.count_nonzero(crossed))


def filled(ink: Flags, cell: float) -> Flags | None:
    """The strokes and what they enclose, across gaps of up to a cell; None if that is next to nothing."""
    from scipy import ndimage

    width = ceil(cell) | 1
    thick = thickened(np.pad(ink, width), cell)
    regions, _ = ndimage.label(~thick)
    solid = regions != regions[0, 0]
    if np.count_nonzero(solid & ~thick) < cell**2:
        return None
    return np.asarray(ndimage.minimum_filter(solid, width)[width:-width, width:-width])
