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


def heading_graph(costs, turn_cost, diagonal=False):
    """`sparse_graph` on ``cell * headings + heading``, with a price for each quarter turn and no reversal."""
    steps = np.array([step for step in product((-1, 0, 1), repeat=costs.ndim) if any(step)])
    steps = steps if diagonal else steps[np.count_nonzero(steps, axis=1) == 1]
    units = steps / np.linalg.norm(steps, axis=1, keepdims=True)
    quarters = np.arccos((units @ units.T).round(15).clip(-1, 1)) / (np.pi / 2)
    np.fill_diagonal(quarters, 0)
    moves, count = sparse_graph(costs, diagonal).tocoo(), len(steps)
    offsets = steps @ np.cumprod((1, *costs.shape[:0:-1]))[::-1]  # rising, if no side is under 3
    after = np.searchsorted(offsets, moves.col - moves.row)
    move, before = np.nonzero(quarters[after] < 1.9)
    edges = np.int32(moves.row[move] * count + before), np.int32(moves.col[move] * count + after[move])
    weights = moves.data[move] + turn_cost * quarters[before, after[move]]
    return csr_array((weights, edges), shape=(costs.size * count,) * 2)
