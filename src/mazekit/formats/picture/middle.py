"""Find the room at the middle of a maze, as the highest peak of the floor's distance transform."""

from __future__ import annotations

from math import dist

import numpy as np
from scipy import ndimage

from mazekit.coordinates import Cell
from mazekit.formats.picture.measures import Mask, pieces, sides
from mazekit.formats.picture.outline import Outline

_ROOMY = 1.45  # times a corridor's width; a crossing is 1.41 from corner to corner
_ROOMIEST = 1.15  # times the width of any other place
_OFF_CENTRE = 0.06  # of the maze's size
_LARGEST_EMBLEM = 0.25  # likewise


def room(seen: Outline) -> Cell | None:
    """The tile or pixel in the middle of the central room, if there is one and the gap leads to it."""
    centre = np.argwhere(seen.inside).mean(axis=0)
    peak = _peak(seen.floor, centre.tolist()) or _peak(
        _without_emblem(seen, centre.tolist()), centre.tolist()
    )
    if peak is None:
        return None
    (row, col), radius = peak
    parts, _ = ndimage.label(seen.floor)
    reached = np.argwhere(parts == parts[seen.gaps[0]])
    distances = np.hypot(*(reached - (row, col)).T)
    return tuple(reached[distances.argmin()].tolist()) if distances.min() < radius - 1 else None


def _peak(floor: Mask, centre: list[float]) -> tuple[Cell, float] | None:
    """The middle and radius of the widest place, if it is central and no corridor is nearly as wide."""
    space = ndimage.distance_transform_edt(np.pad(floor, 1))[1:-1, 1:-1]
    radius = float(space.max())
    widest = np.argwhere(space > radius - 0.5)
    middle = widest[np.hypot(*(widest - centre).T).argmin()]
    if dist(middle, centre) > max(radius, _OFF_CENTRE * max(floor.shape)):
        return None
    parts, _ = ndimage.label(space > radius / _ROOMIEST, np.ones((3, 3)))
    peaks = floor & (space == ndimage.maximum_filter(space, 3))
    others = space[peaks & (parts != parts[tuple(middle)])]
    if not len(others) or radius < max(_ROOMY * np.median(others), _ROOMIEST * others.max()):
        return None
    return tuple(middle.tolist()), radius


def _without_emblem(seen: Outline, centre: list[float]) -> Mask:
    """The floor, with any dot, word or drawing that stands free near the centre painted out."""
    labels, boxes = pieces(~seen.floor)
    reach = _LARGEST_EMBLEM * max(labels.shape)
    loose = [
        max(sides(box)) < reach and dist([(side.start + side.stop) / 2 for side in box], centre) < reach / 2
        for box in boxes
    ]
    return np.asarray(np.array([True, *loose])[labels])
