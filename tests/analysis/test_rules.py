"""`check`, `analyze` and the reason for no route, under a radius, a turn cost, a budget and other prices."""

from itertools import pairwise, product
from math import acos, dist, pi

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mazekit as mk
from mazekit.analysis.explanation import explain
from mazekit.search.options import SearchOptions

START, GOAL = (1, 1), (7, 7)
ROOM = mk.Maze(shape=(3, 3), start=(0, 0), goals=[(2, 2)])


def fitting(maze, radius):
    walls = np.argwhere(maze.blocked)
    return {cell for cell in np.ndindex(maze.shape) if all(dist(cell, wall) > radius for wall in walls)}


def price(maze, before, here, there, turn_cost):
    way, came = (np.subtract(b, a) * (maze.spacing or 1) for a, b in ((here, there), (before, here)))
    cost = (maze.costs[here] + maze.costs[there]) / 2 if maze.mean_costs else maze.costs[there]
    length, cosine = np.hypot(*way), 1
    if before != here:
        cosine = round(way @ came / length / np.hypot(*came), 14)
    return length * cost + turn_cost * acos(cosine) / (pi / 2)


def cheapest(maze, radius, turn_cost):
    """The cost and cells of the best route, by Dijkstra over pairs of cells."""
    cells = fitting(maze, radius)
    graph = nx.grid_2d_graph(*maze.shape).subgraph(cells)
    states = nx.DiGraph()
    states.add_nodes_from([(START, START), "end"])
    for here in cells:
        for before, there in product([*graph[here], *[START] * (here == START)], graph[here]):
            states.add_edge((before, here), (here, there), weight=price(maze, before, here, there, turn_cost))
    states.add_edges_from([(state, "end") for state in states if state[1] == GOAL], weight=0)
    try:
        cost, route = nx.single_source_dijkstra(states, (START, START), "end")
    except nx.NetworkXNoPath:
        return None, []
    return cost, [state[1] for state in route[:-1]]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.integers(0, 10**6),
    st.sampled_from([0, 1, 1.5]),
    st.sampled_from([0, 0.7, 3]),
    st.booleans(),
    st.sampled_from([None, (0.3, 2)]),
)
def test_check_and_analyze_agree_with_networkx(seed, radius, turn_cost, mean_costs, spacing):
    rng = np.random.default_rng(seed)
    blocked = rng.random((9, 9)) < 0.06
    blocked[:3, :3] = blocked[6:, 6:] = False
    prices = {"costs": rng.integers(1, 5, (9, 9)), "mean_costs": mean_costs, "spacing": spacing}
    maze = mk.Maze(blocked=blocked, start=START, goals=[GOAL], **prices)
    rules = {"radius": radius, "turn_cost": turn_cost}
    cost, route = cheapest(maze, radius, turn_cost)
    assert mk.check(maze, route, **rules).verdict == "optimal"
    assert mk.analyze(maze, **rules).cost == pytest.approx(cost)
    if route:
        assert mk.check(maze, route, **rules).cost == pytest.approx(cost)
        assert mk.check(maze, route, **rules, max_cost=cost + 0.01)
        assert mk.check(maze, route, **rules, max_cost=cost - 0.01).reason == "budget"
        assert mk.check(maze, None, **rules, max_cost=cost - 0.01)
        short = mk.analyze(maze, **rules, max_cost=cost - 0.01)
        assert (short.solvable, short.stopped_by, short.cost) == (False, "max_cost", None)
        assert short.best_cost == pytest.approx(cost)


@pytest.mark.parametrize("door", range(6))
def test_the_radius_limit_is_the_least_that_shuts_the_way(door):
    blocked = np.zeros((9, 15), bool)
    blocked[:4, 6] = blocked[4 + door :, 7] = blocked[8, 7] = True
    blocked[3, 7] = not door
    maze = mk.Maze(blocked=blocked, start=(4, 0), goals=[(4, 14)])
    why = explain(maze, SearchOptions(radius=4))

    def joined(radius):
        return nx.has_path(nx.grid_2d_graph(9, 15).subgraph(fitting(maze, radius)), (4, 0), (4, 14))

    assert why.walls is None and not joined(4)
    if joined(0):
        assert why.stopped_by == "radius" and joined(why.radius_limit - 1e-6) and not joined(why.radius_limit)
    else:
        assert (why.stopped_by, why.radius_limit) == ("walls", None)


def test_a_budget_shows_the_cells_within_it():
    why = explain(ROOM, SearchOptions(max_cost=1))
    assert (why.walls, why.best_cost, np.argwhere(why.reached).tolist()) == ((), 4, [[0, 0], [0, 1], [1, 0]])


def test_turns_make_a_staircase_dearer():
    marks = [mk.check(ROOM, moves, turn_cost=2) for moves in ("RRDD", "RDRD")]
    assert [(mark.verdict, mark.cost, mark.excess) for mark in marks] == [("optimal", 6, 0), ("valid", 10, 4)]
    assert mk.check(ROOM, "RDRD", turn_cost=2, max_cost=6).step == 3
    assert mk.check(ROOM, "no solution", turn_cost=2, max_cost=6).reason == "solvable"


def test_the_margin_is_not_called_a_wall():
    maze = mk.Maze(blocked=np.pad([[True]], 2), start=(2, 0), goals=[(2, 4)])
    assert mk.check(maze, "RURRDR", radius=1).reason == "radius"
    assert mk.check(maze, "RURRDR").verdict == "optimal"
    assert mk.check(maze, "L", radius=1).reason == "outside"


def test_named_paths_pay_for_turns():
    cells = [(0, 0), (0, 1), (1, 1), (1, 2), (2, 2)]
    found = mk.analyze(ROOM.replace(paths=[("stairs", cells)]), turn_cost=2)
    assert (found.paths[0].cost, found.cost, found.turns, found.shortest_routes) == (10, 6, 1, None)
    assert all(dist(*move) == 1 for move in pairwise(found.path))


@pytest.mark.parametrize("name", ["radius", "turn_cost", "max_cost"])
@pytest.mark.parametrize("value", [-1, float("nan"), "2"])
def test_bad_quantities_are_refused(name, value):
    for judge in (mk.analyze, lambda maze, **rule: mk.check(maze, "RRDD", **rule)):
        with pytest.raises(mk.MazeError, match=name):
            judge(ROOM, **{name: value})
