"""Random mazes of the other tilings, and their graphs in NetworkX."""

from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from tiled_mazes import tiled_maze

import mazekit as mk
from mazekit.maze import tiling_of

PRICES = {
    "none": lambda rng, shape: None,
    "even": lambda rng, shape: np.full(shape, 3),
    "whole": lambda rng, shape: rng.integers(rng.integers(3), rng.choice([4, 10, 248, 300]), shape),
    "float": lambda rng, shape: np.where(rng.random(shape) < 0.05, np.inf, 0.5 + 4 * rng.random(shape)),
}


def random_maze(name, seed):
    """With or without thin walls, one-way moves, blocks and costs, and with one goal or several."""
    rng = np.random.default_rng(seed)
    size = int(rng.integers(2, 6)) if name == "round" else rng.integers(2, 9, 2).tolist()
    carved = tiled_maze(name, size, seed, braid=rng.choice([0, 0.3, 1]))
    shape, exits = carved.shape, carved.exits
    if rng.random() < 0.3:
        exits = exits & ~(1 << rng.integers(0, 8, shape)).astype(np.uint8)
    elif name != "weave" and rng.random() < 0.6:
        exits = None
    blocked, costs = rng.random(shape) < rng.choice([0, 0.25]), PRICES[rng.choice(list(PRICES))](rng, shape)
    blocked.flat[0] = False
    if costs is not None and costs.flat[0] == np.inf:
        costs.flat[0] = 1
    mean = bool(costs is not None and rng.random() < 0.2)
    maze = mk.Maze(exits=exits, blocked=blocked, costs=costs, mean_costs=mean, tiling=name)
    cells = list(graph_of(maze))
    start, *goals = (cells[index] for index in rng.integers(len(cells), size=rng.choice([2, 2, 4, 14])))
    return maze.replace(start=start, goals=goals)


def graph_of(maze):
    tiling, graph = tiling_of(maze), nx.DiGraph()
    costs = np.ones(maze.shape) if maze.costs is None else maze.costs
    cells = list(np.ndindex(maze.shape))
    graph.add_nodes_from(cell for cell in cells if not maze.blocked[cell] and costs[cell] < np.inf)
    beyond = tiling.beyond(np.arange(len(cells))[:, None], np.arange(6)).tolist()
    for cell, others in zip(cells, beyond, strict=True):
        for side, other in enumerate(others):
            passable = maze.exits is None or maze.exits[cell] >> side & 1
            if other >= 0 and passable and cell in graph and (there := cells[other]) in graph:
                price = (costs[cell] + costs[there]) / 2 if maze.mean_costs else costs[there]
                graph.add_edge(cell, there, weight=price)
    return graph


def cells_of(array):
    return list(map(tuple, array.tolist()))


def field_of(maze, graph, sources, most=None):
    field = np.full(maze.shape, np.inf)
    for cell, cost in nx.multi_source_dijkstra_path_length(graph, set(sources), cutoff=most).items():
        field[cell] = cost
    return field


def assert_route(found, graph, start, goals, best=None):
    path = cells_of(found.path)
    assert path[0] == start and path[-1] in goals
    assert found.cost == pytest.approx(sum(graph.edges[move]["weight"] for move in pairwise(path)))
    assert best is None or found.cost == pytest.approx(best)
