"""The race for routes on a game's hexagonal map, with odd rows shifted."""

import numpy as np
from race import Case, Entrant
from w9_pathfinding import envs, pf

import mazekit as mk


def hexagonal_routes(passes, blocked):
    """mazekit starts each query from the array, and the peer's grid is built beforehand."""

    def ours(pairs):
        return [mk.solve(mk.Maze(blocked=blocked, tiling="hex"), *pair).path for pair in pairs]

    def prepare_w9():
        grid = envs.HexGrid(np.where(blocked, -1, 1).tolist(), layout=envs.HexLayout.odd_r)
        search = pf.AStar(grid).find_path  # its points are (x, y)
        return lambda pairs: [search(start[::-1], goal[::-1]) for start, goal in pairs]

    def moves(paths, pairs):
        return [len(path) - 1 for path in paths]

    peer = Entrant("w9-pathfinding (AStar)", prepare_w9, moves)
    return Case(Entrant("mazekit", lambda: ours, moves), [peer], passes)
