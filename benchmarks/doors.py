"""The race for short routes on a map that changes: a door is toggled before each query, and back after it."""

import numpy as np
import tcod.path
from race import Case, Entrant
from scipy import ndimage
from sparse_oracle import route_cost
from w9_pathfinding import envs, pf

import mazekit as mk

AROUND = 40  # cells each way from a door, within which its ends must stay connected


def _with_doors(pairs, blocked):
    """Each pair with the cell midway, and whether toggling shuts it."""
    for start, goal in pairs:
        door = tuple((a + b) // 2 for a, b in zip(start, goal, strict=True))
        corner = np.maximum(np.subtract(door, AROUND), 0)
        free = ~blocked[tuple(map(slice, corner, np.add(door, AROUND)))]
        free[tuple(door - corner)] ^= True
        regions, _ = ndimage.label(free)
        if regions[tuple(start - corner)] == regions[tuple(goal - corner)]:
            yield start, goal, door, not blocked[door]


def door_routes(passes, blocked):
    def prepare_ours():
        first = mk.Finder(mk.Maze(blocked=blocked))

        def work(queries):
            finder, paths = first, []
            for start, goal, door, shut in queries:
                finder = finder.changed([door], shut)
                paths.append(finder.solve(start, goal).path)
                finder = finder.changed([door], not shut)
            return paths

        return work

    def prepare_tcod():
        costs = (~blocked).astype(np.uint8)
        search = tcod.path.AStar(costs, diagonal=0).get_path

        def query(start, goal, door, shut):
            costs[door] = not shut
            path = search(*start, *goal)
            costs[door] = shut
            return [start, *path]

        return lambda queries: [query(*each) for each in queries]

    def prepare_w9():
        grid = envs.Grid(np.where(blocked, -1, 1).T.tolist())  # its points are (x, y)
        search = pf.AStar(grid).find_path

        def query(start, goal, door, shut):
            grid.update_weight(door, -1 if shut else 1)
            path = search(start, goal)
            grid.update_weight(door, 1 if shut else -1)
            return path

        return lambda queries: [query(*each) for each in queries]

    def lengths(paths, queries):
        weights, costs = np.where(blocked, np.inf, 1), []
        for path, (start, goal, door, shut) in zip(paths, queries, strict=True):
            before, weights[door] = weights[door], np.inf if shut else 1
            costs.append(route_cost(weights, path, start, goal))
            weights[door] = before
        return costs

    rivals = [Entrant("tcod", prepare_tcod, lengths), Entrant("w9-pathfinding (AStar)", prepare_w9, lengths)]
    jobs = [list(_with_doors(pairs, blocked)) for pairs in passes]
    return Case(Entrant("mazekit", prepare_ours, lengths), rivals, jobs)
