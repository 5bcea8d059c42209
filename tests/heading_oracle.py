"""Prices with turns, by NetworkX on the graph of (cell, heading). It shares no code with the product."""

import math
from itertools import pairwise

import networkx as nx
import oracle


def heading(maze, here, there):
    return tuple((b - a) * gap for a, b, gap in zip(here, there, maze.spacing or (1, 1, 1), strict=False))


def quarter_turns(one, other):
    if one is None or one == other:
        return 0
    cosine = sum(a * b for a, b in zip(one, other, strict=True)) / math.hypot(*one) / math.hypot(*other)
    return math.acos(max(cosine, -1)) / (math.pi / 2)


def priced_moves(maze):
    """The plain oracle's legal moves, priced for spacing and mean costs."""
    moves = oracle.graph(maze)
    for here, there, move in moves.edges(data=True):
        move["heading"] = heading(maze, here, there)
        rate = move["weight"] / math.dist(here, there)
        if maze.mean_costs:
            rate = (maze.costs[here] + maze.costs[there]) / 2
        move["weight"] = rate * math.hypot(*move["heading"])
    return moves


def turning_costs(maze, moves, turn_cost):
    """The cheapest cost to each cell that the start can reach."""
    states = nx.DiGraph()
    states.add_node((maze.start, None))
    arrivals = [(there, way) for _, there, way in moves.edges(data="heading")]
    for cell, way in [(maze.start, None), *arrivals]:
        for there, move in moves[cell].items():
            weight = move["weight"] + turn_cost * quarter_turns(way, move["heading"])
            states.add_edge((cell, way), (there, move["heading"]), weight=weight)
    costs = nx.single_source_dijkstra_path_length(states, (maze.start, None))
    return {cell: costs[cell, way] for cell, way in sorted(costs, key=costs.get, reverse=True)}


def price(moves, path, turn_cost):
    taken = [moves.edges[pair] for pair in pairwise(map(tuple, path.tolist()))]
    turned = sum(quarter_turns(one["heading"], other["heading"]) for one, other in pairwise(taken))
    return sum(move["weight"] for move in taken) + turn_cost * turned
