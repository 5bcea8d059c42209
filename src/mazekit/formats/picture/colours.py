"""Find the colour that is not wall: green and red marks for the ends, a route already drawn, labels.

Colours are compared by the angle between their RGB vectors, measured from the floor's colour, so that a paler
or deeper form of one ink counts as the same ink. Such a direction is called a *tint*.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mazekit.formats.picture import measures
from mazekit.formats.picture.loading import Pixels
from mazekit.formats.picture.measures import Mask, bounds, corridor_width, grown, pieces, rim, sides

Point = tuple[float, float]  # from the picture's top left corner, so that a pixel's middle is at a half

_MOST_MARKS = 200  # more spots than this are a pattern
_GREEN_LEAD, _RED_LEAD = 60, 90  # of 255: how far a mark's own channel stands above the opposite one
_GREEN_TINGE, _RED_TINGE = 10, 25  # likewise, for a wall that is only tinted
_BLOB_RADIUS, _BLOB_FILL = 0.17, 0.45  # a mark is this thick for its length, or fills this much of its box
_TINGED, _OTHER_HUE, _OFF_TINT, _VIVID = 6, 14, 22, 110  # rising distances in RGB from a tint
_GREY_LEEWAY, _HUE_LEEWAY = 0.22, 0.33  # sines of the angle that compression may turn a colour by
_ROUTE_REACH = 0.65  # of a corridor: a route lies half of one from the walls, and another wall a whole one


class Marks(NamedTuple):
    """The centres of the green spots, which may be the start, and of the red ones, which may be goals."""

    green: list[Point]
    red: list[Point]


def find_marks(pixels: Pixels, inked: Mask) -> tuple[Marks, Mask]:
    """The middles of the green and red spots, and their pixels."""
    red, green, blue = (pixels[..., channel].astype(np.int16) for channel in range(3))
    hues = (
        (green - red > _GREEN_LEAD) & (green - blue > 15 + (green - red) // 10),
        (red - green > _RED_LEAD) & (red - blue > _RED_LEAD) & (2 * (green - blue) < red - blue),
    )
    marked = np.zeros(red.shape, np.bool_)
    # Thin green or red walls are vivid only where they meet, and spots so small are no marks.
    tinged = (green - np.maximum(red, blue) > _GREEN_TINGE, red - np.maximum(green, blue) > _RED_TINGE)
    spots = []
    for hue, tinge in zip(hues, tinged, strict=True):
        tinted_walls = tinge[inked].sum() > max(0.6 * inked.sum(), 3 * hue.sum())
        spots.append(_spots(hue & grown(~grown(~hue, 2), 3) if tinted_walls else hue, marked))
    return Marks(*spots), marked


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
        solid = ndimage.distance_transform_edt(np.pad(part, 1)).max() >= _BLOB_RADIUS * long
        if solid or part.mean() > _BLOB_FILL:  # a blob or a letter, but not a bent line
            spots.append((box, part))
    if len(spots) > _MOST_MARKS or sum(part.sum() for _, part in spots) < 0.5 * areas.sum():
        return []
    middles = []
    for box, part in spots:
        marked[box] |= part
        row, col = np.argwhere(part).mean(axis=0) + 0.5
        middles.append((box[0].start + row, box[1].start + col))
    return middles


def fringes(inked: Mask, marked: Mask) -> Mask:
    """The grey specks that JPEG leaves round a mark."""
    if not marked.any():
        return marked
    around = grown(~grown(~marked, 2), 5)
    labels, _ = pieces(inked)
    reaching = np.bincount(labels[~around], minlength=labels.max() + 1) > 0
    return np.asarray(~reaching[labels] & around)


def barriers(passed: Mask, walls: Mask, ends: NDArray[np.float64], corridor: float) -> list[Point]:
    """Where colour that was taken for floor reaches from wall to wall, away from the ends."""
    reach = 1 if corridor < 8 else 2  # JPEG leaves a seam between two colours
    labels, boxes = pieces(np.pad(walls, reach))
    walls = np.array([False, *(max(sides(box)) >= 0.7 * corridor for box in boxes)])[labels]  # no specks
    labels, boxes = pieces(np.pad(passed, reach))
    places = []
    for label, box in enumerate(boxes, 1):
        if max(sides(box)) < 0.3 * corridor:
            continue
        wider = tuple(slice(side.start - reach, side.stop + reach) for side in box)
        part = labels[wider] == label
        points = np.argwhere(part) + [side.start - reach + 0.5 for side in wider]
        if len(pieces(grown(part, reach) & walls[wider])[1]) < 2:
            continue
        if all(np.hypot(*(points - end).T).min() > corridor for end in ends):
            places.append(tuple(points[len(points) // 2]))
    return places


def decoration(depths: Pixels, smeared: Pixels, inked: Mask, marked: Mask) -> tuple[Mask, bool]:
    """The pixels that are floor although they are inked; and whether the walls have several colours.

    Ink of another colour is wall too, unless the main colour makes a whole maze without it.
    """
    around = grown(marked, 3) if marked.any() else marked
    places = np.flatnonzero(rim(inked) & ~around)  # so that a solid backdrop counts for little
    places = places[:: len(places) // 20_000 + 1]
    if not len(places):
        return marked, False
    # JPEG smears hue over a few pixels, so a line's own is seen only when its lightness is smeared too.
    sample = smeared.reshape(-1, 3)[places].astype(np.float32)
    grey, usual = np.ones(3, np.float32), np.median(sample, axis=0)
    coloured = differs(sample, grey, _TINGED).mean()
    sharp = depths.reshape(-1, 3)[places].astype(np.float32)
    black, vivid = (np.ptp(sharp, axis=1) < 20) & (sharp[:, 0] > 200), differs(sharp, grey, _VIVID)
    motley = differs(sample, usual, _OTHER_HUE).mean() > 0.005
    motley |= black.mean() > 0.1 and vivid.mean() > 0.001
    for tint in (grey, usual) if motley else ():
        other = _off_tint(depths, tint, np.asarray(depths.any(axis=2)))
        if coloured > 0.5:
            other &= grown(_off_tint(smeared, tint, other), 1)
            if len(pieces(inked & ~other)[1]) > len(pieces(inked)[1]) + 5:  # it is part of the walls
                continue
        if _only_in_corridors(other & inked & ~around, inked & ~other & ~marked):
            return marked | other, False
    fringe = _off_tint(depths, usual, around)
    wall = np.percentile(sharp, 90, axis=0)  # a mark's hue bleeds into the walls beside it, which must stay
    fringe[fringe] = np.linalg.norm(depths[fringe] - wall, axis=1) > 0.3 * np.linalg.norm(wall)
    return marked | fringe, bool(motley)


def _off_tint(depths: Pixels, tint: NDArray[np.float32], where: Mask) -> Mask:
    other = np.zeros_like(where)
    other[where] = differs(depths[where].astype(np.float32), tint, _OFF_TINT)
    return other


def differs(depths: NDArray[np.float32], tint: NDArray[np.float32], noise: int) -> Mask:
    """Whether each colour is more than a paler or deeper form of ``tint``."""
    whole = np.einsum("ij,ij->i", depths, depths)
    aside = whole - (depths @ tint) ** 2 / max(float(tint @ tint), 1)
    leeway = (
        _GREY_LEEWAY if np.ptp(tint) < 0.2 * tint.max() else _HUE_LEEWAY
    )  # grey survives compression best
    return np.asarray(aside > np.maximum(leeway**2 * whole, noise**2))


def _only_in_corridors(other: Mask, main: Mask) -> bool:
    """Whether the ``other`` ink keeps to the corridors of the ``main`` ink, as a route does."""
    if not other.any() or not main.any():
        return bool(main.any())
    box = bounds(main)
    if np.prod(sides(box)) < 0.5 * np.prod(sides(bounds(main | other))):
        return False
    within = other[box]
    if within.sum() < 0.01 * main.sum():
        return True
    if rim(within).sum() > 2 * rim(main).sum():  # no route is so much longer than the walls
        return False
    thickness = 2 * within.sum() / measures.perimeter(within)
    width = min(corridor_width(main), 3 * corridor_width(main | other) + thickness)
    joined = grown(main[box], 1)[within].any()  # if not, the route may well cross some open spaces
    return bool(grown(main[box], int(_ROUTE_REACH * width + 1))[within].mean() > (0.9 if joined else 0.6))
