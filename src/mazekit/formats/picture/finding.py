"""Connected-component analysis, to find the maze among frames, window borders, titles and labels.

Each piece of ink is scored by its *intricacy*: the length of outline well inside its bounding box, over the
square root of its thickness. A maze's walls score high; frames, bars and backdrops score low. The best piece
is then joined by those that look like more of the same walls.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mazekit.formats.picture.measures import Box, Mask, bounds, corridor_width, perimeter, pieces, rim, sides

Labels = NDArray[np.int32]  # the number of each pixel's piece, from 1
Spans = NDArray[np.int64]  # for each piece and axis, where it starts and stops
Figures = NDArray[np.float64]  # a number for each piece

_LARGEST = 8  # only so many of the largest pieces can be frames
_CLUSTERS = 30  # so many letters may be more intricate than a very small maze
_LEAST_HOLE, _HOLE_PERIMETER = 0.2, 2.1  # of a frame: share of its box; perimeter / (rows + cols)
_RECTANGULAR = 0.9  # a hole that fills less of its own box is round
_FRAMED_SHARE = 0.5  # of the greatest intricacy, which a frame's content needs; a face or a logo has less
_RIVAL_SHARE = 0.6  # of the maze's intricacy: a piece left out with more may be a second maze
_MOST_THICKER = 2.5  # times the first piece's thickness, for another piece of the same walls


class Found(NamedTuple):
    """A part of the picture that may be the maze. Its masks are cropped to ``box``."""

    box: Box
    ink: Mask  # all of it within the box, but for arrows from outside
    walls: Mask  # without letters, arrows and specks
    corridor: float
    rivals: bool  # whether as much ink again was left out, in one piece
    ringed: bool = False  # whether a frame that is no rectangle was left out


def candidates(ink: Mask) -> Iterator[Found]:
    """The maze without any frame; then, since a frame may be its outer wall, with the innermost one."""
    labels, boxes = pieces(ink)
    spans, thickness, intricacy = _measured(labels, boxes)
    extents = np.diff(spans)[..., 0]
    usable = np.ones(len(boxes), np.bool_)
    frame, ringed = None, False
    for index in np.argsort(-extents.prod(axis=1))[:_LARGEST]:
        if usable[index] and (hole := _hole(labels, boxes[index], index + 1)):
            within = usable & _within(spans, np.array([(side.start, side.stop) for side in hole[0]]), 0)
            others = usable & (np.arange(len(boxes)) != index)
            if within.any() and intricacy[within].max() > _FRAMED_SHARE * intricacy[others].max():
                usable, frame, ringed = within, index, hole[1] < _RECTANGULAR
    yield _gather(labels, spans, usable, thickness, intricacy * usable)._replace(ringed=ringed)
    if frame is not None:
        usable[frame] = True
        yield whole(np.r_[False, usable][labels])


def clusters(ink: Mask) -> Iterator[Found]:
    """The small groups of pieces that could each be a maze, the most intricate first."""
    labels, boxes = pieces(ink)
    spans, thickness, intricacy = _measured(labels, boxes)
    usable = np.diff(spans)[..., 0].prod(axis=1) < 0.05 * ink.size
    for _ in range(_CLUSTERS):
        if not usable.any():
            return
        found = _gather(labels, spans, usable, thickness, intricacy * usable)
        yield found
        usable &= ~_within(spans, np.array([(side.start, side.stop) for side in found.box]), 0)


def _measured(labels: Labels, boxes: list[Box]) -> tuple[Spans, Figures, Figures]:
    """Each piece's span on both axes, its thickness and its intricacy."""
    spans = np.array([[(side.start, side.stop) for side in box] for box in boxes])
    edge = rim(ink := labels > 0)
    areas, outlines = (np.bincount(labels[part], minlength=len(spans) + 1)[1:] for part in (ink, edge))
    thickness = areas / outlines
    return spans, thickness, (_inner_outlines(labels, edge, spans) + 0.1 * outlines) / np.sqrt(thickness)


def whole(ink: Mask, box: Box | None = None) -> Found:
    """All the ink as one maze."""
    box = box or bounds(ink)
    return Found(box, ink[box], ink[box], corridor_width(ink[box]), False)


def _within(spans: Spans, outer: Spans, slack: float) -> Mask:
    inside = (spans[..., 0] >= outer[:, 0] - slack) & (spans[..., 1] <= outer[:, 1] + slack)
    return np.asarray(inside.all(axis=1))


def _hole(labels: Labels, box: Box, label: int) -> tuple[Box, float] | None:
    """The box of the empty space inside a frame, and the share of it that is empty; None if no frame."""
    spaces, count = ndimage.label(np.pad(labels[box] != label, 1, constant_values=True))
    if count < 2:
        return None
    areas = np.bincount(spaces.ravel())[2:]
    hole = (spaces == areas.argmax() + 2)[1:-1, 1:-1]
    inner = bounds(hole)
    if areas.max() < _LEAST_HOLE * hole.size or perimeter(hole) > _HOLE_PERIMETER * sum(sides(inner)):
        return None
    rows, cols = (slice(a.start + b.start, a.start + b.stop) for a, b in zip(box, inner, strict=True))
    return (rows, cols), float(hole[inner].mean())


def _gather(labels: Labels, spans: Spans, usable: Mask, thickness: Figures, intricacy: Figures) -> Found:
    """Start from the most intricate piece, and add those that look like more of the same walls."""
    ink = labels > 0
    extents = np.diff(spans)[..., 0]
    seed = int(np.where(usable, intricacy, -np.inf).argmax())
    outer = spans[seed]
    corridor = corridor_width(ink[slice(*outer[0]), slice(*outer[1])])
    alike = usable & (thickness < _MOST_THICKER * thickness[seed])
    length = extents.max(axis=1)
    chosen = np.arange(len(spans)) == seed
    for _ in range(_LARGEST):
        apart = np.maximum(spans[..., 0] - outer[:, 1], outer[:, 0] - spans[..., 1]).max(axis=1)
        overhangs = (spans - outer) * (-1, 1)
        # The two sides of a route interlock, or else face each other squarely across one corridor.
        facing = (apart <= 1.3 * corridor + 1) & (np.abs(overhangs).max(axis=2).min(axis=1) <= corridor / 2)
        interlocked = (apart < 0) & (overhangs.min(axis=(1, 2)) < 2 * corridor + 3 * thickness[seed])
        large = length >= min(0.3 * np.diff(outer).max(), 0.7 * np.diff(outer).min())
        more = alike & large & (facing | interlocked) & ~chosen
        if not more.any():
            break
        chosen |= more
        outer = np.stack([spans[chosen, :, 0].min(axis=0), spans[chosen, :, 1].max(axis=0)], axis=1)
    box = slice(*outer[0].tolist()), slice(*outer[1].tolist())
    corridor = corridor_width(ink[box])
    chosen |= usable & _within(spans, outer, 1) & (length >= 0.95 * corridor)
    rivals = bool((intricacy[~chosen] > _RIVAL_SHARE * intricacy[seed]).any())
    arrows = ~chosen & ~_within(spans, outer, corridor / 4) & (length < 6 * corridor)  # they poke into a gap
    ink, walls = (np.r_[False, kept][labels[box]] for kept in (~arrows, chosen))
    return Found(box, ink, walls, corridor, rivals)


def _inner_outlines(labels: Labels, edge: Mask, spans: Spans) -> Figures:
    """How much outline each piece has well within its box, where frames, bars and backdrops have none."""
    stride = edge.size // 2_000_000 * 2 + 1
    places = np.stack(np.divmod(np.flatnonzero(edge)[::stride], edge.shape[1]), axis=1)
    owners = labels[tuple(places.T)] - 1
    inner = np.abs(places + 0.5 - spans.mean(axis=2)[owners]) < 0.35 * np.diff(spans)[owners, :, 0]
    lengths = np.bincount(owners, stride * inner.all(axis=1), len(spans))
    extents = np.diff(spans)[..., 0]
    return np.asarray(lengths * np.minimum(1, 4 * extents.min(axis=1) / extents.max(axis=1)))  # nor a rule


def inside_surround(found: Found) -> Found | None:
    """The maze alone, when the margin is as dark as its outer wall and the gaps end blindly against it."""
    rooms, count = ndimage.label(np.pad(~found.ink, 1, constant_values=True))
    if count < 2 or found.ink[rim(np.ones_like(found.ink))].mean() < 0.9:  # an askew wall is no margin
        return None
    floor = (rooms == np.bincount(rooms.ravel())[2:].argmax() + 2)[1:-1, 1:-1]
    box = bounds(floor)
    if floor.sum() < 0.95 * (~found.ink[box]).sum():  # it is one of the walls' two halves, taken for floor
        return None
    stubs = []
    for axis in (1, 0):
        widths = floor[box].sum(axis=axis)
        for inward in (widths, widths[::-1]):
            depth = int((inward > 2.5 * max(inward[0], found.corridor)).argmax())
            narrow = inward[0] <= 3 * found.corridor
            abrupt = inward[depth : depth + 3].max() > 0.4 * floor[box].shape[axis]
            straight = inward[depth // 3] > 0.6 * inward[2 * depth // 3]  # a wedge is an askew wall
            straight &= depth > min(2, found.corridor / 8)
            stubs.append(depth if narrow and abrupt and straight else 0)
    wall = max(stubs)
    if not wall:
        return None
    top, bottom, left, right = (0 if stub else wall for stub in stubs)
    crop = (
        slice(max(0, box[0].start - top), min(box[0].stop + bottom, floor.shape[0])),
        slice(max(0, box[1].start - left), min(box[1].stop + right, floor.shape[1])),
    )
    rows, cols = (slice(a.start + b.start, a.start + b.stop) for a, b in zip(found.box, crop, strict=True))
    return whole(found.ink, crop)._replace(box=(rows, cols))
