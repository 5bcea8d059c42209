"""Colour a maze's floor by cost, by distance from the start, or by where a search has been.

Values are scaled linearly onto a colour ramp, but for a few that lie far above the rest. A `Layer` is some
shapes and their entries in the legend.
"""

from __future__ import annotations

import numpy as np

from mazekit.coordinates import steps
from mazekit.render.floors import Floors
from mazekit.render.look import Findings
from mazekit.render.mazes.views import Flat
from mazekit.render.scene import palette
from mazekit.render.scene.legend import Entry, Key, Scale, swatch
from mazekit.render.scene.shapes import Numbers, Polygons, Shape

Layer = tuple[list[Shape], list[Entry]]

SEARCH_COLOURS = palette.ramp((palette.PAPER, palette.REACHED, palette.FRONTIER, palette.MARGIN), 4)
NEWEST, GREY = 2, 3  # places among those
MARGIN_KEY = Key(swatch(palette.MARGIN), "too near a wall")
_SHADES = 96
_FEW = 0.05  # the share of values that may lie above a scale


def _grade(
    values: Numbers, shown: Numbers, stops: tuple[str, ...], label: str
) -> tuple[Numbers, Numbers, list[Entry]]:
    """A shade for each value (0 where it is not shown), the shades' colours, and their legend."""
    some = values[shown] / 2  # halved, since the span of two floats may not be one
    low, most = float(some.min()), float(some.max())
    high = _scale_top(some, low, most)
    shades = np.zeros(values.shape, np.uint8)
    shades[shown] = 1.5 + (some.clip(max=high) - low) / (high - low or 1) * (_SHADES - 1) + (some > high)
    beyond = palette.BEYOND[stops]
    ramps = palette.ramp([palette.PAPER], 1), palette.ramp(stops, _SHADES), palette.ramp([beyond], 1)
    entries: list[Entry] = [Scale(stops, label, f"{2 * low:,.6g}", f"{2 * high:,.6g}")]
    if most > high:
        entries.append(Key(swatch(beyond), f"more, up to {2 * most:,.6g}"))
    return shades, np.concatenate(ramps), entries


def _scale_top(values: Numbers, low: float, most: float) -> float:
    """The highest value; or, if a few would squeeze the rest into a third of the scale, the next below."""
    if low == most:
        return most
    usual = float(np.quantile(values[values > low], 1 - _FEW, method="lower"))
    return float(values[(values - low) / 3 <= usual - low].max())


def floor(floors: Floors, view: Flat, findings: Findings, explored: Numbers | None) -> Layer:
    """The one shading that a picture has room for."""
    if findings.flow is not None:
        return heat(floors, view, findings.flow.costs, "cost to the goal")
    if findings.distances is not None:
        return heat(floors, view, findings.distances, "distance from the start")
    reached, keys = searched(findings, explored)
    if reached is None:
        return costs(floors, view)
    return view.shade(reached.reshape(view.shape), SEARCH_COLOURS), keys


def heat(floors: Floors, view: Flat, distances: Numbers, label: str) -> Layer:
    field = distances.reshape(floors.solid.shape)
    reached = np.isfinite(field)
    if not reached.any():
        return [], []
    shades, colours, scale = _grade(field, reached, palette.HEAT, label)
    cut_off = [Key(swatch(palette.PAPER), "out of reach")] if (~reached & ~floors.solid).any() else []
    return view.shade(shades, colours), [*scale, *cut_off]


def searched(findings: Findings, explored: Numbers | None) -> tuple[Numbers | None, list[Entry]]:
    """Each cell's index into `SEARCH_COLOURS`, or None if no search is shown, and the legend's entries.

    ``explored`` belongs to a frame of an animation: 1 where the search has been, 2 where it has just arrived.
    """
    if explored is not None:
        return explored, [Key(swatch(palette.REACHED), "explored"), Key(swatch(palette.FRONTIER), "newest")]
    if findings.explored is not None:
        return findings.explored, [Key(swatch(palette.REACHED), "explored")]
    if findings.why:
        return findings.why.reached.astype(np.uint8), [Key(swatch(palette.REACHED), "within reach")]
    return None, []


def margin(view: Flat, cells: Numbers | None) -> Layer:
    if cells is None or not cells.any():
        return [], []
    return view.cover(cells.reshape(view.shape), palette.MARGIN), [MARGIN_KEY]


def costs(floors: Floors, view: Flat) -> Layer:
    maze = floors.maze
    if maze.costs is not None and (maze.costs.reshape(view.shape)[~floors.solid] != 1).any():
        shades, colours, scale = _grade(maze.costs.reshape(view.shape), ~floors.solid, palette.COST, "cost")
        return view.shade(shades, colours), scale
    prices, allowed = move_prices(floors)
    if (prices[allowed] == 1).all():
        return [], []
    shades, colours, scale = _grade(prices, allowed, palette.COST, "cost of leaving by that side")
    shapes: list[Shape] = []
    # Each move colours the quarter of its cell that it leaves through.
    corners = np.array([[(0, 0), (0, 1)], [(1, 0), (1, 1)], [(0, 0), (1, 0)], [(0, 1), (1, 1)]], np.float64)
    quarters = np.insert(np.insert(corners, 0, 0.5, axis=1), 0, 0, axis=2)
    for shade in np.unique(shades[shades > 0]):
        moves = np.argwhere(shades[..., :4] == shade)
        points = view.at(moves[:, None, :3] + quarters[moves[:, 3]])
        shapes.append(Polygons(points, palette.hex_colour(colours[shade])))
    return shapes, scale


def move_prices(floors: Floors) -> tuple[Numbers, Numbers]:
    """The cost of each move, and whether it can be made."""
    if floors.maze.move_costs is None:
        return np.empty(0), np.empty(0, bool)
    count = len(steps(floors.maze.ndim))
    allowed = np.unpackbits(floors.moves[..., None], axis=-1, count=count, bitorder="little").view(bool)
    return floors.maze.move_costs.reshape(allowed.shape), allowed
