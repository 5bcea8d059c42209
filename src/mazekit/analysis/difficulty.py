"""How hard a maze is to solve by eye. Seeds depend on this score, so its definition must never change."""

from __future__ import annotations

from math import isqrt

import numpy as np

from mazekit.analysis.ends import Ends, usable_ends
from mazekit.analysis.surveying import survey_of
from mazekit.kernels.analysis.survey import Survey
from mazekit.maze import Maze
from mazekit.moves import legal_moves, solid_cells

EVERY_DIRECTION = 63


def score(maze: Maze) -> float | None:
    """sqrt(route length x the sum, over side branches, of sqrt(branch size - 1)); None with no route.

    A side branch is a connected group of reachable cells that lie on no route of fewest moves.

    >>> score(Maze(blocked=[[0, 0, 0, 0, 0], [1, 0, 1, 1, 1], [1, 0, 1, 1, 1]], start=(0, 0), goals=[(0, 4)]))
    2.0
    """
    return score_survey(survey_of(maze, legal_moves(maze)), usable_ends(maze, solid_cells(maze)))


def score_survey(survey: Survey, ends: Ends) -> float | None:
    if ends.start is None or ends.goals is None:
        return None
    astray = np.zeros(len(ends.goals), np.uint8).data
    moves = survey.stray(ends.start, ends.goals.data, astray)
    if moves < 0:
        return None
    # In whole hundredths, so that no platform rounds differently.
    pull = sum(isqrt(10_000 * (size - 1)) for size in survey.group_sizes(astray, EVERY_DIRECTION))
    return isqrt(100 * moves * pull) / 100
