"""Analysing a 2001x2001 maze, beside one search of it; and the difficulty score of a small one."""

import numpy as np
from timing import best_time, perfect_maze

import mazekit as mk
from mazekit.analysis import difficulty

LIMIT = 25


def compare(name, walls):
    maze = mk.Maze(blocked=walls, start=(1, 1), goals=[(1999, 1999)])
    search, route = best_time(lambda: mk.solve(maze), 9)
    analysis, found = best_time(lambda: mk.analyze(maze))
    if found.moves != route.moves:
        raise SystemExit("the routes differ")
    print(f"{name}: search {search * 1e3:.1f} ms, analysis {analysis * 1e3:.0f} ms, {analysis / search:.1f}x")
    return analysis / search


if __name__ == "__main__":
    walls = perfect_maze(2001)
    braided, sealed = walls.copy(), walls.copy()
    braided[1:-1:2, 2:-1:2] &= np.random.default_rng(1).random((1000, 999)) > 0.1
    sealed[1000] = True
    ratios = [compare("perfect", walls), compare("with loops", braided), compare("no route", sealed)]
    small = mk.Maze(blocked=perfect_maze(11), start=(1, 1), goals=[(9, 9)])
    print(f"difficulty of 11x11: {best_time(lambda: difficulty.score(small), 2000)[0] * 1e6:.0f} us")
    if ratios[0] >= LIMIT:
        raise SystemExit(f"analysis took more than {LIMIT} searches")
