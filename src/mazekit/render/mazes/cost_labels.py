"""Write costs in figures, where they fit, clear of the route and of the symbols in their cells."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from mazekit.coordinates import Cells
from mazekit.render.floors import Floors
from mazekit.render.mazes.shading import move_prices
from mazekit.render.mazes.views import Flat
from mazekit.render.scene import palette
from mazekit.render.scene.fonts import text_width
from mazekit.render.scene.shapes import Shape, Text

NUMBERED_CELLS = 900  # in a bigger maze, printed costs would be too small to read

# Places are (down, across) from a cell's middle. A move's cost stands beside a route's line.
_MOVE_SPOTS = [(-0.32, 0.24), (0.32, -0.24), (-0.22, -0.33), (0.22, 0.33), (-0.36, -0.17), (0.36, 0.17)]
_CORNERS = [(-1, 1), (1, -1), (-1, -1), (1, 1)]  # the last two hold the ways up and down


def cost_labels(floors: Floors, view: Flat, ends: Cells) -> list[Shape]:
    if view.stacked or view.cell < 30 or floors.solid.size > NUMBERED_CELLS:
        return []
    if floors.maze.costs is not None:
        return _cell_costs(floors, view, ends)
    prices, allowed = move_prices(floors)
    return [
        _label(view, cell, f"{prices[(*cell, way)]:.4g}", _MOVE_SPOTS[way], 0.25, 0.28)
        for *cell, way in np.argwhere(allowed & (prices != 1)).tolist()
    ]


def _cell_costs(floors: Floors, view: Flat, ends: Cells) -> list[Shape]:
    """In the middle of a cell or, if that is taken, in a corner that the route neither crosses nor cuts."""
    costs = np.reshape(np.asarray(floors.maze.costs), view.shape)
    if (costs[~floors.solid] == 1).all():
        return []
    taken: dict[tuple[int, ...], list[tuple[int, int]]] = {
        tuple(cell): [] for cell in np.concatenate([ends, floors.route]).tolist()
    }
    route = floors.route.tolist()
    for first, second in pairwise(route):
        for cell, other in (first, second), (second, first):
            taken[tuple(cell)].append((other[1] - cell[1], other[2] - cell[2]))
    labels: list[Shape] = []
    for cell in np.argwhere(~floors.solid).tolist():
        text, steps = f"{costs[tuple(cell)]:.4g}", taken.get(tuple(cell))
        if steps is None:
            labels.append(_label(view, cell, text, (0, 0), 0.36, 0.8))
            continue
        bend = (sum(down for down, _ in steps), sum(across for _, across in steps))
        free = [corner for corner in _CORNERS if corner not in (*steps, bend)] or _CORNERS
        wide = [corner for corner in free if all(down != corner[0] for down, _ in steps)]
        down, across = corner = (wide if len(text) > 2 and wide else free)[0]
        room = min(0.8 if corner in wide else 0.33, text_width(text, 0.32, True))
        labels.append(_label(view, cell, text, (0.29 * down, (0.42 - room / 2) * across), 0.32, room))
    return labels


def _label(
    view: Flat, cell: list[int], text: str, spot: tuple[float, float], size: float, room: float
) -> Text:
    """``size`` and ``room`` are in cells; a text wider than its room shrinks."""
    x, y = view.centres(np.add([cell], (0, *spot)))[0].tolist()
    return Text(
        x, y, text, view.cell * min(size, room / text_width(text, 1, True)), palette.INK, "middle", True
    )
