"""The searches of a first course in algorithms, and the mazes that each can take."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError
from mazekit.kernels.search import bidirectional, breadth_first, dead_ends, greedy, tremaux, wall_follower
from mazekit.maze import tiling_of
from mazekit.search.features import VOLUME

if TYPE_CHECKING:
    from mazekit.kernels.scratch import Scratch
    from mazekit.search.prepared import PreparedMaze

    Kernel = Callable[[Scratch, int], int]

# A cell's sides in clockwise order, and a side that leads to a wall if it is taken again and again.
_SQUARE_SIDES = (0, 3, 1, 2), 2
_SIDES = {"hex": ((0, 5, 3, 1, 4, 2), 2), "round": ((1, 4, 3, 0, 5, 2), 1)}


def kernel_for(algorithm: str, prepared: PreparedMaze) -> Kernel:
    """Refuses a maze in which the algorithm has no meaning."""
    if algorithm in ("wall", "tremaux") and not prepared.two_way:
        raise MazeError(
            f"{algorithm} needs to walk back the way it came, but this maze has one-way moves; use dfs"
        )
    if algorithm == "wall":
        return _wall_follower(prepared)
    return {
        "greedy": greedy.search,
        "bidirectional": bidirectional.search,
        "tremaux": tremaux.search,
        "deadend": _fill_dead_ends,
    }[algorithm]


def _fill_dead_ends(scratch: Scratch, start: int) -> int:
    dead_ends.fill(scratch, start)
    return breadth_first.search(scratch, start)


def _wall_follower(prepared: PreparedMaze) -> Kernel:
    if VOLUME in prepared.features and prepared.maze.shape[0] > 1:
        raise MazeError("wall needs a flat maze, with a left and a right, but this maze is 3D; use tremaux")
    order, ahead = _SIDES.get(prepared.maze.tiling, _SQUARE_SIDES)
    clockwise = np.zeros(len(order), np.uint8)
    clockwise[list(order)] = np.roll(order, -1)

    def search(scratch: Scratch, start: int) -> int:
        hand = min(_walls_of(prepared, start), default=(ahead,))[-1]
        return wall_follower.search(scratch, start, hand, clockwise.data)

    return search


def _walls_of(prepared: PreparedMaze, cell: int) -> list[tuple[bool, float, int]]:
    """Each closed side, after a key that puts the outermost first, as the least likely to be an island."""
    tiling = tiling_of(prepared.maze)
    closed = tiling.sides.item(cell) & ~prepared.moves.item(cell)
    if prepared.maze.tiling == "weave":  # a bridge's parapets are no sides of the tiling
        closed = 0b1111 & ~prepared.moves.item(cell)
    sides = np.flatnonzero(closed >> np.arange(6) & 1)
    middles = tiling.lines(np.full(len(sides), cell), sides).mean(axis=1)
    depths = np.minimum(middles, tiling.extent - middles).min(axis=1)
    inner = tiling.ways.item(cell) >> sides & 1 == 1
    return list(zip(inner.tolist(), depths.tolist(), sides.tolist(), strict=True))
