"""Wilson's algorithm: loop-erased random walks, which make every spanning tree equally likely.

Walks between cells take time quadratic in the length of a thin shape. On one floor the walks therefore
grow the walls instead, from corner to corner, and soon meet the outline: the walls of a uniform maze are
a uniform spanning tree of the dual graph.
"""

from __future__ import annotations

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.generating.carving import Carver

_PATIENCE, _PATIENCE_A_CELL = 500_000_000, 500  # steps; only a thin shape of several floors needs more


def carve(carver: Carver) -> bool:
    """False if the walks were given up as too long."""
    edges = carver.walls()
    if not len(edges):
        return True
    flat = carver.size == carver.offsets[4]
    nodes = (carver.rows + 1) * (carver.cols + 1) if flat else carver.size
    tips = np.empty(2 * len(edges), np.int32).data  # the two nodes of each edge
    posts = _posts(carver) if flat else tips
    with cython.nogil:
        for index in range(len(edges)):
            cell, move = edges[index] >> 3, edges[index] & 7
            if flat:
                post = cell + cell // carver.cols + carver.cols + 2  # the cell's south-east corner
                tips[2 * index] = carver.root(post, posts)
                tips[2 * index + 1] = carver.root(post - (1 if move == 1 else carver.cols + 1), posts)
            else:
                tips[2 * index], tips[2 * index + 1] = cell, cell + carver.offsets[move]
    chosen = np.zeros(len(edges), np.uint8).data
    if not _span(carver, nodes, tips, 0 if flat else tips[len(edges) & ~1], chosen):
        return False
    with cython.nogil:
        for index in range(len(edges)):
            if chosen[index] != flat:
                carver.link(edges[index] >> 3, edges[index] & 7)
    return True


def _posts(carver: Carver) -> memoryview:
    """The corners of the cells, in groups that permanent walls join. The outline's root is 0."""
    rows, cols = carver.rows, carver.cols
    posts = np.arange((rows + 1) * (cols + 1), dtype=np.int32).data
    with cython.nogil:
        for cell in range(carver.size):
            carver.tick()
            post = cell + cell // cols
            for move in range(4):
                if not carver.ways[cell] >> move & 1:
                    end = post + (cols + 2 if move & 1 else 0)
                    carver.unite(end, post + (1 if move == 0 or move == 3 else cols + 1), posts)
    return posts


def _span(carver: Carver, nodes: int, tips: memoryview, root: int, chosen: memoryview) -> bool:
    """Mark the edges of a uniform spanning tree."""
    firsts = np.zeros(nodes + 1, np.int32).data  # where each node's part of `leaving` begins
    leaving = np.empty(len(tips), np.int32).data  # indices into tips; index ^ 1 is the far tip
    taken = np.empty(nodes, np.int32).data  # by which a walk last left each node, which erases loops
    joined = np.zeros(nodes, np.uint8).data
    patience = _PATIENCE + _PATIENCE_A_CELL * carver.size
    with cython.nogil:
        for index in range(len(tips)):
            firsts[tips[index]] += 1
        for node in range(nodes):
            firsts[node + 1] += firsts[node]
        for index in range(len(tips)):
            firsts[tips[index]] -= 1
            leaving[firsts[tips[index]]] = index
        joined[root] = 1
        for index in range(len(tips)):
            node = tips[index]
            while not joined[node] and patience:
                carver.tick()
                patience -= 1
                taken[node] = leaving[firsts[node] + carver.rng.below(firsts[node + 1] - firsts[node])]
                node = tips[taken[node] ^ 1]
            node = tips[index]
            while not joined[node] and patience:
                joined[node] = chosen[taken[node] >> 1] = 1
                node = tips[taken[node] ^ 1]
    return patience > 0
