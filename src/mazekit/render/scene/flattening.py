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
    Numbers,
    Placed,
    Polygons,
    Rects,
    Scene,
    Text,
)

Plain = Rects | ColourGrid | Lines | Polygons | Circles | Text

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
            case Circles() if np.size(shape.centres) and (shape.fill or shape.stroke):
                yield shape._replace(
                    centres=moved(shape.centres), radius=shape.radius * scale, width=shape.width * scale
                )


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
