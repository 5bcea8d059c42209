"""What each action does in each cell, worked out once a maze so that a step only looks it up."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazekit.maze import Maze, tiling_of
from mazekit.moves import judge_moves, legal_moves
from mazekit.search import flow
from mazekit.search.prepared import move_tables

NO_ACTION = -1


@dataclass(slots=True)
class Place:
    """One cell's row of the `Transitions` as Python's own numbers, which a step reads faster than NumPy's."""

    cell: int
    targets: list[int]
    prices: list[float]
    allowed: NDArray[np.int8]
    is_goal: bool
    distance: float
    optimal: int


class Transitions:
    """Tables with a row for each cell, in reading order. Actions are numbered as a `Grid`'s moves are.

    Attributes:
        allowed: by cell and action, 1 if the move is legal.
        targets: by cell and action, where the agent then is.
        prices: by cell and action, what it pays. An illegal move costs as much as the ``dearest`` legal one,
            so that standing at a wall never pays better than walking.
        distances: the cheapest cost to a goal.
        optimal: an action that begins such a route.
    """

    def __init__(self, maze: Maze) -> None:
        field = flow(maze)
        cells = np.arange(maze.blocked.size)
        strides = np.array([maze.shape[-2] * maze.shape[-1], maze.shape[-1], 1])[-maze.ndim :]
        self.priced = is_priced(maze)
        moves = legal_moves(maze)
        if maze.diagonal:
            steps = move_tables(maze.ndim, True)[0][:, -maze.ndim :]
            offsets, legal = steps @ strides, _within(maze, steps) & (moves.reshape(-1, 1) > 0)
        else:
            tiling = tiling_of(maze)
            count = 2 * maze.ndim if maze.tiling == "square" else len(tiling.side_names)
            offsets = tiling.offsets.reshape(-1, tiling.stride or len(tiling.offsets))[:, :count]
            legal = np.unpackbits(moves.reshape(-1, 1), axis=1, count=count, bitorder="little").view(np.bool_)
        targets = cells[:, None] + offsets
        self.prices: NDArray[np.float64] = np.broadcast_to(1.0, legal.shape)
        self.dearest = 1.0
        if self.priced or maze.diagonal:
            self.prices = np.zeros(legal.shape)
            for action in range(legal.shape[1]):
                tried = np.flatnonzero(legal[:, action])
                here, there = (
                    np.transpose(np.unravel_index(end, maze.shape)) for end in (tried, targets[tried, action])
                )
                legal[tried, action], self.prices[tried, action] = judge_moves(maze, here, there, moves)
            self.dearest = float(self.prices.max(where=legal, initial=0)) or 1.0
            self.prices[~legal] = self.dearest
        self.allowed = legal.view(np.int8)
        self.targets = np.where(legal, targets, cells[:, None])
        self.distances = field.costs.ravel()
        onward = field.steps.reshape(-1, maze.ndim) @ strides
        self.optimal = np.where(onward, (self.targets == (cells + onward)[:, None]).argmax(axis=1), NO_ACTION)
        self.goals = np.zeros(len(cells), np.bool_)
        self.goals[np.asarray(maze.goals) @ strides] = True
        self.visited: dict[int, Place] = {}

    def place(self, cell: int) -> Place:
        """This cell's row, which is kept in ``visited`` for the next time."""
        self.visited[cell] = place = Place(
            cell,
            self.targets[cell].tolist(),
            self.prices[cell].tolist(),
            self.allowed[cell],
            self.goals.item(cell),
            self.distances.item(cell),
            self.optimal.item(cell),
        )
        return place


def is_priced(maze: Maze) -> bool:
    return any(field is not None for field in (maze.costs, maze.move_costs, maze.spacing))


def _within(maze: Maze, steps: NDArray[np.int32]) -> NDArray[np.bool_]:
    """By cell and step, whether it stays in the box."""
    cells = np.indices(maze.shape).reshape(maze.ndim, -1).T
    return np.stack([((cells >= -step) & (cells < maze.shape - step)).all(axis=1) for step in steps], axis=1)
