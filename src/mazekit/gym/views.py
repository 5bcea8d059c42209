"""What the agent sees. A view has a ``space``, and gives the observation from each cell."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from mazekit.errors import MazeError
from mazekit.gym.transitions import Transitions
from mazekit.maze import Maze
from mazekit.moves import solid_cells

AGENT, GOAL, WALL, FIRST_ACTION = range(4)  # channels


class CellView:
    """Only the number of the agent's cell."""

    def __init__(self, maze: Maze) -> None:
        self.size = maze.blocked.size

    def space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self.size)

    def seen_from(self, cell: int) -> int:
        return cell


class FullView:
    """The whole maze."""

    def __init__(self, maze: Maze, transitions: Transitions) -> None:
        self.channels = _channels(maze, transitions)
        self.depth = self.channels.shape[-1]

    def space(self) -> spaces.Space[Any]:
        return spaces.Box(0, 1, self.channels.shape, self.channels.dtype.type)

    def seen_from(self, cell: int) -> NDArray[Any]:
        seen = self.channels.copy()
        seen.ravel()[cell * self.depth + AGENT] = 1
        return seen


class LocalView:
    """A window with the agent in its middle. Beyond the maze, all is wall."""

    def __init__(self, maze: Maze, transitions: Transitions, sight: int) -> None:
        if maze.tiling == "round":
            raise MazeError("the rings of a round maze fit no local view; use view='full' or view='cell'")
        channels = _channels(maze, transitions)
        reach = np.array([min(sight, maze.shape[0] - 1), sight, sight][-maze.ndim :])
        corners = np.indices(maze.shape).reshape(maze.ndim, -1)
        if maze.tiling == "hex":  # in axial coordinates, a neighbour has the same place from every row
            corners[1] += (maze.shape[0] - 1) // 2 - corners[0] // 2
        padded = np.zeros((*corners.max(axis=1) + 1 + 2 * reach, channels.shape[-1]), channels.dtype)
        padded[..., WALL] = 1
        padded[tuple(corners + reach[:, None])] = channels.reshape(-1, channels.shape[-1])
        # Every window is a view of the same memory, found by one number: that of its first corner.
        self.corners: NDArray[np.intp] = np.asarray(np.ravel_multi_index(tuple(corners), padded.shape[:-1]))
        self.windows = as_strided(
            padded,
            (self.corners.max() + 1, *2 * reach + 1, padded.shape[-1]),
            (padded.strides[-2], *padded.strides),
            writeable=False,
        )
        self.middle = (*reach.tolist(), AGENT)
        self.made_from = maze, transitions, sight

    def __reduce__(self) -> tuple[Any, ...]:
        """Copying the windows would give each one memory of its own."""
        return LocalView, self.made_from

    def space(self) -> spaces.Space[Any]:
        return spaces.Box(0, 1, self.windows.shape[1:], self.windows.dtype.type)

    def seen_from(self, cell: int) -> NDArray[Any]:
        seen: NDArray[Any] = self.windows[self.corners.item(cell)].copy()
        seen[self.middle] = 1
        return seen


def _channels(maze: Maze, transitions: Transitions) -> NDArray[Any]:
    """The maze without the agent."""
    allowed, priced = transitions.allowed, transitions.priced
    cells, actions = allowed.shape
    channels = np.zeros((cells, FIRST_ACTION + actions * (1 + priced)), np.float32 if priced else np.uint8)
    channels[:, GOAL] = transitions.goals
    channels[:, WALL] = solid_cells(maze).ravel()
    channels[:, FIRST_ACTION : FIRST_ACTION + actions] = allowed
    if priced:
        channels[:, -actions:] = transitions.prices / transitions.dearest * allowed
    return channels.reshape(*maze.shape, -1)
