"""What a maze's stored fields allow once they are read together."""

from __future__ import annotations

from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cells, sides, steps
from mazekit.maze import Maze

_RIM = {-1: slice(1), 0: slice(None), 1: slice(-1, None)}  # where a step would leave the maze


def solid_cells(maze: Maze) -> NDArray[np.bool_]:
    """Where no move may end: blocked cells, and those of infinite cost."""
    costs = maze._costs
    return maze.blocked if costs is None or costs.dtype == np.uint8 else maze.blocked | (costs == np.inf)


def legal_moves(maze: Maze) -> NDArray[np.uint8]:
    """For each cell, the `Direction` bits of the straight moves that can really be made from it."""
    solid = solid_cells(maze).view(np.uint8)
    barred = np.zeros(maze.shape, np.uint8)
    # In place and last direction first, doubling to shift: this runs before every unprepared search.
    for number, step in reversed(list(enumerate(steps(maze.ndim).values()))):
        barred += barred
        here, there = sides(step)
        barred[here] |= solid[there]
        barred[tuple(_RIM[delta] for delta in step)] |= 1
        if maze.move_costs is not None:
            barred |= maze.move_costs[..., number] == np.inf
    moves: NDArray[np.uint8] = np.bitwise_xor(barred, 4**maze.ndim - 1, out=barred)
    moves &= solid - np.uint8(1)
    if maze.exits is not None:
        moves &= maze.exits
    return moves


def walk_prices(maze: Maze, cells: Cells, moves: NDArray[np.uint8]) -> list[float]:
    """What each move along ``cells`` costs, stopping before the first illegal one.

    ``moves`` is ``legal_moves(maze)``. A diagonal is legal if every order of its straight steps is, and
    costs its length times the price of the cell that it enters.
    """
    within = ((cells >= 0) & (cells < maze.shape)).all(axis=1)
    cells = cells[np.logical_and.accumulate(within)].astype(np.int64)
    deltas, axes = np.diff(cells, axis=0), range(maze.ndim)
    crossed = np.count_nonzero(deltas, axis=1)
    legal = (np.abs(deltas).max(axis=1) == 1) & ((crossed == 1) | maze.diagonal)
    bits = np.zeros((maze.ndim, 3), np.uint8)  # by axis and by a change of 0, 1 or -1
    for direction, step in steps(maze.ndim).items():
        bits[np.flatnonzero(step)[0], sum(step)] = direction
    for order in permutations(axes) if maze.diagonal else [tuple(axes)]:
        at = cells[:-1].copy()
        for axis in order:
            needed = bits[axis, np.sign(deltas[:, axis])]
            legal &= moves[tuple(at.T)] & needed == needed
            at[:, axis] = cells[1:, axis]
    prices = np.sqrt(crossed)
    if maze._costs is not None:
        with np.errstate(over="ignore", invalid="ignore"):  # callers check the total
            prices *= maze._costs[tuple(cells[1:].T)]
    elif maze.move_costs is not None:
        ways = (deltas @ np.array(list(steps(maze.ndim).values())).T).argmax(axis=1)
        prices = maze.move_costs[(*cells[:-1].T, ways)]
    return list(prices[np.logical_and.accumulate(legal)].tolist())
