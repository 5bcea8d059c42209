"""Races on terrain priced as in GIS: a move costs its spaced length times the mean of its two cells."""

from functools import partial

import numpy as np
from race import Case, Entrant
from scipy.sparse.csgraph import dijkstra
from skimage.graph import MCP_Geometric
from sparse_oracle import sparse_graph

import mazekit as mk

SPACING = (30.0, 20.0)


def _prices(costs, here, there):
    """Of the moves between two arrays of flat cell numbers."""
    rows, cols = np.subtract(np.divmod(there, costs.shape[1]), np.divmod(here, costs.shape[1]))
    assert (np.maximum(abs(rows), abs(cols)) == 1).all()
    return np.hypot(rows * SPACING[0], cols * SPACING[1]) * (costs.take(here) + costs.take(there)) / 2


def _mazekit(costs, start, goal):
    terrain = partial(mk.Maze, costs=costs, diagonal=True, mean_costs=True, spacing=SPACING)
    return lambda job: mk.solve(terrain(), start, goal).path if goal else mk.distances(terrain(), start)


def _scikit_image(costs, start, goal):
    search = MCP_Geometric(costs, sampling=SPACING)

    def work(job):
        field, _ = search.find_costs([start], goal and [goal])
        return search.traceback(goal) if goal else field

    return work


def _scipy(costs, start, goal):
    graph, origin = sparse_graph(costs, True), np.ravel_multi_index(start, costs.shape)
    graph.data = _prices(costs, *graph.tocoo().coords)

    def route(job):
        _, parents = dijkstra(graph, indices=origin, return_predecessors=True)
        path = [np.ravel_multi_index(goal, costs.shape)]
        while path[-1] != origin:
            path.append(parents[path[-1]])
        return np.transpose(np.unravel_index(path[::-1], costs.shape))

    return route if goal else lambda job: dijkstra(graph, indices=origin)


def mean_terrain(side, draw, shrink, field=False):
    """The route from corner to corner, or the field from the middle."""
    side //= shrink
    costs = draw(np.random.default_rng(1), (side, side))
    wide = costs.astype(float)
    ends = ((side // 2, side // 2), None) if field else ((0, 0), (side - 1, side - 1))

    def answer(found, job):
        if field:
            return found.ravel()
        assert (tuple(found[0]), tuple(found[-1])) == ends
        cells = np.ravel_multi_index(np.transpose(found), costs.shape)
        return [_prices(wide, cells[:-1], cells[1:]).sum()]

    peers = {"SciPy": _scipy, "scikit-image": _scikit_image}
    rivals = [Entrant(name, partial(peer, wide, *ends), answer) for name, peer in peers.items()]
    yield Case(Entrant("mazekit", partial(_mazekit, costs, *ends), answer), rivals)
