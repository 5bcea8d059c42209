"""One query between nearby cells, answered in less time than it takes to prepare the maze."""

from __future__ import annotations

from typing import Any, Protocol

from mazekit.kernels.fast.window import Window
from mazekit.maze import Maze
from mazekit.search.fast.lattice import WORTH_IT
from mazekit.search.features import DIAGONAL, unsupported_fields
from mazekit.search.solution import Solution
from mazekit.search.spares import Spares


class Attempt(Protocol):
    """Takes the arguments as the user gave them. Whatever is amiss, it leaves the message to the `Finder`."""

    def __call__(
        self, maze: Maze, start: Any, goal: Any, diagonal: Any, changes: dict[int, bool] | None = None
    ) -> Solution | None: ...


def window_search(supports: set[str]) -> Attempt:
    """A search of the cells round the ends, which reports the algorithm of the row that it stands in for."""
    unsupported, diagonals = unsupported_fields(supports), (False, DIAGONAL in supports)
    idle: Spares[Window] = Spares()

    def attempt(
        maze: Maze, start: Any, goal: Any, diagonal: Any, changes: dict[int, bool] | None = None
    ) -> Solution | None:
        if type(maze) is not Maze or len(maze.shape) != 2:  # a subclass may store anything
            return None
        for name in unsupported:
            if getattr(maze, name) is not None:
                return None
        diagonal = maze.diagonal if diagonal is None else diagonal
        if type(diagonal) is not bool or diagonal not in diagonals:
            return None
        if goal is None and maze.goals is not None and len(maze.goals) == 1:
            goal = maze.goals[0]
        window = idle.take() or Window()
        answer = window.solve(maze.blocked, maze.start if start is None else start, goal, diagonal, changes)
        idle.append(window)
        if answer is None:
            return None
        path, cost, explored, origin, target, corridors = answer
        if diagonal and corridors and maze.blocked.size >= WORTH_IT:
            return None  # only a look at every post tells which row that would be
        algorithm = "jps" if diagonal else "bfs" if corridors else "astar"
        found = Solution(maze, path, cost, algorithm, cost is not None, explored)
        found._query = origin, [target], diagonal
        return found

    return attempt
