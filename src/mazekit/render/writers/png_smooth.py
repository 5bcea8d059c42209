"""Anti-aliasing by supersampling, since Pillow draws shapes with hard edges.

Each patch of the picture that the shapes touch is enlarged, drawn on, and shrunk again.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw

from mazekit.render.scene.flattening import batches
from mazekit.render.scene.palette import rgb
from mazekit.render.scene.shapes import Circles, Mosaic, Numbers, Polygons

_ZOOM = 4
_PATCH = 256  # pixels a side, which bounds the memory
_TINY_TILE = 8  # pixels across; the edges of a smaller piece of a mosaic are not worth smoothing


def bounds(points: Numbers, reach: float) -> Numbers:
    """Each item's left, top, right and bottom."""
    points = points.reshape(len(points), -1, 2)
    return np.hstack([points.min(axis=1) - reach, points.max(axis=1) + reach])


def _patches(
    canvas: Image.Image, points: Numbers, reach: float
) -> Iterator[tuple[ImageDraw.ImageDraw, Numbers, Numbers]]:
    """A pen for each enlarged patch, and the items that touch it: in its coordinates, and by number."""
    boxes = bounds(points, reach + 1)
    for y in range(0, canvas.height, _PATCH):
        band = np.flatnonzero((boxes[:, 1] < y + _PATCH) & (boxes[:, 3] > y))
        lefts, rights = boxes[band, 0], boxes[band, 2]
        for x in range(0, canvas.width if len(band) else 0, _PATCH):
            near = band[(lefts < x + _PATCH) & (rights > x)]
            if not len(near):
                continue
            left, top = np.maximum(boxes[near, :2].min(axis=0), (x, y)).astype(int).tolist()
            right, bottom = (
                np.minimum(boxes[near, 2:].max(axis=0) + 1, (x + _PATCH, y + _PATCH)).astype(int).tolist()
            )
            size = (right - left) * _ZOOM, (bottom - top) * _ZOOM
            patch = canvas.crop((left, top, right, bottom)).resize(size, Image.Resampling.NEAREST)
            yield ImageDraw.Draw(patch), (points[near] - (left, top)) * _ZOOM, near
            canvas.paste(patch.reduce(_ZOOM), (left, top))


def _radius(radius: float) -> float:
    return max(radius * _ZOOM - 0.5, 0.01)  # Pillow inks the pixels on both edges of a shape


def _whole(points: Numbers) -> list[list[int]]:
    rows: list[list[int]] = np.floor(points).astype(int).reshape(len(points), -1).tolist()
    return rows


def _stroke(pen: ImageDraw.ImageDraw, ends: Numbers, colour: str, width: float) -> None:
    radius, ink = _radius(width / 2), rgb(colour)
    first, last = ends[:, 0], ends[:, 1]
    along = last - first
    across = along[:, ::-1] * (radius, -radius) / np.maximum(np.hypot(*along.T), 1e-9)[:, None]
    for corners in _whole(np.hstack([first + across, last + across, last - across, first - across])):
        pen.polygon(corners, ink)
    loose = (first != np.roll(last, 1, axis=0)).any(axis=1)  # a join needs only one disc
    for box in _whole(bounds(np.vstack([first[loose], last]), radius)):
        pen.ellipse(box, ink)


def segments(canvas: Image.Image, ends: Numbers, colour: str, width: float) -> None:
    if len(ends):
        for pen, near, _ in _patches(canvas, ends.reshape(-1, 2, 2), width / 2):
            _stroke(pen, near, colour, width)


def polygons(canvas: Image.Image, shape: Polygons) -> None:
    for pen, near, _ in _patches(canvas, shape.points, shape.width / 2):
        for corners, pixels in zip(near, _whole(near), strict=True):
            if shape.fill:
                pen.polygon(pixels, shape.fill)
            if shape.stroke:
                _stroke(
                    pen, np.stack([corners, np.roll(corners, -1, axis=0)], axis=1), shape.stroke, shape.width
                )


def circles(canvas: Image.Image, shape: Circles) -> None:
    radius = shape.radius + (shape.width / 2 if shape.stroke else 0)
    rim = max(1, round(shape.width * _ZOOM))
    for pen, near, _ in _patches(canvas, shape.centres, radius):
        for box in _whole(bounds(near, _radius(radius))):
            pen.ellipse(box, shape.fill, shape.stroke, rim)


def mosaic(canvas: Image.Image, shape: Mosaic) -> None:
    """All groups go on a patch before it shrinks, or the paper would show along the edges that they share."""
    if not shape.smooth and np.ptp(shape.groups[-1][0][0], axis=0).max() < _TINY_TILE:
        for points, colours in shape.groups:
            _fill(ImageDraw.Draw(canvas), points, colours)
        return
    boxes = np.concatenate([bounds(points, 0) for points, _ in shape.groups]).reshape(-1, 2, 2)
    for pen, near, numbers in _patches(canvas, boxes, 0):
        shift = (near[0, 0] - boxes[numbers[0], 0] * _ZOOM).round()
        for points, colours in shape.groups:
            own = numbers[(numbers >= 0) & (numbers < len(points))]
            _fill(pen, points[own] * _ZOOM + shift, colours[own])
            numbers = numbers - len(points)


def _fill(pen: ImageDraw.ImageDraw, points: Numbers, colours: Numbers) -> None:
    for some, inks in zip(batches(points), batches(colours @ np.array([1, 1 << 8, 1 << 16])), strict=True):
        for corners, ink in zip(_whole(some + 1e-6), inks.tolist(), strict=True):
            pen.polygon(corners, ink)
