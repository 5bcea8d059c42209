"""A picture as plain shapes, which every writer can draw.

Points are ``(x, y)`` with y growing downwards. A unit is a PNG pixel, an SVG pixel and a PDF point. Colours
are ``#rrggbb``. A shape holds many items in one array, so a million walls are not a million objects.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from PIL.Image import Image

Numbers = NDArray[Any]


class Rects(NamedTuple):
    """Filled rectangles with level and upright sides."""

    boxes: Numbers  # (n, 4): left, top, right, bottom. Boxes that touch show no seam.
    fill: str


class ColourGrid(NamedTuple):
    """A grid of flat colours stretched over a box, with sharp edges."""

    box: tuple[float, float, float, float]
    colours: NDArray[np.uint8]  # (rows, cols, 3)
    photo: bool = False  # too varied to draw as boxes, so every kind of file embeds it


class Lines(NamedTuple):
    """Strokes with round joins and ends."""

    points: Numbers  # (n, k, 2): n lines of k points each
    stroke: str
    width: float
    dash: float = 0  # the length of a dash and of a gap; 0 is solid


class Polygons(NamedTuple):
    """Closed outlines that have the same number of corners, filled or stroked or both."""

    points: Numbers  # (n, k, 2), drawn in order
    fill: str | None
    stroke: str | None = None
    width: float = 1


class Strokes(NamedTuple):
    """Separate straight and circular strokes with round ends, never snapped to whole pixels."""

    lines: Numbers  # (n, 2, 2)
    arcs: Numbers  # (n, 3): radius, first angle and greater last angle, in radians clockwise from the top
    middle: tuple[float, ...]  # of every arc
    stroke: str
    width: float


class Mosaic(NamedTuple):
    """Polygons, each of its own colour, that meet without a seam."""

    groups: list[tuple[Numbers, NDArray[np.uint8]]]  # (n, k, 2) corners and (n, 3) colours; k may vary
    smooth: bool = False  # even if they are tiny, as when they make up a line


class Circles(NamedTuple):
    """Circles of one radius, filled or stroked or both."""

    centres: Numbers  # (n, 2)
    radius: float
    fill: str | None
    stroke: str | None = None
    width: float = 1


class Text(NamedTuple):
    """One line of text. ``anchor`` says whether ``x`` is its left end, its middle or its right end."""

    x: float
    y: float  # the middle of a capital letter's height
    text: str
    size: float
    fill: str = "#000000"
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False
    font: str | None = None  # a TrueType file to use in place of the built-in font; only PDF heeds it


class Placed(NamedTuple):
    """Another scene's shapes, scaled, with its top left corner at a point."""

    scene: Scene
    x: float
    y: float
    scale: float = 1


Shape = Rects | ColourGrid | Lines | Polygons | Strokes | Mosaic | Circles | Text | Placed


class Attachment(Protocol):
    """Data that is stored in a scene's PNG, and says where in the picture something lies."""

    def moved(self, down: float, right: float) -> Attachment: ...

    def encode(self, image: Image) -> bytes: ...


class Scene(NamedTuple):
    """A whole picture, as a display list: its size, and the shapes to paint in order."""

    width: float
    height: float
    shapes: list[Shape]  # from back to front
    background: str = "#ffffff"
    title: str = ""  # for the file's metadata and for screen readers; not drawn
    stamp: Attachment | None = None  # lets a PNG be read back exactly
    trim: tuple[float, float, float, float] | None = None  # where a printed page is cut, as in `Rects`
