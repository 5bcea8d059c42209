"""The race for routes that pay to turn, against SciPy on a ready-made graph of (cell, heading)."""

import numpy as np
from race import Case, Entrant
from scipy.sparse.csgraph import dijkstra
from sparse_oracle import heading_graph, route_cost

import mazekit as mk

TURN_COST = 2
HEADINGS = 4


def turning_routes(passes, blocked):
    """mazekit starts each query from the array. SciPy's graph is built beforehand, and it traces no route."""
    weights = np.where(blocked, np.inf, 1)

    def ours(pairs):
        return [mk.solve(mk.Maze(blocked=blocked), *pair, turn_cost=TURN_COST).path for pair in pairs]

    def priced(paths, pairs):
        return [
            route_cost(weights, path, *pair) + TURN_COST * np.diff(path, 2, axis=0).any(axis=1).sum()
            for path, pair in zip(paths, pairs, strict=True)
        ]

    def states(cell):
        return HEADINGS * np.ravel_multi_index(cell, blocked.shape) + np.arange(HEADINGS)

    def prepare_scipy():
        graph = heading_graph(weights, TURN_COST)
        return lambda pairs: [
            dijkstra(graph, indices=states(start), min_only=True)[states(goal)].min() for start, goal in pairs
        ]

    peer = Entrant("SciPy", prepare_scipy, lambda costs, pairs: costs)
    return Case(Entrant("mazekit", lambda: ours, priced), [peer], passes)
