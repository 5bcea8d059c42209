"""Image-processing basics that the steps share: components, dilation, run lengths and Otsu's threshold."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Mask = NDArray[np.bool_]
Box = tuple[slice, slice]

_SAMPLE_SIDE = 800  # a square this big tells as much about widths as the whole picture


def pieces(mask: Mask) -> tuple[NDArray[np.int32], list[Box]]:
    """The 8-connected components of a mask: each pixel's label, from 1, and each component's box."""
    labels, _ = ndimage.label(mask, np.ones((3, 3)))
    return labels, ndimage.find_objects(labels)


def bounds(mask: Mask) -> Box:
    """The least box round a mask that is not empty."""
    rows, cols = (np.flatnonzero(mask.any(axis=axis)) for axis in (1, 0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(cols[0]), int(cols[-1]) + 1)


def sides(box: Box) -> tuple[int, int]:
    return box[0].stop - box[0].start, box[1].stop - box[1].start


def grown(mask: Mask, reach: int) -> Mask:
    """Dilation by a square: the pixels within ``reach`` of the mask."""
    wider: Mask = ndimage.maximum_filter(mask, 2 * reach + 1)
    return wider


def touching(mask: Mask, other: Mask) -> Mask:
    """The pieces of a mask that meet or lie beside another mask."""
    labels, count = ndimage.label(mask, np.ones((3, 3)))
    return np.asarray((np.bincount(labels[mask & grown(other, 1)], minlength=count + 1) > 0)[labels])


def rim(mask: Mask) -> Mask:
    """The pixels of a mask that lie beside the rest, or on the picture's edge."""
    padded = np.pad(mask, 1)
    return mask & ~(padded[2:, 1:-1] & padded[:-2, 1:-1] & padded[1:-1, 2:] & padded[1:-1, :-2])


def perimeter(mask: Mask) -> int:
    """Counted along pixels' sides, so that a convex shape's is that of its box."""
    changes = (np.diff(mask, axis=axis, prepend=False, append=False) for axis in (0, 1))
    return int(sum(map(np.count_nonzero, changes)))


def run_lengths(mask: Mask) -> NDArray[np.intp]:
    """The length of each stretch of true values along the rows."""
    changes = np.flatnonzero(np.diff(mask, axis=1, prepend=False, append=False))
    return changes[1::2] - changes[::2]


def corridor_width(walls: Mask) -> float:
    """Twice the median of the distance transform's local maxima, which lie in the middle of corridors."""
    if not walls.any():
        return 1.0
    walls = walls[bounds(walls)]
    top, left = (max(0, (side - _SAMPLE_SIDE) // 2) for side in walls.shape)
    middle = walls[top : top + _SAMPLE_SIDE, left : left + _SAMPLE_SIDE]
    room = ndimage.distance_transform_edt(~(middle if 0.02 < middle.mean() < 0.98 else walls))
    peaks = room[(room > 0) & (room == ndimage.maximum_filter(room, 3))]
    return max(1.0, 2 * float(np.median(peaks)) - 1) if len(peaks) else 1.0


def otsu(values: NDArray[Any]) -> float:
    """Otsu's threshold for bytes: the level that best parts two classes; of equally good ones, the middle."""
    counts = np.bincount(values.ravel(), minlength=256).astype(np.float64)
    below, sums = counts.cumsum(), (counts * np.arange(256)).cumsum()
    spread = (sums[-1] * below - sums * below[-1]) ** 2 / np.maximum(below * (below[-1] - below), 1)
    return float(np.flatnonzero(spread >= spread.max() * (1 - 1e-9)).mean()) + 0.5
