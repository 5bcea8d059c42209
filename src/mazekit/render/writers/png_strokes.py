"""Rasterize `Strokes` by each pixel's distance from them, which gives even lines and clean joins.

The strokes are cut into short pieces, so that each needs only a small window of pixels.
"""

from __future__ import annotations

from math import ceil

import numpy as np
from PIL import Image

from mazekit.render.scene.flattening import arc_pieces, batches, equal_parts
from mazekit.render.scene.shapes import Numbers, Strokes

_SAG = 0.05  # pixels: the furthest that a chord strays from its arc
_WINDOW_PIXELS = 200_000  # at a time, to stay in the processor's cache


def paint(canvas: Image.Image, strokes: Strokes) -> None:
    longest, reach = max(3.0, 2 * strokes.width), strokes.width / 2 + 0.5
    cover = np.zeros((canvas.height, canvas.width), np.uint8)
    chords = arc_pieces(strokes, np.sqrt(8 * _SAG / strokes.arcs[:, 0]))[1]
    for lines in batches(np.concatenate([strokes.lines, chords])):
        along = lines[:, 1] - lines[:, 0]
        line, shares = equal_parts(abs(along).max(axis=1) / longest)
        pieces = lines[line, :1] + shares[..., None] * along[line, None]
        side = ceil(abs(pieces[:, 1] - pieces[:, 0]).max() + 2 * reach)
        for some in np.array_split(pieces, min(len(pieces), ceil(len(pieces) * side**2 / _WINDOW_PIXELS))):
            _ink(cover, some, reach, side)
    canvas.paste(strokes.stroke, mask=Image.fromarray(cover))


def _ink(cover: Numbers, pieces: Numbers, reach: float, side: int) -> None:
    """Arrays run over a window's rows, then its columns, then the pieces."""
    corners, steps = np.floor(pieces.min(axis=1) - reach + 0.5).T, np.arange(side)[:, None]
    x, y = ((corners - pieces[:, 0].T + 0.5)[:, None] + steps).astype(np.float32)
    across, down = np.ascontiguousarray((pieces[:, 1] - pieces[:, 0]).T, np.float32)
    square = (across**2 + down**2).clip(1e-9)
    share = (x * (across / square) + (y * (down / square))[:, None]).clip(0, 1)
    away = np.sqrt((x - share * across) ** 2 + (y[:, None] - share * down) ** 2)
    ink = ((reach - away).clip(0, 1) * 255.5).astype(np.uint8)
    cols, rows = corners.astype(np.intp)[:, None] + steps
    height, width = cover.shape
    ink *= ((rows >= 0) & (rows < height))[:, None] & (cols >= 0) & (cols < width)
    places = (rows.clip(0, height - 1) * width)[:, None] + cols.clip(0, width - 1)
    np.maximum.at(cover.ravel(), places.ravel(), ink.ravel())
