"""Tell the inside of a maze from the outside, and find the gaps in its outer wall.

The method is a morphological opening with a flood fill: the outside is wherever a shape too wide for the
corridors can reach from the picture's edge. A gap is a stretch of the inside's edge that is floor.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mazekit.coordinates import Cell
from mazekit.formats.picture.measures import Mask, grown, pieces, rim

_MOST_OPEN = 0.35  # of the edge: with more floor on it, there is no outer wall
_RAGGED = 0.08  # of the edge: with more floor on it, in over two gaps, the maze's box is the better outline
_DISC_RADII = (1.1, 2.5)  # corridors; the second is for a wide entrance
_STRIP, _LEAST_STRIP = 2, 4  # tiles: how deep a corridor along the edge lies; more than the corners can hold


class Outline(NamedTuple):
    """A maze's extent, floor and gaps, with an entry for each tile or pixel."""

    floor: Mask
    inside: Mask  # the floor and the walls
    gaps: list[Cell]  # the middle of each, in reading order
    walled: bool  # whether there is an outer wall
    unity: float  # the share of the floor that is in its largest part
    joined: bool = False  # whether there are two gaps, both on that part
    boxed: Outline | None = (
        None  # the whole box, if what was taken for outside may be corridors along its edge
    )


def of_tiles(tiles: Mask) -> Outline:
    """The outline found with a square of 3x3 tiles; or the whole box, if the maze fills that."""
    boxed = _outline(~tiles, np.ones_like(tiles), tiles, 1)
    free = ~grown(np.pad(tiles, 3), 1)
    bays = free[4:-4, 4:-4] & rim(np.ones_like(tiles[1:-1, 1:-1]))
    if boxed.walled and len(boxed.gaps) <= 2 and not bays.any():
        return boxed
    inside = ~grown(ndimage.label(free)[0] == 1, 1)[3:-3, 3:-3]
    shaped = _outline(~tiles, inside, tiles, 1)
    ragged = len(shaped.gaps) > 2 and (rim(inside) & shaped.floor).sum() > _RAGGED * rim(inside).sum()
    if not shaped.walled or ragged:
        return boxed
    beyond = ~inside & ~tiles
    shallow = not beyond[_STRIP:-_STRIP, _STRIP:-_STRIP].any()
    if shallow and (rim(np.ones_like(tiles)) & beyond).sum() > _LEAST_STRIP:
        return shaped._replace(boxed=boxed._replace(walled=False))
    return shaped


def closed(walls: Mask, radius: float) -> Mask:
    """All that a disc cannot reach from outside."""
    pad = int(radius) + 2
    free, _ = ndimage.label(ndimage.distance_transform_edt(~np.pad(walls, pad)) > radius)
    return np.asarray((ndimage.distance_transform_edt(free != 1) > radius + 1)[pad:-pad, pad:-pad] | walls)


def of_pixels(walls: Mask, floor: Mask, corridor: float) -> Outline:
    """The outline found with a disc that is too wide for the corridors."""
    outlines = []
    for radius in (size * corridor + 1 for size in _DISC_RADII):
        outlines.append(_outline(floor, closed(walls, radius), walls, corridor))
        if len(outlines[-1].gaps) <= 2 and outlines[-1].floor.any():
            return outlines[-1]
    return outlines[0]


def _outline(floor: Mask, inside: Mask, walls: Mask, corridor: float) -> Outline:
    floor = floor & inside
    edge = rim(inside)
    rooms, count = ndimage.label(floor)
    if not count:
        return Outline(floor, inside, [], False, 0.0)
    areas = np.bincount(rooms[floor], minlength=count + 1)
    mouths = _mouths(rooms, edge, walls)
    main = [cell for room, cell in mouths if room == areas.argmax()]
    # The other rooms that open outwards are dents in the outline, unless they are large or deep.
    real = np.ones(count + 1, np.bool_)
    if not inside.all():
        real[[room for room, _ in mouths]] = False
        real |= areas >= min(areas.max(), max(0.05 * areas.sum(), 2 * corridor**2))
        if corridor > 1:  # on a lattice, a notch in the outline is as deep as a corridor
            widths = np.bincount(rooms[edge], minlength=count + 1)
            real |= (areas > 0.7 * corridor * widths) & (areas > 0.3 * corridor**2)
    gaps = main if len(main) >= 2 else [cell for room, cell in mouths if real[room]]
    floor &= real[rooms]
    walled = (edge & floor).sum() < _MOST_OPEN * edge.sum()
    unity = float(areas.max() / areas[real].sum())
    return Outline(floor, inside & (floor | (rooms == 0)), sorted(gaps), bool(walled), unity, len(main) == 2)


def _mouths(rooms: NDArray[np.int32], edge: Mask, walls: Mask) -> list[tuple[int, Cell]]:
    """The room and the middle of each stretch of the edge that is floor."""
    labels, boxes = pieces(edge & ~walls)
    mouths: list[tuple[int, Cell]] = []
    for label, box in enumerate(boxes, 1):
        numbers = rooms[box] * (labels[box] == label)
        for room in np.unique(numbers[numbers > 0]):
            cells = np.argwhere(numbers == room)
            row, col = cells[((cells - cells.mean(axis=0)) ** 2).sum(axis=1).argmin()]
            mouths.append((int(room), (box[0].start + int(row), box[1].start + int(col))))
    return mouths


def of_field(walls: Mask) -> Outline:
    """The outline of walls that nothing encloses: all of the picture is inside."""
    areas = np.bincount(ndimage.label(~walls)[0][~walls], minlength=1)
    return Outline(~walls, np.ones_like(walls), [], False, areas.max() / max(1, areas.sum()))
