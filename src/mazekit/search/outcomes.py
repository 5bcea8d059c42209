"""Running a search on a `Scratch`, and reading its `Solution` off the marks."""

from __future__ import annotations

from math import inf

import numpy as np

from mazekit.errors import MazeError
from mazekit.kernels.scratch import Scratch
from mazekit.kernels.search import depth_first
from mazekit.maze import Maze
from mazekit.search.solution import Solution
from mazekit.support.checks import settle_seed, whole_number
from mazekit.support.limits import MAX_TRIALS

DEFAULT_TRIALS = 1000
OVERFLOW = "the route's costs add up to more than a float can hold; scale them down"


def no_route(maze: Maze, algorithm: str, explored: int) -> Solution:
    return Solution(maze, np.empty((0, maze.ndim), np.int32), None, algorithm, False, explored)


def read_off(maze: Maze, scratch: Scratch, goal: int, algorithm: str, optimal: bool) -> Solution:
    """``goal`` is what the search returned."""
    if goal < 0:
        found = no_route(maze, algorithm, scratch.explored)
    else:
        found = Solution(maze, scratch.route(goal), scratch.cost, algorithm, optimal, scratch.explored)
        if not -inf < scratch.cost < inf:
            raise MazeError(OVERFLOW)
    if scratch.recording:
        order = np.asarray(scratch.trail.cells)[: scratch.explored]
        found.visited = np.stack(np.unravel_index(order, maze.shape), axis=1).astype(np.int32)
    return found


def best_of_trials(
    maze: Maze, scratch: Scratch, start: int, trials: int | None, seed: int | None
) -> Solution:
    trials = DEFAULT_TRIALS if trials is None else whole_number(trials, "trials", 1, MAX_TRIALS)
    seed = settle_seed(seed)
    walks = []
    for state in depth_first.rank_trials(scratch, start, seed, trials, memoryview(b"")):
        walks.append(read_off(maze, scratch, depth_first.search(scratch, start, state), "random", False))
        scratch.rewind()
    best, worst = walks
    best.trials, best.seed, best.worst = trials, seed, worst if worst else None
    return best


def needless_trials(algorithm: str) -> MazeError:
    return MazeError(f"trials and seed belong to the random algorithm; {algorithm} has no use for them")
