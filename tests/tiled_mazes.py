"""Mazes of every tiling, carved by NetworkX so that they owe nothing to the generators."""

import networkx as nx
import numpy as np

import mazekit as mk
from mazekit.tilings import TILINGS, Rings, Weave

NAMES = ("hex", "triangle", "round", "weave")


def tiled_maze(name, size, seed, braid=0):
    """A spanning tree, and the share `braid` of the other ways. `size` is rings, a side, or (rows, cols)."""
    rng = np.random.default_rng(seed)
    tiling = _tiling(name, (size, size) if isinstance(size, int) else tuple(size), rng)
    graph = nx.Graph()
    graph.add_nodes_from(np.flatnonzero(~tiling.unused).tolist())
    for cell in list(graph):
        for side in range(6):
            other = int(tiling.beyond(cell, side))
            if other > cell:
                crossing = name == "weave" and (tiling.sides.flat[[cell, other]] != 15).any()
                graph.add_edge(cell, other, side=side, weight=-1 if crossing else rng.random())
    tree, exits = nx.minimum_spanning_tree(graph), np.zeros(tiling.shape, np.uint8)
    for cell, other, side in graph.edges(data="side"):
        if tree.has_edge(cell, other) or rng.random() < braid:
            exits.flat[min(cell, other)] |= 1 << side
            exits.flat[max(cell, other)] |= 1 << (side ^ 1)
    ends = [(0,) * exits.ndim, (0,) * (exits.ndim - 2) + (tiling.rows - 1, tiling.cols - 1)]
    start, goal = ends[::-1] if name == "round" else ends
    return mk.Maze(exits=exits, tiling=name, start=start, goals=[goal])


def _tiling(name, size, rng):
    if name != "weave":
        return TILINGS[name](Rings.shape_for(size[0]) if name == "round" else size)
    tunnels = np.zeros((2, *size), np.uint8)
    spots = tunnels[1, 1:-1:2, 1:-1:3]  # far enough apart that the crossings alone close no loop
    spots[:] = rng.choice([0, 3, 12], spots.shape)
    return Weave(tunnels.shape, tunnels)
