"""Put a title above any scene, and a legend below it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from mazekit.render.scene import palette
from mazekit.render.scene.fonts import text_width
from mazekit.render.scene.shapes import ColourGrid, Lines, Numbers, Placed, Polygons, Scene, Shape, Text

Glyph = Callable[[Numbers, float], list[Shape]]  # draws a symbol at (n, 2) centres, each in a square this big

_NARROWEST = 26  # in text heights: a legend may be this wide even under a tiny picture


class Key(NamedTuple):
    """A symbol and its meaning."""

    glyph: Glyph
    label: str


class Scale(NamedTuple):
    """A bar of colours, with the values at its two ends."""

    stops: Sequence[str]
    label: str
    low: str
    high: str


Entry = Key | Scale


def swatch(colour: str) -> Glyph:
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 0.3
    return lambda centres, size: [
        Polygons(centres[:, None] + square * size, colour, palette.FAINT, size / 30)
    ]


def stroke(colour: str) -> Glyph:
    line = np.array([(-0.35, 0), (0.35, 0)])
    return lambda centres, size: [Lines(centres[:, None] + line * size, colour, size / 5)]


def text_size(width: float, height: float) -> int:
    """A size that can be read when the whole picture fits a screen or a page."""
    return max(13, round(max(width, height) / 64))


def framed(scene: Scene, *, title: str | None = None, entries: Sequence[Entry] = ()) -> Scene:
    """The scene, centred between a title and a legend. It keeps to whole units, so its edges stay sharp."""
    if not title and not entries:
        return scene
    size = text_size(scene.width, scene.height)
    room = max(scene.width - 2 * size, _NARROWEST * size)
    rows = _rows([_entry(entry, size) for entry in entries], room, size)
    heading, title_width = 1.7 * size, 0.0
    if title:
        title = " ".join(title.split())
        heading = max(size, heading * min(1, room / max(1, text_width(title, heading, True))))
        title_width = text_width(title, heading, True)
    width = ceil(max(scene.width, *(part + 2 * size for part in (title_width, *(row.width for row in rows)))))
    top = ceil(2 * heading) if title else 0
    shapes: list[Shape] = [Placed(scene, (width - scene.width) // 2, top)]
    if title:
        shapes.append(Text(width / 2, 1.3 * heading, title, heading, palette.INK, "middle", True))
    bottom = top + scene.height
    for row in rows:
        shapes.append(Placed(row, (width - row.width) // 2, bottom))
        bottom += row.height
    stamp = scene.stamp and scene.stamp.moved(top, (width - scene.width) // 2)
    return Scene(width, bottom + (size if rows else 0), shapes, scene.background, title or scene.title, stamp)


def _entry(entry: Entry, size: int) -> Scene:
    if isinstance(entry, Key):
        shapes = entry.glyph(np.array([(0.8 * size, size)]), 1.6 * size)
        left, last = 1.9 * size, entry.label
    else:
        first = f"{entry.label}:  {entry.low}"
        bar = round(text_width(first, size) + size / 2)
        box = (bar, round(0.6 * size), bar + 7 * size, round(1.4 * size))
        shapes = [
            Text(0, size, first, size, palette.LABEL),
            ColourGrid(box, palette.ramp(entry.stops, 28)[None]),
        ]
        left, last = bar + 7.5 * size, entry.high
    shapes.append(Text(left, size, last, size, palette.LABEL))
    return Scene(ceil(left + text_width(last, size)), 2 * size, shapes)


def _rows(entries: list[Scene], room: float, size: int) -> list[Scene]:
    rows: list[Scene] = []
    for entry in entries:
        left = rows[-1].width + round(1.4 * size) if rows else room
        if left + entry.width > room:
            rows.append(entry)
        else:
            rows[-1] = Scene(left + entry.width, entry.height, [*rows[-1].shapes, Placed(entry, left, 0)])
    return rows
