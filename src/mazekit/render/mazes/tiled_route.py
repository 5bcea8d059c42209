"""Draw a route through any tiling as one smooth curve, broken only where it passes under a bridge.

The curve crosses each side at its middle and at a right angle. Within a cell it is the cubic Bézier curve
that is nearest to a circular arc.
"""

from __future__ import annotations

import numpy as np

from mazekit.render.mazes.route import route_width
from mazekit.render.mazes.tiled_view import Tiled
from mazekit.render.plan import Gates, gates, unit
from mazekit.render.scene import palette
from mazekit.render.scene.shapes import Lines, Numbers, Shape
from mazekit.tilings import Tiling, Triangles

_FILLET = 0.232  # how far inside the corner of two corridors of triangles a circular arc passes


def crossings(tiling: Tiling, cells: Numbers, others: Numbers) -> Gates:
    """Where and which way a line leaves each cell for the other, even if they are no neighbours."""
    here, there = tiling.centres(cells), tiling.centres(others)
    middles, headings = (here + there) / 2, unit(there - here)
    sides = tiling.side_towards(cells, others)
    middles[sides >= 0], headings[sides >= 0] = gates(tiling, cells[sides >= 0], sides[sides >= 0])
    return Gates(middles, headings)


def tiled_route(route: Numbers, view: Tiled, *, cased: bool, slim: bool) -> list[Shape]:
    """The options are those of `route_shapes`."""
    cells = view.numbers(route)
    cells = cells[np.diff(cells, prepend=-1) != 0]
    if len(cells) < 2:
        return []
    width = route_width(view, slim)
    pens = [(palette.PAPER, 1.5 * width)] if cased and view.cell >= 10 else []
    pens.append((palette.ROUTE, width))
    curves = _curves(view.tiling, cells, int(np.clip(view.cell // 3, 1, 16)))
    tunnels = np.flatnonzero(cells >= view.tiling.rows * view.tiling.cols)
    # The line's round end just reaches the far edge of the bridge's wall.
    mouth = max(0, view.inset - (pens[0][1] - view.wall) / 2 / view.cell)
    inwards = unit(curves[:, -1] - curves[:, 0]) * mouth
    lines = []
    for first, last in zip(np.append(0, tunnels + 1), np.append(tunnels, len(cells)), strict=True):
        if first < last or 0 < first < len(cells):
            begin = curves[first, 0] - (inwards[first - 1] if first else 0)
            end = curves[last - 1, -1] + (inwards[last] if last < len(cells) else 0)
            lines.append(view.at(np.vstack([begin, curves[first:last, :-1].reshape(-1, 2), end])))
    # Padded to a power of two, the stretches make a few shapes and not thousands.
    alike: dict[int, list[Numbers]] = {}
    for line in lines:
        length = 1 << (len(line) - 1).bit_length() if len(lines) > 1 else len(line)
        alike.setdefault(length, []).append(line[np.arange(length).clip(max=len(line) - 1)])
    return [Lines(np.array(some), *pen) for pen in pens for some in alike.values()]


def _straighten(middles: Numbers, headings: Numbers) -> None:
    """The sides across a straight corridor of triangles slant to and fro, which would make the line wave."""
    chords = unit(np.diff(middles, axis=0))
    in_line = (chords[:-1] * chords[1:]).sum(axis=1) > 0.999
    if in_line.any():
        straight = np.pad(chords * (np.r_[in_line, False] | np.r_[False, in_line])[:, None], ((1, 1), (0, 0)))
        along = straight[:-1] + straight[1:]
        headings[along.any(axis=1)] = unit(along[along.any(axis=1)])
        corners = straight[:-1].any(axis=1) & straight[1:].any(axis=1)
        middles[corners] += _FILLET * np.diff(straight, axis=0)[corners]


def _curves(tiling: Tiling, cells: Numbers, pieces: int) -> Numbers:
    """``(n, pieces + 1, 2)``: the line's points in each cell. It begins and ends at a centre."""
    middles, headings = crossings(tiling, cells[:-1], cells[1:])
    if isinstance(tiling, Triangles):
        _straighten(middles, headings)
    ends = tiling.centres(cells[[0, -1]])
    points = np.concatenate([ends[:1], middles, ends[1:]])
    headings = np.concatenate([unit(points[1:2] - ends[:1]), headings, unit(ends[1:] - points[-2:-1])])
    turns = np.arccos((headings[:-1] * headings[1:]).sum(axis=1).clip(-1, 1))
    handles = (np.hypot(*np.diff(points, axis=0).T) / (3 * np.cos(turns / 4) ** 2))[:, None]
    controls = [
        points[:-1],
        points[:-1] + handles * headings[:-1],
        points[1:] - handles * headings[1:],
        points[1:],
    ]
    gone, power = np.linspace(0, 1, pieces + 1)[:, None], np.arange(4)
    weights = gone**power * (1 - gone) ** (3 - power) * (1, 3, 3, 1)
    return np.asarray(weights @ np.stack(controls, axis=1))
