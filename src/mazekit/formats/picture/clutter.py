"""Erase ink that hides a gap but is no wall: an arrow in it, or a window's edge across it."""

from __future__ import annotations

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from mazekit.formats.picture.finding import Found
from mazekit.formats.picture.measures import Mask, bounds, corridor_width, grown, pieces, run_lengths, sides
from mazekit.formats.picture.outline import closed

_LONGEST_ARROW = 6  # corridors
_SPANNING_DISC = 4  # corridors: the radius of a disc that hardly dips into a gap
_STICKS_OUT = 0.4  # corridors beyond the walls
_UNLIKE = 1.6  # times as thick as the walls, or as thin
_MOSTLY_WALL = 0.7  # of an outer wall's length
_WIDEST_GAP = 2.5  # corridors
_MOST_INK = 0.7  # of a maze's box; with more, its floor was taken for the walls

EDGE_NOTE = "the unbroken edge that shuts a gap is a window's, not a wall"


def without_arrows(found: Found) -> Found | None:
    """The maze without the small pieces at its edge that are not shaped like wall; None if it has none."""
    # With a disc wider than the walls' box, this is no maze, and closing it would take seconds.
    if found.corridor < 4 or _SPANNING_DISC * found.corridor > max(found.ink.shape):
        return None
    radius = ndimage.distance_transform_edt(np.pad(found.ink, 1))[1:-1, 1:-1]
    stroke = float(np.median(radius[found.walls & (radius == ndimage.maximum_filter(radius, 3))]))
    longest = min(_LONGEST_ARROW * found.corridor, 0.4 * max(radius.shape))
    labels, boxes = pieces(found.ink)
    walls = np.array([False, *(max(sides(box)) >= longest for box in boxes)])[labels]
    if stroke >= 3:  # a morphological opening parts thick walls from a thin arrow that touches them
        walls &= grown(radius > stroke / 2 + 0.5, int(stroke / 2 + 1.5))
    labels, boxes = pieces(found.ink & ~walls)
    if not boxes or walls.sum() < 0.7 * found.ink.sum():
        return None
    within = closed(walls, _SPANNING_DISC * found.corridor)
    beyond = ndimage.distance_transform_edt(~within)
    depth = ndimage.distance_transform_edt(np.pad(within, 1))[1:-1, 1:-1]
    ink = found.ink.copy()
    for label, box in enumerate(boxes, 1):
        part, length = labels[box] == label, max(sides(box))
        if length >= longest or depth[box][part].min() > found.corridor / 2 + 2 * stroke:
            continue
        thickness = radius[box][part].max()
        thin = thickness < stroke / _UNLIKE and beyond[box][part].max() > _STICKS_OUT * found.corridor
        short = length < 0.8 * found.corridor and not (grown(walls[box], 1) & part).any()
        if thin or short or thickness > _UNLIKE * stroke + 0.5 or _is_pointed(part):
            ink[box] &= ~part
    if (ink == found.ink).all() or not (ink & found.walls).any():
        return None
    crop = bounds(ink & found.walls)
    rows, cols = (slice(a.start + b.start, a.start + b.stop) for a, b in zip(found.box, crop, strict=True))
    return found._replace(box=(rows, cols), ink=ink[crop], walls=(ink & found.walls)[crop])


def _is_pointed(part: Mask) -> bool:
    """Whether a shape is symmetric about its principal axis, but not end for end, as an arrow is."""
    points = np.argwhere(part) - np.argwhere(part).mean(axis=0)
    points = points @ np.linalg.eigh(points.T @ points)[1]  # across, then along
    tree = KDTree(points)
    across, along = (np.percentile(tree.query(points * flip)[0], 95) for flip in ((-1, 1), (1, -1)))
    return bool(across < 1.2 + 0.02 * max(part.shape) < along)


def without_window_edge(walls: Mask) -> Mask | None:
    """The walls without the solid bands round them, if one lies against an outer wall and shuts its gap."""
    box = bounds(walls)
    ink = walls[box]
    # Each list has the top, right, bottom and left, which are the top after so many quarter turns.
    bands = [int(np.rot90(ink, turns).all(axis=1).argmin()) for turns in range(4)]
    rest = ink[bands[0] : len(ink) - bands[2], bands[3] : ink.shape[1] - bands[1]]
    if not any(bands) or not rest.any() or rest.mean() > _MOST_INK:
        return None
    rows, cols = bounds(rest)
    apart = [rows.start, rest.shape[1] - cols.stop, len(rest) - rows.stop, cols.start]
    gapped = [_gapped_wall(np.rot90(rest[rows, cols], turns)) for turns in range(4)]
    if not any(band and wall for band, wall in zip(bands, gapped, strict=True)):
        return None
    # On a side with no gap, the band includes the maze's own wall.
    top, right, bottom, left = (
        band + space - (0 if wall or space else min(band, max(gapped)))
        for band, space, wall in zip(bands, apart, gapped, strict=True)
    )
    kept = np.zeros_like(walls)
    crop = slice(top, len(ink) - bottom), slice(left, ink.shape[1] - right)
    kept[box][crop] = ink[crop]
    return kept


def _gapped_wall(ink: Mask) -> int:
    """The thickness of a straight wall along the top that has one or two gaps; 0 if there is none."""
    thickness = 0
    for row in ink[: len(ink) // 4]:
        if row.mean() < _MOSTLY_WALL or not 1 <= len(run_lengths(~row[None])) <= 2:
            break
        thickness += 1
    if thickness and run_lengths(~ink[:thickness]).max() > _WIDEST_GAP * corridor_width(ink) + 1:
        return 0  # the wedge of floor beside a wall that is slightly askew
    return thickness
