"""Turn thin walls into blocks, for the formats and programs that know only blocks."""

from __future__ import annotations

import numpy as np

from mazekit.coordinates import Cell, sides, steps
from mazekit.errors import MazeError
from mazekit.formats.loss import losses
from mazekit.maze import Maze, tiling_of
from mazekit.moves import legal_moves, solid_cells
from mazekit.support.limits import check_shape
from mazekit.support.wording import option


def has_thin_walls(maze: Maze) -> bool:
    return maze.move_costs is not None or (maze.exits is not None and bool((maze.exits & 15 != 15).any()))


def to_blocks(maze: Maze, *, lossy: bool = False) -> Maze:
    """The maze with no thin walls. Links between floors of blocks stay, since a format may hold those."""
    return maze if maze.tiling == "square" and not has_thin_walls(maze) else _doubled(maze, lossy)


def only_blocks(maze: Maze, lossy: bool) -> Maze:
    """See `Maze.to_blocks`."""
    is_plain = maze.exits is None and maze.move_costs is None and maze.tiling != "weave"
    return maze if is_plain else _doubled(maze, lossy)


def _doubled(maze: Maze, lossy: bool) -> Maze:
    """Cell ``(row, col)`` becomes ``(2 * row + 1, 2 * col + 1)``, and level ``n`` becomes ``2 * n``.

    The outer wall is opened beside a start, or a lone goal, that touches it.
    """
    if maze.tiling != "square":
        raise MazeError(
            f"blocks are square, and this maze is {tiling_of(maze).adjective}; "
            "save it as .json, or draw it, with its walls as they are"
        )
    margin = np.array((0, 1, 1)[-maze.ndim :])
    shape = tuple((2 * (maze.shape + margin) - 1).tolist())
    check_shape(shape)
    solid, moves = solid_cells(maze), legal_moves(maze)
    blocked = np.ones(shape, np.bool_)
    inner = blocked[..., 1:-1, 1:-1]
    inner[(slice(None, None, 2),) * maze.ndim] = solid
    both_ways = moves.copy()
    for number, step in enumerate(steps(maze.ndim).values()):
        here, there = sides(step)
        passable = moves[here] >> number & 1
        inner[tuple(slice(abs(delta), None, 2) for delta in step)] &= passable == 0
        both_ways[there] |= passable << (number ^ 1)
    kept = Maze(blocked=solid, exits=both_ways, start=maze.start, goals=maze.goals)
    if not lossy and (lost := losses(maze, kept)):
        raise MazeError(
            f"blocks would lose this maze's {', '.join(lost)}; allow it with " + option("lossy", "switch")
        )
    start = None if maze.start is None else tuple((2 * np.array(maze.start) + margin).tolist())
    goals = None if maze.goals is None else 2 * maze.goals + margin
    lone_goal = tuple(goals[0].tolist()) if goals is not None and len(goals) == 1 else None
    for end in (start, lone_goal):
        if end is not None and not blocked[end]:
            blocked[_doorway(end, shape)] = False
    source = maze.source and maze.source._replace(carving=None)  # which numbers the old cells
    return Maze(blocked=blocked, start=start, goals=goals, source=source)


def _doorway(end: Cell, shape: tuple[int, ...]) -> Cell:
    """The block of the outer wall beside an end; the end itself if there is none."""
    *level, row, col = end
    if row in (1, shape[-2] - 2):
        return (*level, 0 if row == 1 else row + 1, col)
    if col in (1, shape[-1] - 2):
        return (*level, row, 0 if col == 1 else col + 1)
    return end
