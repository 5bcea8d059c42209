"""What colours a maze's floor: costs, distances, or the cells that a search has reached."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from mazekit.coordinates import steps
from mazekit.render.mazes.views import Flat
from mazekit.render.scene import palette
from mazekit.render.scene.legend import Entry, Key, Scale, swatch
from mazekit.render.scene.shapes import Numbers, Polygons, Shape, Text
from mazekit.render.terminal.floors import Floors
from mazekit.search import distances

Layer = tuple[list[Shape], list[Entry]]

NUMBERED_CELLS = 900  # in a bigger maze, printed costs would be too small to read
_SHADES = 96


def _grade(
    values: Numbers, shown: Numbers, stops: Sequence[str], label: str
) -> tuple[Numbers, Numbers, Scale]:
    """A shade for each value (0 where it is not shown), the shades' colours, and their legend."""
    some = values[shown] / 2  # halved, since the span of two floats may not be one
    low, high = float(some.min()), float(some.max())
    shades = np.zeros(values.shape, np.uint8)
    shades[shown] = 1.5 + (some - low) / (high - low or 1) * (_SHADES - 1)
    colours = np.concatenate([palette.ramp([palette.PAPER], 1), palette.ramp(stops, _SHADES)])
    return shades, colours, Scale(stops, label, f"{2 * low:,.6g}", f"{2 * high:,.6g}")


def heat(plan: Floors, view: Flat) -> Layer:
    field = distances(plan.maze).reshape(plan.solid.shape)
    reached = np.isfinite(field)
    shades, colours, scale = _grade(field, reached, palette.HEAT, "distance from the start")
    cut_off = [Key(swatch(palette.PAPER), "out of reach")] if (~reached & ~plan.solid).any() else []
    return view.shade(shades, colours), [scale, *cut_off]


def search(view: Flat, reached: Numbers, labels: Sequence[str]) -> Layer:
    """``reached`` is 1 or True where the search has been, and 2 where it has only just arrived."""
    stops = (palette.PAPER, palette.REACHED, palette.FRONTIER)
    shapes = view.shade(reached.astype(np.uint8).reshape(view.shape), palette.ramp(stops, 3))
    return shapes, [Key(swatch(colour), label) for colour, label in zip(stops[1:], labels, strict=False)]


def costs(plan: Floors, view: Flat) -> Layer:
    maze = plan.maze
    if maze.costs is not None and (maze.costs.reshape(view.shape)[~plan.solid] != 1).any():
        shades, colours, scale = _grade(maze.costs.reshape(view.shape), ~plan.solid, palette.COST, "cost")
        return view.shade(shades, colours), [scale]
    prices, allowed = _prices(plan)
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
    return shapes, [scale]


def cost_numbers(plan: Floors, view: Flat) -> list[Shape]:
    """Costs in figures, where they fit, beside the line that a route would take."""
    if view.stacked or view.cell < 30 or plan.solid.size > NUMBERED_CELLS:
        return []
    if plan.maze.costs is not None:
        values, shown = plan.maze.costs.reshape(*view.shape, 1), ~plan.solid[..., None]
        spots = [(0.2, 0.21)]
    else:
        values, shown = _prices(plan)
        shown = shown & (values != 1)
        spots = [(0.12, 0.68), (0.88, 0.32), (0.3, 0.12), (0.7, 0.88), (0.12, 0.3), (0.88, 0.7)]
    if (values[shown] == 1).all():
        return []
    found = np.argwhere(shown)
    places = view.at(found[:, :3] + np.insert(np.array(spots), 0, 0, axis=1)[found[:, 3]])
    labels = (f"{value:.4g}" for value in values[shown].tolist())
    largest, room = (0.19, 0.42) if plan.maze.costs is None else (0.27, 0.7)
    return [
        Text(x, y, label, view.cell * min(largest, room / len(label)), palette.LABEL, "middle")
        for (x, y), label in zip(places.tolist(), labels, strict=True)
    ]


def _prices(plan: Floors) -> tuple[Numbers, Numbers]:
    """The cost of each move, and whether it can be made."""
    if plan.maze.move_costs is None:
        return np.empty(0), np.empty(0, bool)
    count = len(steps(plan.maze.ndim))
    allowed = np.unpackbits(plan.moves[..., None], axis=-1, count=count, bitorder="little").view(bool)
    return plan.maze.move_costs.reshape(allowed.shape), allowed
