"""Find the start and goal of a block drawing that marks none: they are the gaps in its outer wall."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell
from mazekit.formats.base import Reading, UnclearEndsError
from mazekit.maze import Maze
from mazekit.support.wording import end_options


def ends_from_gaps(maze: Maze, reading: Reading) -> Maze:
    """Fill in the missing ends, if there is just one gap for each."""
    missing = [role for role, end in (("start", maze.start), ("goal", maze.goals)) if end is None]
    if not missing:
        return maze
    taken = {maze.start, *map(tuple, [] if maze.goals is None else maze.goals.tolist())}
    gaps = [gap for gap in border_gaps(maze.blocked) if taken.isdisjoint(gap)]
    if len(gaps) != len(missing):
        raise unclear_ends(maze, missing, len(gaps))
    for role, gap in zip(missing, gaps, strict=True):
        middle = gap[len(gap) // 2]
        maze = maze.replace(start=middle) if role == "start" else maze.replace(goals=gap)
        remarks = reading.notes if len(missing) == 2 else reading.warnings
        remarks.append(f"no {role} is marked, so it is the gap in the outer wall at {middle}")
    return maze


def unclear_ends(maze: Maze, missing: list[str], gaps: int) -> UnclearEndsError:
    """The error for ends that are not marked and that the gaps do not settle."""
    marks = " and ".join({"start": "S", "goal": "E"}[role] for role in missing)
    found = f", and {gaps} gap{'s' * (gaps > 1)} in the outer wall cannot settle it" if gaps else ""
    cure = f"mark {marks}, or give " + end_options(missing)
    return UnclearEndsError(f"the maze has no {' or '.join(missing)}{found}; " + cure, maze)


def border_gaps(blocked: NDArray[np.bool_]) -> list[list[Cell]]:
    """Each run of open cells round the edge of a floor, in reading order; none if there is no outer wall."""
    rows, cols = blocked.shape[-2:]
    if min(rows, cols) < 3:
        return []
    ring = [(0, col) for col in range(cols - 1)] + [(row, cols - 1) for row in range(rows - 1)]
    ring += [(rows - 1 - row, cols - 1 - col) for row, col in ring]
    gaps: list[list[Cell]] = []
    for level in np.ndindex(blocked.shape[:-2]):
        walls = blocked[level][tuple(np.transpose(ring))]
        if 2 * walls.sum() <= len(ring):
            return []
        first = int(walls.argmax())  # begin at a wall, so that no gap is cut in two
        for place in (np.flatnonzero(~np.roll(walls, -first)) + first).tolist():
            if walls[(place - 1) % len(ring)]:
                gaps.append([])
            gaps[-1].append((*level, *ring[place % len(ring)]))
    return sorted(map(sorted, gaps))
