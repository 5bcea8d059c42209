"""Draw a flow field: in each cell, an arrow to the next."""

from __future__ import annotations

from math import ceil

import numpy as np

from mazekit.render.mazes.shading import Layer
from mazekit.render.mazes.views import Flat
from mazekit.render.scene import glyphs
from mazekit.render.scene.legend import Entry, Key
from mazekit.render.scene.shapes import Numbers

LEAST_ARROW = 18  # pixels; where cells are smaller, only some get an arrow
MOST_ARROWS = 40_000


def flow_arrows(view: Flat, steps: Numbers) -> Layer:
    """``steps`` is `Flow.steps`."""
    every = max(ceil(LEAST_ARROW / view.glyph), ceil((steps[..., 0].size / MOST_ARROWS) ** 0.5))
    first = np.minimum(every // 2, np.subtract(view.shape[1:], 1))
    shown = steps.reshape(*view.shape, -1)[:, first[0] :: every, first[1] :: every]
    cells = np.argwhere(shown.any(axis=-1))
    moves = np.pad(shown[tuple(cells.T)], ((0, 0), (3 - shown.shape[-1], 0)))
    centres, size = view.centres(cells * (1, every, every) + (0, *first)), 0.8 * every * view.glyph
    flat = moves[:, 1:].any(axis=1)
    shapes = glyphs.darts(centres[flat], size, moves[flat, 1:] @ view.axes)
    keys: list[Entry] = [Key(glyphs.darts, "next move")]
    for climb, glyph, way in ((1, glyphs.climb, "up"), (-1, glyphs.descend, "down")):
        if (climbs := moves[:, 0] == climb).any():
            shapes += glyph(centres[climbs], size)
            keys.append(Key(glyph, f"next move goes {way}"))
    return shapes, keys
