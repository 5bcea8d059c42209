"""A grid of cell costs as a SciPy graph, for mazes too large for NetworkX. It uses none of the product."""

from itertools import product

import numpy as np
from scipy.sparse import csr_array


def sparse_graph(costs, diagonal=False):
    """Nodes are flat cell numbers; an infinite cost is a wall, and no move cuts a wall's corner."""
    is_open = np.pad(np.isfinite(costs), 1)
    numbers = np.arange(costs.size, dtype=np.int32).reshape(costs.shape)
    strides = np.array(numbers.strides) // numbers.itemsize
    tails, heads, weights = [], [], []
    for step in product((-1, 0, 1), repeat=costs.ndim):
        axes = np.count_nonzero(step)
        if axes == 1 or (axes and diagonal):
            legal = np.ones(costs.shape, bool)
            for corner in product(*({0, delta} for delta in step)):
                legal &= is_open[
                    tuple(slice(1 + d, 1 + d + n) for d, n in zip(corner, costs.shape, strict=True))
                ]
            tails.append(numbers[legal])
            heads.append(tails[-1] + int(strides @ step))
            weights.append(costs.ravel()[heads[-1]].astype(float) * np.sqrt(axes))
    edges = np.concatenate(tails), np.concatenate(heads)
    return csr_array((np.concatenate(weights), edges), shape=(costs.size, costs.size))


def route_cost(costs, path, start, goal, diagonal=False):
    """Assert that a path makes only moves to neighbours between the two ends; infinite if it meets a wall."""
    path = np.asarray(path, np.int64)
    assert (tuple(path[0]), tuple(path[-1])) == (tuple(start), tuple(goal))
    steps = np.diff(path, axis=0)
    axes = np.count_nonzero(steps, axis=1)
    assert (path >= 0).all() and (abs(steps).max(axis=1) == 1).all() and (diagonal or (axes == 1).all())
    for corner in product((0, 1), repeat=costs.ndim):
        if np.isinf(costs[tuple((path[:-1] + steps * corner).T)]).any():
            return np.inf
    return float((costs[tuple(path[1:].T)].astype(float) * np.sqrt(axes)).sum())
