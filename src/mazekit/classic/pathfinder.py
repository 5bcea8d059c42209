"""The Pathfinder lab's class: a 5x5x5 cube, solved from corner to corner."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from random import Random

import numpy as np

from mazekit.errors import MazeError
from mazekit.examples import load_input
from mazekit.formats import cube
from mazekit.maze import Maze
from mazekit.search import solve
from mazekit.support.checks import settle_seed
from mazekit.support.files import StrPath
from mazekit.text import decode

_CELLS = prod(cube.CLASSIC)


def _cube(walls: Sequence[bool]) -> Maze:
    return Maze(blocked=np.reshape(walls, cube.CLASSIC), start=(0, 0, 0), goals=[(4, 4, 4)])


class Pathfinder:
    """A 5x5x5 maze in which 1 is open and 0 is blocked.

    It starts as all ones. ``seed`` makes its series of random mazes repeatable.

    >>> route = Pathfinder().solve_maze()
    >>> route[0], route[-1], len(route)
    ('(0, 0, 0)', '(4, 4, 4)', 13)
    """

    __module__ = "mazekit.classic"

    def __init__(self, *, seed: int | None = None) -> None:
        self._maze = _cube([False] * _CELLS)
        self._rng = Random(settle_seed(seed))  # only its random() is used: Python keeps that sequence fixed

    def import_maze(self, file_name: StrPath) -> bool:
        """Load 125 zeros and ones with both corners open. Otherwise keep the maze, and return False."""
        # Not the cube format's reader, which forgives titles, commas and other sizes that the lab rejects.
        try:
            tokens = decode(load_input(file_name)[0]).split(maxsplit=_CELLS)
        except MazeError:
            return False
        if len(tokens) != _CELLS or not set(tokens) <= {"0", "1"} or "0" in (tokens[0], tokens[-1]):
            return False
        self._maze = _cube([token == "0" for token in tokens])
        return True

    def to_string(self) -> str:
        """Five blocks of five rows, ending with one newline."""
        return cube.write(self._maze).decode()

    def create_random_maze(self) -> None:
        """Open both corners, and each other cell on a coin toss. About half of these can be solved."""
        self._maze = _cube([False, *(self._rng.random() < 0.5 for _ in range(_CELLS - 2)), False])

    def solve_maze(self) -> list[str]:
        """A shortest route as ``(x, y, z)`` strings, which is (col, row, level); empty if there is none."""
        return [f"({x}, {y}, {z})" for z, y, x in solve(self._maze, algorithm="bfs").path.tolist()]
