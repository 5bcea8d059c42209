"""What a maze's stored fields allow once they are read together."""

from __future__ import annotations

from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cells, sides, steps
from mazekit.maze import Maze, tiling_of

_RIM = {-1: slice(1), 0: slice(None), 1: slice(-1, None)}  # where a step would leave the maze


def solid_cells(maze: Maze) -> NDArray[np.bool_]:
    """Where no move may end: blocked cells, and those of infinite cost."""
    costs = maze._costs
    return maze.blocked if costs is None or costs.dtype == np.uint8 else maze.blocked | (costs == np.inf)


def legal_moves(maze: Maze) -> NDArray[np.uint8]:
    """For each cell, a bit for each side by which it can really be left: on squares, its `Direction`."""
    if maze.tiling != "square":
        ways = tiling_of(maze).ways_between(solid_cells(maze))
        return ways if maze.exits is None else ways & maze.exits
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
    """What each move along ``cells`` costs, stopping before the first illegal one."""
    within = ((cells >= 0) & (cells < maze.shape)).all(axis=1)
    cells = cells[np.logical_and.accumulate(within)].astype(np.int64)
    legal, prices = judge_moves(maze, cells[:-1], cells[1:], moves)
    return list(prices[np.logical_and.accumulate(legal)].tolist())


def judge_moves(
    maze: Maze, here: Cells, there: Cells, moves: NDArray[np.uint8]
) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """Whether each move between two cells of the box is legal, and what it costs if so.

    ``moves`` is ``legal_moves(maze)``. A move costs its length times the price of the cell that it enters, or
    the mean price of its two cells. On any tiling but squares, its length is 1.
    """
    deltas = there - here
    if maze.tiling == "square":
        legal, prices = _legal_steps(maze, here, there, moves), np.linalg.norm(_spaced(maze, deltas), axis=1)
    else:
        origins, targets = (np.ravel_multi_index(tuple(cells.T), maze.shape) for cells in (here, there))
        side = tiling_of(maze).side_towards(origins, targets)
        legal, prices = (side >= 0) & (moves.ravel()[origins] >> side.clip(0) & 1 == 1), np.ones(len(here))
    with np.errstate(over="ignore", invalid="ignore"):  # callers check the total
        if maze._costs is not None:
            entered = maze._costs[tuple(there.T)]
            prices *= maze._costs[tuple(here.T)] / 2 + entered / 2 if maze.mean_costs else entered
        elif maze.move_costs is not None:
            ways = (deltas @ np.array(list(steps(maze.ndim).values())).T).argmax(axis=1)
            prices *= maze.move_costs[(*here.T, ways)]
    return legal, prices


def _legal_steps(maze: Maze, here: Cells, there: Cells, moves: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """A diagonal is legal if every order of its straight steps is."""
    deltas, axes = there - here, range(maze.ndim)
    crossed = np.count_nonzero(deltas, axis=1)
    legal = (np.abs(deltas).max(axis=1) == 1) & ((crossed == 1) | maze.diagonal)
    bits = np.zeros((maze.ndim, 3), np.uint8)  # by axis and by a change of 0, 1 or -1
    for direction, step in steps(maze.ndim).items():
        bits[np.flatnonzero(step)[0], sum(step)] = direction
    for order in permutations(axes) if maze.diagonal else [tuple(axes)]:
        at = here.copy()
        for axis in order:
            needed = bits[axis, np.sign(deltas[:, axis])]
            legal &= moves[tuple(at.T)] & needed == needed
            at[:, axis] = there[:, axis]
    return np.asarray(legal)


def turn_prices(maze: Maze, cells: Cells, turn_cost: float) -> list[float]:
    """What each move along a legal walk pays for turning into it. The first heading is free."""
    ways = _spaced(maze, np.diff(cells, axis=0))
    ways /= np.linalg.norm(ways, axis=1, keepdims=True)
    before, after = np.concatenate([ways[:1], ways[:-1]]), ways
    # Unlike an arc cosine, this is exact for going straight on, a right angle and a reversal.
    half = np.arctan2(np.linalg.norm(after - before, axis=1), np.linalg.norm(after + before, axis=1))
    return list((half / (np.pi / 4) * turn_cost).tolist())


def _spaced(maze: Maze, deltas: Cells) -> NDArray[np.float64]:
    return np.multiply(deltas, maze.spacing or 1.0, dtype=np.float64)
