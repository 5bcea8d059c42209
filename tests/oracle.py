"""The rules of movement written out plainly, as a NetworkX graph. It shares no code with the product."""

import math
from itertools import pairwise, permutations, product

import networkx as nx
import numpy as np

STEPS = [(0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (1, 0, 0), (-1, 0, 0)]


def is_open(maze, cell):
    inside = all(0 <= index < side for index, side in zip(cell, maze.shape, strict=True))
    return inside and not maze.blocked[cell] and (maze.costs is None or maze.costs[cell] < math.inf)


def move_cost(maze, here, there):
    """What one move costs; infinity if it is illegal."""
    step = tuple(b - a for a, b in zip(here, there, strict=True))
    axes = [axis for axis, delta in enumerate(step) if delta]
    if max(map(abs, step)) != 1 or not is_open(maze, here) or not is_open(maze, there):
        return math.inf
    if len(axes) == 1:
        number = STEPS.index((0, *step)[-3:])
        if maze.exits is not None and not maze.exits[here] >> number & 1:
            return math.inf
        if maze.move_costs is not None:
            return float(maze.move_costs[(*here, number)])
    elif not maze.diagonal:
        return math.inf
    else:
        for order in permutations(axes):
            cells = [
                tuple(there[axis] if axis in order[:done] else here[axis] for axis in range(maze.ndim))
                for done in range(len(order) + 1)
            ]
            if any(move_cost(maze, a, b) == math.inf for a, b in pairwise(cells)):
                return math.inf
    return math.sqrt(len(axes)) * (1 if maze.costs is None else float(maze.costs[there]))


def graph(maze):
    moves = nx.DiGraph()
    moves.add_nodes_from(cell for cell in np.ndindex(maze.shape) if is_open(maze, cell))
    for here in list(moves):
        for there in product(*[(index - 1, index, index + 1) for index in here]):
            if (cost := move_cost(maze, here, there)) < math.inf:
                moves.add_edge(here, there, weight=cost)
    return moves


def goal_cells(maze):
    return {tuple(goal) for goal in maze.goals.tolist()}


def best(maze, weight="weight"):
    """The cheapest cost to any goal (the fewest moves if `weight` is None); None if there is no route."""
    costs = nx.shortest_path_length(graph(maze), maze.start, weight=weight)
    return min((costs[goal] for goal in goal_cells(maze) if goal in costs), default=None)


def walk(maze, path):
    """Assert that a path is a legal route without repeats, and return its cost."""
    cells = [tuple(cell) for cell in np.asarray(path).tolist()]
    assert cells[0] == maze.start
    assert cells[-1] in goal_cells(maze)
    assert len(set(cells)) == len(cells)
    cost = sum(move_cost(maze, here, there) for here, there in pairwise(cells))
    assert cost < math.inf
    return cost
