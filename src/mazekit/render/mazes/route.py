"""Draw a route as a line whose corners are rounded with quadratic Bézier curves.

Where it changes floor, a pair of numbered discs shows where it leaves and arrives; in an isometric view, a
dashed line does.
"""

from __future__ import annotations

from functools import partial
from math import ceil

import numpy as np

from mazekit.coordinates import Cells
from mazekit.render.mazes.views import Flat
from mazekit.render.scene import glyphs, palette
from mazekit.render.scene.legend import Entry, Key, stroke
from mazekit.render.scene.shapes import Circles, Lines, Numbers, Shape

_ALONG = np.linspace(0, 1, 7)[:, None]


def route_shapes(route: Cells, view: Flat, *, cased: bool, slim: bool = False) -> list[Shape]:
    """``cased`` edges the line in white, which keeps it clear on a shaded floor, in grey too.

    ``slim`` leaves room for costs.
    """
    if len(route) < 2:
        return []
    centres = view.centres(route)
    hops = np.flatnonzero(np.diff(route[:, 0]))
    width = route_width(view, slim)
    lines = [
        _rounded(stretch, view.cell)[None] for stretch in np.split(centres, hops + 1) if len(stretch) > 1
    ]
    pens = [(palette.PAPER, 1.5 * width)] if cased and view.cell >= 10 else []
    shapes: list[Shape] = [Lines(line, *pen) for pen in (*pens, (palette.ROUTE, width)) for line in lines]
    if not len(hops):
        return shapes
    if view.stacked:
        return [*shapes, Lines(centres[hops[:, None] + (0, 1)], palette.ROUTE, width / 2.5, width)]
    # A climb through several floors at once is one change, with one number.
    begins = np.diff(hops, prepend=-2) > 1
    size = view.glyph * (0.62 if slim else 1)
    numbers = np.cumsum(begins)
    for places, labels, filled in ((hops + 1, numbers, False), (hops[begins], numbers[begins], True)):
        at_an_end = (places == 0) | (places == len(route) - 1)  # where the start or goal is drawn as well
        shapes += glyphs.badges(centres[places[~at_an_end]], size, labels[~at_an_end], filled=filled)
        aside = centres[places[at_an_end]] + np.array([-0.36, 0.36]) * view.cell
        shapes += glyphs.badges(aside, min(size, 0.7 * view.glyph), labels[at_an_end], filled=filled)
    return shapes


def straight_line(waypoints: Numbers, view: Flat, share: float = 1) -> list[Shape]:
    """An any-angle route, or its first ``share``, with a dot at each turn. Slim, since it grazes walls."""
    points, width = view.centres(np.pad(waypoints, ((0, 0), (1, 0)))), max(2.5, route_width(view, slim=True))
    points = points[: ceil(share * len(points))]
    if len(points) < 2:
        return []
    dots = Circles(points[1:-1], 1.2 * width, palette.PAPER, palette.ROUTE, 0.7 * width)
    return [Lines(points[None], palette.ROUTE, width), dots]


def route_width(view: Flat, slim: bool) -> float:
    return max(min(2, view.cell), view.glyph * min(0.11 if slim else 0.24, 8 / view.glyph + 0.02))


def route_keys(route: Cells, view: Flat) -> list[Entry]:
    keys: list[Entry] = [Key(stroke(palette.ROUTE), "route")] if len(route) > 1 else []
    if np.diff(route[:, 0]).any() and not view.stacked:
        keys.append(Key(partial(glyphs.badges, filled=True), "leaves the level"))
        keys.append(Key(partial(glyphs.badges, filled=False), "arrives"))
    return keys


def _rounded(points: Numbers, cell: int) -> Numbers:
    """The same line without its needless points, and with each corner bent into a curve."""
    points = points[np.r_[True, np.diff(points, axis=0).any(axis=1)]]
    if len(points) == 1:
        return points.repeat(2, axis=0)
    ahead = np.diff(points, axis=0)
    ahead /= np.hypot(*ahead.T)[:, None]
    turns = np.flatnonzero((np.abs(np.diff(ahead, axis=0)) > 1e-6).any(axis=1))
    corners = points[turns + 1]
    if cell >= 10:
        before, after = ahead[turns, None], ahead[turns + 1, None]
        corners = corners[:, None] + 0.42 * cell * (after * _ALONG**2 - before * (1 - _ALONG) ** 2)
    return np.concatenate([points[:1], corners.reshape(-1, 2), points[-1:]])
