"""Colour that is not wall: a green and a red mark for the ends, a route already drawn, labels."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mazekit.formats.picture.loading import Pixels
from mazekit.formats.picture.measures import Mask, bounds, corridor_width, grown, pieces, sides

Point = tuple[float, float]  # from the picture's top left corner, so that a pixel's middle is at a half

_MOST_MARKS = 200  # more spots than this are a pattern


class Marks(NamedTuple):
    green: list[Point]
    red: list[Point]


def find_marks(pixels: Pixels) -> tuple[Marks, Mask]:
    """The middles of the green and red spots, and their pixels."""
    red, green, blue = (pixels[..., channel].astype(np.int16) for channel in range(3))
    hues = (
        (green - red > 60) & (green - blue > 15 + (green - red) // 10),
        (red - green > 90) & (red - blue > 90) & (2 * (green - blue) < red - blue),
    )
    marked = np.zeros(red.shape, np.bool_)
    return Marks(*(_spots(hue, marked) for hue in hues)), marked


def _spots(hue: Mask, marked: Mask) -> list[Point]:
    """The solid, compact parts of a mask, which are added to ``marked``; none if most of it is lines."""
    if not hue.any():
        return []
    labels, boxes = pieces(hue)
    areas = np.bincount(labels.ravel())[1:]
    spots = []
    for index in np.flatnonzero(areas >= areas.max() / 4)[: _MOST_MARKS + 1]:
        short, long = sorted(sides(box := boxes[index]))
        part = labels[box] == index + 1
        if long > 3 * short or long > max(3, max(hue.shape) / 3):
            continue
        if ndimage.distance_transform_edt(np.pad(part, 1)).max() >= 0.17 * long:  # not a bent line
            spots.append((box, part))
    if len(spots) > _MOST_MARKS or sum(part.sum() for _, part in spots) < 0.5 * areas.sum():
        return []
    middles = []
    for box, part in spots:
        marked[box] |= part
        row, col = np.argwhere(part).mean(axis=0) + 0.5
        middles.append((box[0].start + row, box[1].start + col))
    return middles


def decoration(depths: Pixels, inked: Mask, marked: Mask) -> Mask:
    """The pixels that are floor although they are inked, with their pale fringes.

    Ink of another colour is wall too, unless the main colour makes a whole maze without it.
    """
    sample = depths[inked & ~marked]
    sample = sample[:: len(sample) // 20_000 + 1].astype(np.float32)
    if not len(sample):
        return marked
    grey = np.ones(3, np.float32)
    tints = [grey] if _differs(sample, grey).mean() < 0.7 else []
    if not tints or _differs(sample, grey).mean() > 0.3:
        tints.append(np.median(sample, axis=0))
    if not marked.any() and not _differs(sample, tints[0]).any():
        return marked
    tinted = depths.any(axis=2)
    fringe = marked
    for tint in tints:
        other = np.zeros_like(inked)
        other[tinted] = _differs(depths[tinted].astype(np.float32), tint)
        if _only_in_corridors(other & inked & ~marked, inked & ~other & ~marked):
            return marked | other
        fringe = marked | (grown(marked, 2) & other)
    return fringe


def _differs(depths: NDArray[np.float32], tint: NDArray[np.float32]) -> Mask:
    """Whether each colour is more than a paler or deeper form of ``tint``."""
    whole = np.einsum("ij,ij->i", depths, depths)
    aside = whole - (depths @ tint) ** 2 / max(float(tint @ tint), 1)
    return np.asarray(aside > np.maximum(0.22**2 * whole, 22**2))


def _only_in_corridors(other: Mask, main: Mask) -> bool:
    if not other.any() or not main.any():
        return bool(main.any())
    box = bounds(main)
    if np.prod(sides(box)) < 0.5 * np.prod(sides(bounds(main | other))):
        return False
    within = other[box]
    if within.sum() < 0.01 * main.sum():
        return True
    # A wall stands a whole corridor from its neighbours, and a route only half of one.
    width = min(corridor_width(main), 3 * corridor_width(main | other) + 2)
    return bool(grown(main[box], int(0.65 * width + 1))[within].mean() > 0.9)
