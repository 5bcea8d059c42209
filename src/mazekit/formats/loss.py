"""Find what a format would lose of a maze.

Mazes are compared by their legal moves, costs and ends, not by how their arrays store those.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell, opposite, sides, steps
from mazekit.errors import MazeError
from mazekit.maze import Maze, frame_of
from mazekit.moves import legal_moves, solid_cells


def losses(maze: Maze, kept: Maze) -> list[str]:
    """The features of ``maze`` that ``kept`` lacks. Ends that were never there cannot be lost."""
    if kept is maze:
        return []
    if kept.tiling != maze.tiling:
        return ["tiling"]
    frame, kept_frame = frame_of(maze), frame_of(kept)
    maze, kept = with_floors(maze), with_floors(kept)
    moves, kept_moves = legal_moves(maze), legal_moves(kept)
    one_way = _one_way(moves)
    changed = moves ^ kept_moves
    gone = changed & moves
    # An added move either undoes a one-way move or goes through a wall.
    undoing = reversed_moves(one_way) & changed
    lost = {
        "walls": (changed & ~gone & ~undoing).any(),
        "one-way moves": undoing.any(),
        "moves between levels": gone.any(),
        "costs": _prices_differ(maze, kept, moves & kept_moves),
        "mean costs": maze.mean_costs != kept.mean_costs and _is_uneven(maze),
        "spacing": _spacing(maze) != _spacing(kept),
        "diagonal moves": maze.diagonal and not kept.diagonal,
        "start": maze.start is not None and (maze.start != kept.start or _start_changed(maze, kept)),
        "goals": maze.goals is not None and not np.array_equal(_open_goals(maze), _open_goals(kept)),
        "named paths": maze.paths != kept.paths,
        "map coordinates": frame is not None and frame != kept_frame,
    }
    return [feature for feature, is_lost in lost.items() if is_lost]


def _is_uneven(maze: Maze) -> bool:
    if maze.costs is None:
        return False
    costs = maze.costs[~solid_cells(maze)]
    return bool((costs != costs[:1]).any())


def _spacing(maze: Maze) -> tuple[float, ...]:
    """That of a maze with floors, leaving out the height of a single one."""
    return (maze.spacing or (1.0, 1.0, 1.0))[maze.shape[0] == 1 :]


def _start_changed(maze: Maze, kept: Maze) -> bool:
    return bool(solid_cells(maze)[maze.start] != solid_cells(kept)[maze.start])


def reversed_moves(moves: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The way back from each move."""
    back = np.zeros_like(moves)
    for direction, step in steps(moves.ndim).items():
        here, there = sides(step)
        back[there] |= (moves[here] & np.uint8(direction) != 0) * np.uint8(opposite(direction))
    return back


def _one_way(moves: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return moves & ~reversed_moves(moves)


def prices(maze: Maze, number: int) -> NDArray[np.float64]:
    """What leaving each cell in the direction of this number costs, whichever way the maze stores it."""
    if maze.move_costs is not None:
        return maze.move_costs[..., number]
    paid = np.ones(maze.shape)
    if maze.costs is not None:
        here, there = sides(list(steps(maze.ndim).values())[number])
        paid[here] = maze.costs[there]
    return paid


def _prices_differ(maze: Maze, kept: Maze, moves: NDArray[np.uint8]) -> bool:
    if all(each.costs is None and each.move_costs is None for each in (maze, kept)):
        return False
    return any(
        ((prices(maze, number) != prices(kept, number)) & (moves & np.uint8(direction) != 0)).any()
        for number, direction in enumerate(steps(maze.ndim))
    )


def _open_goals(maze: Maze) -> NDArray[np.int64]:
    if maze.goals is None:
        return np.array([-1])  # unlike any set, the empty one included
    return np.compress(~solid_cells(maze)[tuple(maze.goals.T)], maze.goals, axis=0)


def with_floors(maze: Maze) -> Maze:
    """The maze in 3D: a flat one becomes a single floor."""
    if maze.ndim == 3:
        return maze
    move_costs = maze.move_costs
    if move_costs is not None:
        move_costs = np.concatenate([move_costs, np.ones((*maze.shape, 2))], axis=-1)
    arrays = {"blocked": maze.blocked, "exits": maze.exits, "costs": maze.costs, "move_costs": move_costs}
    return maze.replace(
        **{name: array[None] for name, array in arrays.items() if array is not None},
        spacing=maze.spacing and (1.0, *maze.spacing),
        start=None if maze.start is None else (0, *maze.start),
        goals=None if maze.goals is None else np.insert(maze.goals, 0, 0, axis=1),
        paths=[(name, [(0, *cell) for cell in cells]) for name, cells in maze.paths],
    )


def flat(maze: Maze) -> Maze:
    """The maze in 2D, for a format that has one floor."""
    if maze.ndim == 2:
        return maze
    if maze.shape[0] > 1:
        raise MazeError(f"holds one level, and this maze has {maze.shape[0]}")
    return Maze(
        blocked=maze.blocked[0],
        exits=None if maze.exits is None else maze.exits[0] & 15,
        costs=None if maze.costs is None else maze.costs[0],
        move_costs=None if maze.move_costs is None else maze.move_costs[0, ..., :4],
        start=None if maze.start is None else maze.start[1:],
        goals=None if maze.goals is None else maze.goals[:, 1:],
        diagonal=maze.diagonal,
        mean_costs=maze.mean_costs,
        spacing=maze.spacing and maze.spacing[1:],
        paths=[(name, [cell[1:] for cell in cells]) for name, cells in maze.paths],
    )


def marked_blocks(maze: Maze, most_goals: int | None = None) -> Maze:
    """Solid cells, and the ends that a grid of one symbol a cell can show."""
    solid = solid_cells(maze)
    start: Cell | None = None if maze.start is None or solid[maze.start] else maze.start
    goals = None if maze.goals is None else _open_goals(maze)
    if goals is not None and start is not None:
        goals = goals[(goals != start).any(axis=1)]
    return Maze(
        blocked=solid, start=start, goals=goals[:most_goals] if goals is not None and len(goals) else None
    )
