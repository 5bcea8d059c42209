"""Undo three ways of drawing that hide which pixels are wall.

They are grid lines ruled between tiles, a route drawn in the walls' colour, and walls drawn as outlines.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from mazekit.formats.picture.ink import WallReading
from mazekit.formats.picture.lattice import Lines
from mazekit.formats.picture.layout import Layout, in_tiles, lay_out
from mazekit.formats.picture.measures import Mask, bounds, grown, perimeter, pieces
from mazekit.formats.picture.outline import of_tiles

_LEAST_TILES, _LEAST_FLOOR = 5, 0.25  # of a ruled maze: tiles along each side, and the share that are floor
_RULED = 0.9  # of the sides between floor tiles: if more have a line, those lines are ruling
_HOLLOW_OUTLINE, _MOST_FILLED = 0.35, 0.7  # hollow walls: least share of the perimeter; most of their box


def ruled_tiles(seen: WallReading) -> Layout | None:
    """The layout without grid lines, if those run between all the floor tiles or only through the walls."""
    for solid, reach in _without_ruling(seen.bold):
        # Ruling adds to the walls' width, so that tiles can pass for rooms with thick walls between them.
        tiles = _as_tiles(lay_out(solid, seen.marks), solid)
        floor = tiles.outline.floor
        scant = min(floor.shape) < _LEAST_TILES or floor.mean() < _LEAST_FLOOR
        if tiles.cracked is not None or tiles.corridor <= 4 * reach or scant:
            continue
        cracked = (solid & ~seen.bold).sum() > 0.01 * solid.sum()
        ruled = _ruled_share(tiles, seen.walls, reach) > _RULED
        if ruled or (cracked and not _ruled_share(tiles, seen.bold, reach)):
            return tiles._replace(ink=solid, ruled=True, notes=("the lines between the tiles are not walls",))
    return None


def _as_tiles(layout: Layout, walls: Mask) -> Layout:
    if not layout.thin:
        return layout
    tiles = in_tiles(layout)
    return tiles._replace(outline=of_tiles(_sampled(walls, _middles(tiles.rows), _middles(tiles.cols))))


def _middles(lines: Lines) -> Lines:
    return (lines[1:] + lines[:-1]) / 2


def _sampled(mask: Mask, rows: Lines, cols: Lines) -> Mask:
    return mask.take(rows.astype(int), 0, mode="clip").take(cols.astype(int), 1, mode="clip")


def _without_ruling(walls: Mask) -> Iterator[tuple[Mask, int]]:
    """Morphological closing and opening, ever wider, to remove lines; each result comes with its radius."""
    solid = walls
    for axis in (0, 1):  # a quick way out for thin walls: are there any squares of four pixels a side?
        solid = np.logical_and.reduce([np.roll(solid, shift, axis) for shift in range(4)])
    if solid.sum() <= 0.05 * walls.sum():
        return
    box = bounds(walls)
    for reach in (1, 2, 4):
        solid = grown(~grown(~grown(walls, reach), 2 * reach), reach)
        if solid.sum() <= 0.3 * walls.sum() or (~solid[box]).sum() < 0.3 * (~walls[box]).sum():
            return
        if (solid != walls).sum() > 0.01 * walls.sum():
            yield solid, reach


def _ruled_share(tiles: Layout, ink: Mask, reach: int) -> float:
    """The share of the sides between two floor tiles that have a line on them."""
    near, floor, rows, cols = grown(ink, reach), tiles.outline.floor, tiles.rows, tiles.cols
    lined = np.r_[
        _sampled(near, rows[1:-1], _middles(cols))[floor[1:] & floor[:-1]],
        _sampled(near, _middles(rows), cols[1:-1])[floor[:, 1:] & floor[:, :-1]],
    ]
    return float(lined.sum() / max(1, len(lined)))


def without_route(layout: Layout, passed: Mask) -> Mask | None:
    """The walls without a route that is drawn in their colour; None if there is no such route.

    A maze's walls form two pieces that reach from gap to gap, so the smallest of three is a route.
    """
    gaps, walls = layout.outline.gaps, layout.ink
    if walls is None or not 2 <= len(gaps) <= 4 or layout.corridor < 4:
        return None
    labels, _ = pieces(walls | passed)  # JPEG leaves a thin line its hue only here and there
    tiles, reach = in_tiles(layout) if layout.thin else layout, int(2.5 * layout.corridor)
    nearby = []
    for row, col in (gaps[0], gaps[-1]):
        top, left = int(_middles(tiles.rows)[row]), int(_middles(tiles.cols)[col])
        nearby.append(labels[max(0, top - reach) : top + reach + 1, max(0, left - reach) : left + reach + 1])
    numbers = np.setdiff1d(np.intersect1d(nearby[0], nearby[1]), [0])
    if len(numbers) != 3:
        return None
    route = min((labels == number for number in numbers), key=np.count_nonzero)
    return walls & ~route if (walls & route).any() else None


def filled_in(walls: Mask) -> Mask | None:
    """Walls drawn as outlines, made solid. None if the enclosed spaces are too few or too large for that."""
    rooms, _ = ndimage.label(np.pad(~walls, 1, constant_values=True))
    areas = np.bincount(rooms.ravel())
    filled = ((rooms != 1) & (rooms != areas[1:].argmax() + 1))[1:-1, 1:-1]
    hollows = filled & ~walls
    lined = perimeter(hollows) > _HOLLOW_OUTLINE * perimeter(walls)  # every line has a hollow on one side
    return filled if hollows.any() and lined and filled[bounds(filled)].mean() < _MOST_FILLED else None
