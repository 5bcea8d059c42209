"""Rasterize a scene with Pillow, and write it as a PNG.

Boxes and upright or level lines are snapped to whole pixels, so that walls are sharp. The other shapes are
anti-aliased by `png_smooth` and `png_strokes`.
"""

from __future__ import annotations

import io
from functools import lru_cache
from math import ceil

import numpy as np
from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

from mazekit.errors import MazeError
from mazekit.render.scene import fonts
from mazekit.render.scene.flattening import batches, plain_shapes
from mazekit.render.scene.palette import rgb
from mazekit.render.scene.shapes import (
    Circles,
    ColourGrid,
    Lines,
    Mosaic,
    Numbers,
    Polygons,
    Rects,
    Scene,
    Strokes,
    Text,
)
from mazekit.render.writers import png_smooth, png_strokes, stamp
from mazekit.support.limits import MAX_DRAWN_PIXELS

_WIDEST_SQUARE_END = 3  # pixels; on a thinner line a round end would only be a blur
_MANY_PIXELS = 16_000_000  # from here, tight compression takes longer than the drawing


def image(scene: Scene) -> Image.Image:
    width, height = max(1, ceil(scene.width)), max(1, ceil(scene.height))
    if width * height > MAX_DRAWN_PIXELS:
        raise MazeError(
            f"the picture would be {width:,} by {height:,} pixels, more than the limit of "
            f"{MAX_DRAWN_PIXELS:,} in all; draw it with smaller cells, or as SVG or PDF"
        )
    canvas = Image.new("RGB", (width, height), scene.background)
    for shape in plain_shapes(scene):
        match shape:
            case Rects():
                _boxes(canvas, shape.boxes, shape.fill)
            case ColourGrid():
                _tiles(canvas, shape)
            case Lines():
                _lines(canvas, shape)
            case Polygons():
                png_smooth.polygons(canvas, shape)
            case Strokes():
                png_strokes.paint(canvas, shape)
            case Mosaic():
                png_smooth.mosaic(canvas, shape)
            case Circles():
                png_smooth.circles(canvas, shape)
            case Text():
                _text(canvas, shape)
    return canvas


def encode(scene: Scene) -> bytes:
    picture = image(scene)
    notes = PngImagePlugin.PngInfo()
    if scene.title:
        notes.add_itxt("Title", scene.title.encode(errors="replace").decode())
    if scene.stamp:
        notes.add(stamp.CHUNK, scene.stamp.encode(picture))
    level = 2 if picture.width * picture.height > _MANY_PIXELS else 6
    picture.save(file := io.BytesIO(), "PNG", pnginfo=notes, compress_level=level)
    return file.getvalue()


def _snap(values: Numbers) -> Numbers:
    return np.floor(values + 0.500001).astype(np.int64)  # edges that differ by rounding error snap alike


def _boxes(canvas: Image.Image, boxes: Numbers, fill: str) -> None:
    rectangle, ink = ImageDraw.Draw(canvas).rectangle, rgb(fill)
    for batch in batches(boxes):
        pixels = _snap(batch)
        pixels[:, 2:] = np.maximum(pixels[:, 2:] - 1, pixels[:, :2])  # nothing is too thin to be seen
        for box in pixels.tolist():
            rectangle(box, ink)


def _tiles(canvas: Image.Image, tiles: ColourGrid) -> None:
    left, top, right, bottom = tiles.box
    rows, cols, _ = tiles.colours.shape
    xs = _snap(np.linspace(left, right, cols + 1)).clip(0, canvas.width)
    ys = _snap(np.linspace(top, bottom, rows + 1)).clip(0, canvas.height)
    pixels = tiles.colours.repeat(np.diff(xs), axis=1).repeat(np.diff(ys), axis=0)
    if pixels.size:
        canvas.paste(Image.fromarray(pixels), (int(xs[0]), int(ys[0])))


def _dashes(line: Numbers, dash: float) -> Numbers:
    """The segments of a line that its dashes cover."""
    corners = np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())
    cuts = np.union1d(corners, np.arange(0, corners[-1], dash))
    points = np.column_stack([np.interp(cuts, corners, axis) for axis in line.T])
    inked: Numbers = (cuts[:-1] + cuts[1:]) / 2 // dash % 2 == 0
    return np.hstack([points[:-1], points[1:]])[inked]


def _lines(canvas: Image.Image, lines: Lines) -> None:
    points, width = lines.points, lines.width
    if lines.dash:
        segments = np.concatenate([_dashes(line, lines.dash) for line in points])
    else:
        segments = np.concatenate([points[:, :-1], points[:, 1:]], axis=2).reshape(-1, 4)
    if (segments[:, :2] == segments[:, 2:]).any(axis=1).all():
        width = max(1, int(width + 0.5))
        segments = _snap(segments - width / 2) + width / 2
        if width <= _WIDEST_SQUARE_END:
            _boxes(canvas, png_smooth.bounds(segments, width / 2), lines.stroke)
            return
    png_smooth.segments(canvas, segments, lines.stroke, width)


@lru_cache(maxsize=32)
def _font(size: float, bold: bool) -> ImageFont.FreeTypeFont:
    # The other layout engine is not installed everywhere, and would space the letters differently.
    return ImageFont.truetype(str(fonts.font_file(bold)), size, layout_engine=ImageFont.Layout.BASIC)


def _text(canvas: Image.Image, text: Text) -> None:
    """Drawn large and shrunk, since letters fitted to whole pixels stray from their measured width."""
    text = text._replace(text=fonts.drawable(text.text, text.bold))
    zoom = max(1, ceil(128 / max(text.size, 1)))
    x, y = fonts.origin(text)
    left, top = int(x - text.size), round(y) - ceil(1.5 * text.size)
    width = ceil(fonts.text_width(text.text, text.size, text.bold) + 2 * text.size) + 1
    mask = Image.new("L", (width * zoom, (ceil(2 * text.size) + 2) * zoom))
    start = (x - left) * zoom, (round(y) - top) * zoom
    ImageDraw.Draw(mask).text(start, text.text, 255, _font(max(1, text.size * zoom), text.bold), anchor="ls")
    canvas.paste(text.fill, (left, top), mask.reduce(zoom))
