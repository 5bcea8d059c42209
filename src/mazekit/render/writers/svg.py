"""Write a scene as SVG. Many boxes or lines of one colour share a path, which keeps the file small."""

from __future__ import annotations

import base64
import re
import warnings
from html import escape

import numpy as np

from mazekit.render.scene import fonts
from mazekit.render.scene.flattening import Plain, arc_pieces, batches, by_colour, number, plain_shapes, spell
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

_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def encode(scene: Scene) -> bytes:
    width, height = number(scene.width), number(scene.height)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" stroke-linecap="round" stroke-linejoin="round" '
        'font-family="Roboto, Helvetica, Arial, sans-serif">',
        *([f"<title>{_text(scene.title)}</title>"] if scene.title else []),
        f'<rect width="{width}" height="{height}" {_paint(scene.background)}/>',
        *map(_element, plain_shapes(scene)),
        "</svg>\n",
    ]
    return "\n".join(parts).encode()


def _text(text: str) -> str:
    if unfit := _NOT_TEXT.findall(text):
        warnings.warn(f"SVG cannot show {fonts.name_characters(unfit)}, so a stand-in is drawn", stacklevel=2)
    return escape(_NOT_TEXT.sub(fonts.STAND_IN, text), quote=False)


def _paint(fill: str | None, stroke: str | None = None, width: float = 1) -> str:
    outline = f' stroke="{escape(stroke)}" stroke-width="{number(width)}"' if stroke else ""
    return f'fill="{escape(fill or "none")}"{outline}'


def _paths(template: str, items: Numbers, style: str) -> str:
    # XML parsers refuse an attribute of many megabytes.
    return "\n".join(f'<path {style} d="{spell(template, batch)}"/>' for batch in batches(items))


def _boxes(boxes: Numbers, fill: str) -> str:
    return _paths("M@ @H@V@H@z", boxes[:, [0, 1, 2, 3, 0]], f'{_paint(fill)} shape-rendering="crispEdges"')


def _tiles(tiles: ColourGrid) -> str:
    """Runs of one colour as boxes: many viewers would blur an embedded bitmap."""
    rows, cols, _ = tiles.colours.shape
    colours = tiles.colours @ np.array([1 << 16, 1 << 8, 1])
    firsts = np.flatnonzero(np.diff(colours, prepend=-1))
    row, col = np.divmod(firsts, cols)
    left, top, right, bottom = tiles.box
    xs, ys = np.linspace(left, right, cols + 1), np.linspace(top, bottom, rows + 1)
    boxes = np.column_stack([xs[col], ys[row], xs[col + np.diff(firsts, append=colours.size)], ys[row + 1]])
    order = np.argsort(colours[row, col], kind="stable")
    fills, starts = np.unique(colours[row, col][order], return_index=True)
    groups = np.split(boxes[order], starts[1:])
    return "\n".join(_boxes(group, f"#{fill:06x}") for fill, group in zip(fills, groups, strict=True))


def _photo(tiles: ColourGrid) -> str:
    from mazekit.render.writers import photos

    left, top, right, bottom = tiles.box
    zoom = max(1, round((right - left) / tiles.colours.shape[1]))  # enlarged here; a viewer would blur it
    kind, data = photos.packed(tiles.colours.repeat(zoom, axis=0).repeat(zoom, axis=1))
    return (
        f'<image x="{number(left)}" y="{number(top)}" width="{number(right - left)}" '
        f'height="{number(bottom - top)}" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'xlink:href="data:image/{kind};base64,{base64.b64encode(data).decode()}"/>'
    )


def _element(shape: Plain) -> str:
    match shape:
        case Rects():
            return _boxes(shape.boxes, shape.fill)
        case ColourGrid():
            return _photo(shape) if shape.photo else _tiles(shape)
        case Lines():
            dash = f' stroke-dasharray="{number(shape.dash)}"' if shape.dash else ""
            template = "M@ @" + " @ @" * (shape.points.shape[1] - 1)
            return _paths(template, shape.points, _paint(None, shape.stroke, shape.width) + dash)
        case Polygons():
            items = spell(f'<path d="M{" ".join(["@ @"] * shape.points.shape[1])}z"/>', shape.points)
            return f"<g {_paint(shape.fill, shape.stroke, shape.width)}>{items}</g>"
        case Strokes():
            radii, ends, _ = arc_pieces(shape, np.pi / 2)  # near a half turn, rounding would move the middle
            arcs, style = np.column_stack([ends[:, 0], radii, radii, ends[:, 1]]), _paint(None, *shape[-2:])
            return _paths("M@ @ @ @", shape.lines, style) + _paths("M@ @A@ @ 0 0 1 @ @", arcs, style)
        case Mosaic():
            return "\n".join(
                _paths(f"M@ @{' @ @' * (part.points.shape[1] - 1)}z", part.points, _paint(*part[1:]))
                for part in by_colour(shape)
            )
        case Circles():
            circles = np.insert(shape.centres, 2, shape.radius, axis=1)
            items = spell('<circle cx="@" cy="@" r="@"/>', circles)
            return f"<g {_paint(shape.fill, shape.stroke, shape.width)}>{items}</g>"
        case Text():
            baseline = shape.y + shape.size * fonts.CAP_HEIGHT / 2
            weight = ' font-weight="bold"' if shape.bold else ""
            return (
                f'<text x="{number(shape.x)}" y="{number(baseline)}" font-size="{number(shape.size)}"'
                f'{weight} text-anchor="{shape.anchor}" {_paint(shape.fill)} xml:space="preserve">'
                f"{_text(shape.text)}</text>"
            )
