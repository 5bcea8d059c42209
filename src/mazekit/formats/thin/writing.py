"""Draw a maze with posts, dashes and bars, four columns to a room."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Direction
from mazekit.formats.grids.grid import floor_texts, symbols_for
from mazekit.formats.loss import marked_blocks, reversed_moves
from mazekit.maze import Maze
from mazekit.moves import legal_moves

_STAIRS = np.uint8(Direction.UP | Direction.DOWN)


def two_way_exits(maze: Maze) -> NDArray[np.uint8]:
    """A drawn gap can be crossed both ways. Stairs are marked at each end, so they may be one-way."""
    moves = legal_moves(maze)
    return moves | reversed_moves(moves) & ~_STAIRS


def fit(maze: Maze) -> Maze:
    marked, exits = marked_blocks(maze), two_way_exits(maze)
    if maze.ndim == 3 and not (exits & _STAIRS).any():  # floors with no stairs are read as all joined
        exits |= legal_moves(marked) & _STAIRS
    return marked.replace(exits=exits)


def draw(maze: Maze, *, post: str, goal: str) -> bytes:
    """The text for a maze that `fit` returned."""
    exits = legal_moves(maze)
    *levels, rows, cols = maze.shape
    page = np.full((*levels, 2 * rows + 1, 4 * cols + 1), ord("-"), np.uint8)
    page[..., ::2, ::4] = ord(post)
    page[..., 1::2, -1] = ord("|")
    page[..., 1::2, :-1:4] = symbols_for(exits & np.uint8(Direction.WEST) != 0, " ", "|")
    north = symbols_for(exits & np.uint8(Direction.NORTH) != 0, " ", "-")
    inside = symbols_for(maze.blocked, "#", " ")
    for offset in (1, 2, 3):
        page[..., :-1:2, offset::4] = north
        page[..., 1::2, offset::4] = inside
    page[..., 1::2, 1::4][exits & np.uint8(Direction.UP) != 0] = ord("U")
    page[..., 1::2, 3::4][exits & np.uint8(Direction.DOWN) != 0] = ord("D")
    centres = page[..., 1::2, 2::4]
    if maze.goals is not None:
        centres[tuple(maze.goals.T)] = ord(goal)
    if maze.start is not None:
        centres[maze.start] = ord("S")
    floors = floor_texts(page)
    return b"\n".join(b"Level %d\n%s" % numbered for numbered in enumerate(floors)) if levels else floors[0]
