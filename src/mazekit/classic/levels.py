"""The console of the 3D Maze Solver, which runs depth-first searches over floors joined by trampolines.

Its score for a walk is the number of floor cells entered, dead ends included, not the number of moves.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Direction
from mazekit.formats.grids.grid import floor_texts, symbols_for
from mazekit.formats.levels import FLOOR, TRAMPOLINE, TRAPDOOR, WALL
from mazekit.kernels.search import depth_first
from mazekit.maze import Maze
from mazekit.search import solve
from mazekit.search.ends import own_start
from mazekit.search.outcomes import DEFAULT_TRIALS
from mazekit.search.prepared import PreparedMaze
from mazekit.support.checks import settle_seed, whole_number
from mazekit.support.limits import MAX_TRIALS

IN_A_WALL = "Ouch, you started in a wall!\n"
NO_WAY_OUT = "This maze has no solution: no exit can be reached from the start.\n"


def simple_solve(maze: Maze) -> str:
    """The map of the walk that tries directions in a fixed order."""
    if maze.blocked[own_start(maze)]:
        return IN_A_WALL
    found = solve(maze, algorithm="dfs", record=True)
    if not found:
        return NO_WAY_OUT
    assert found.visited is not None
    return _map(_marked(maze, np.ravel_multi_index(tuple(found.visited.T), maze.shape), found.path))


def random_solve(maze: Maze, trials: int | None = None, seed: int | None = None) -> str:
    """The console's whole output for the best of many shuffled walks."""
    trials = DEFAULT_TRIALS if trials is None else whole_number(trials, "trials", 1, MAX_TRIALS)
    seed = settle_seed(seed)
    level, row, col = start = own_start(maze)
    opening = (
        f"Maze Dimension: {maze.shape[1]} x {maze.shape[2]}\nStarting Coords: {level} {col} {row}\n"
        f"{_map(_tiles(maze))}Solved Map: \n\n"
    )
    return opening + (IN_A_WALL if maze.blocked[start] else _best_walk(maze, trials, seed))


def _best_walk(maze: Maze, trials: int, seed: int) -> str:
    assert maze.goals is not None
    prepared = PreparedMaze(maze)
    origin, scratch = prepared.number(maze.start, "start"), prepared.borrow_scratch()
    scratch.add_goals(prepared.numbers(maze.goals, "goal").data)
    scratch.recording = True
    counted = (_tiles(maze) == ord(FLOOR)).ravel().view(np.uint8)
    counted[origin] = 0
    walks = []
    for state in depth_first.rank_trials(scratch, origin, seed, trials, counted.data):
        goal = depth_first.search(scratch, origin, state)
        if goal < 0:
            return NO_WAY_OUT
        entered = np.asarray(scratch.trail.cells)[: scratch.explored]
        walks.append((_marked(maze, entered, scratch.route(goal)), int(counted[entered].sum())))
        scratch.rewind()
    (symbols, best), (_, worst) = walks
    return f"{_map(symbols)}Out of {trials} trials, this map took {best} and the longest took {worst}\n"


def _marked(maze: Maze, entered: NDArray[np.integer], route: NDArray[np.integer]) -> NDArray[np.uint8]:
    plain = _tiles(maze)
    marks = plain.copy()
    marks.flat[entered] = ord("-")
    marks[tuple(route.T)] = ord("+")
    symbols = np.where(plain == ord(FLOOR), marks, plain)
    symbols[maze.start] = ord("0")
    return symbols


def _map(symbols: NDArray[np.uint8]) -> str:
    return "".join(f"Level {level}\n{floor.decode()}" for level, floor in enumerate(floor_texts(symbols)))


def _tiles(maze: Maze) -> NDArray[np.uint8]:
    assert maze.exits is not None
    symbols = symbols_for(maze.blocked, WALL, FLOOR)
    for direction, tile in ((Direction.UP, TRAMPOLINE), (Direction.DOWN, TRAPDOOR)):
        symbols[maze.exits & direction.value != 0] = ord(tile)
    return symbols
