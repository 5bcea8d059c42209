"""Tell a route that is drawn with the walls' own strokes from the walls."""

from __future__ import annotations

import numpy as np

from mazekit.formats.thin.styles import LEVEL, POST, ROUTE, UPRIGHT, Page


def mark_route(page: Page) -> None:
    """Recode as a route the strokes that lie off a whole lattice of posts, if they join up.

    A wall that has slipped lies off the lattice too, but it ends at a wall or at nothing.
    """
    columns = np.flatnonzero(page[0] == POST)
    if len(columns) < 2:
        return
    inside = page[:, columns[0] : columns[-1] + 1]
    rows = np.flatnonzero(inside[:, 0] == POST)
    if len(rows) < 2 or rows[-1] != len(page) - 1:
        return
    height, width = int(rows[1]), int(columns[1] - columns[0])
    if min(height, width) < 2 or (np.diff(rows) != height).any() or (np.diff(columns) != width).any():
        return
    posts = inside[::height, ::width]
    if (posts != POST).any() or np.count_nonzero(inside[::height] == POST) != posts.size:
        return
    uprights = inside == UPRIGHT
    uprights[:, ::width] = False
    if not uprights[::height].any():  # only a route that goes from row to row can be taken for walls
        return
    dashes = inside == LEVEL
    dashes[::height] = False
    dead_end = (inside == 0) | ((inside == LEVEL) & ~dashes)
    if (uprights[1:] & dead_end[:-1]).any() or (uprights[:-1] & dead_end[1:]).any():
        return
    corners = inside == POST
    corners[::height] = corners[:, ::width] = False
    inside[uprights | dashes | corners] = ROUTE
