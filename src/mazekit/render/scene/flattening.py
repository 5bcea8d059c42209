"""What the writers share: flattening a scene's nested transforms, and writing coordinates as text.

A scene may hold other scenes, each moved and scaled by a `Placed`. Flattening applies those, so that a writer
sees one list of shapes in one coordinate system.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np

from mazekit.render.scene.shapes import (
    Circles,
    ColourGrid,
    Lines,
    Mosaic,
    Numbers,
    Placed,
    Polygons,
    Rects,
    Scene,
    Strokes,
    Text,
)

Plain = Rects | ColourGrid | Lines | Polygons | Strokes | Mosaic | Circles | Text

_BATCH = 20_000
_SPARE_ZEROS = re.compile(r"\.00|(?<=\.\d)0")


def plain_shapes(scene: Scene, x: float = 0, y: float = 0, scale: float = 1) -> Iterator[Plain]:
    """The shapes that are not empty, from back to front, in the outermost scene's units."""

    def moved(points: Numbers | tuple[float, ...]) -> Numbers:
        array = np.asarray(points, float)
        return (
            array
            if (x, y, scale) == (0, 0, 1)
            else (array.reshape(-1, 2) * scale + (x, y)).reshape(array.shape)
        )

    for shape in scene.shapes:
        match shape:
            case Placed():
                yield from plain_shapes(
                    shape.scene, x + shape.x * scale, y + shape.y * scale, scale * shape.scale
                )
            case Text() if shape.text:
                yield shape._replace(x=x + shape.x * scale, y=y + shape.y * scale, size=shape.size * scale)
            case ColourGrid() if shape.colours.size:
                yield shape._replace(box=tuple(moved(shape.box).tolist()))
            case Rects() if np.size(shape.boxes):
                yield shape._replace(boxes=moved(shape.boxes))
            case Lines() if np.size(shape.points):
                points = moved(shape.points)
                if points.shape[1] == 1:  # a line of one point is a dot
                    points = points.repeat(2, axis=1)
                yield Lines(points, shape.stroke, shape.width * scale, shape.dash * scale)
            case Polygons() if np.size(shape.points) and (shape.fill or shape.stroke):
                yield shape._replace(points=moved(shape.points), width=shape.width * scale)
            case Strokes() if len(shape.lines) or len(shape.arcs):
                arcs, middle = shape.arcs * (scale, 1, 1), tuple(moved(shape.middle).tolist())
                yield Strokes(moved(shape.lines), arcs, middle, shape.stroke, shape.width * scale)
            case Mosaic() if groups := [(moved(points), inks) for points, inks in shape.groups if len(inks)]:
                yield Mosaic(groups)
            case Circles() if np.size(shape.centres) and (shape.fill or shape.stroke):
                yield shape._replace(
                    centres=moved(shape.centres), radius=shape.radius * scale, width=shape.width * scale
                )


def arc_pieces(strokes: Strokes, widest: Numbers | float) -> tuple[Numbers, Numbers, Numbers]:
    """The arcs, cut to at most the ``widest`` angle: each piece's radius, two ends, and angle."""
    radii, first, last = strokes.arcs.T
    arc, shares = equal_parts((last - first) / widest)
    angles = first[arc, None] + shares * (last - first)[arc, None]
    ends = np.stack([np.sin(angles), -np.cos(angles)], axis=-1) * radii[arc, None, None] + strokes.middle
    return radii[arc], ends, angles[:, 1] - angles[:, 0]


def equal_parts(lengths: Numbers) -> tuple[Numbers, Numbers]:
    """Cut items into parts no longer than 1: each part's item, and the shares of it at the part's ends."""
    counts = np.ceil(lengths).astype(np.intp).clip(1)
    item = np.arange(len(counts)).repeat(counts)
    place = np.arange(len(item)) - (counts.cumsum() - counts)[item]
    return item, np.add(place[:, None], (0, 1)) / counts[item, None]


def by_colour(mosaic: Mosaic) -> Iterator[Polygons]:
    """A hairline round each piece hides the seams that a viewer's anti-aliasing would leave."""
    for points, colours in mosaic.groups:
        codes = colours @ np.array([1 << 16, 1 << 8, 1])
        for code in np.unique(codes):
            yield Polygons(points[codes == code], f"#{code:06x}", f"#{code:06x}", 1)


def batches(items: Numbers) -> Iterator[Numbers]:
    """A few thousand at a time, so that a million items never become Python objects at once."""
    return (items[first : first + _BATCH] for first in range(0, len(items), _BATCH))


def spell(template: str, items: Numbers) -> str:
    """The template once for each item, with the item's numbers in place of each ``@``.

    >>> spell("M@ @;", np.array([[10, 2.5], [0.126, 300]]))
    'M10 2.5;M0.13 300;'
    """
    template = template.replace("@", "%.2f")
    return "".join(
        _SPARE_ZEROS.sub("", template * len(batch) % tuple(batch.ravel().tolist()))
        for batch in batches(items)
    )


def number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")
