"""Mean costs and spacing, held to SciPy on a graph that is built here, move by move."""

from itertools import pairwise, permutations, product
from math import hypot, isclose

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import mazekit as mk
from mazekit.moves import legal_moves, walk_prices
from mazekit.search.fast import costs
from mazekit.search.prepared import PreparedMaze

# The bit of `exits`, and the index in `move_costs`, by axis from the last and by sign.
WAYS = {(-2, -1): 0, (-2, 1): 1, (-1, -1): 2, (-1, 1): 3, (-3, 1): 4, (-3, -1): 5}


def prices_of(maze):
    """The price of each legal move, by its two cells."""
    rates = np.ones(maze.shape) if maze.costs is None else maze.costs
    cells = {cell for cell in np.ndindex(maze.shape) if not maze.blocked[cell] and rates[cell] < np.inf}

    def passable(cell, order):
        for axis, sign in order:
            if maze.exits is not None and not maze.exits[cell] >> WAYS[axis, sign] & 1:
                return False
            cell = tuple(at + sign * (index == axis) for index, at in enumerate(cell, -maze.ndim))
            if cell not in cells:
                return False
        return True

    prices = {}
    for here, step in product(cells, product((-1, 0, 1), repeat=maze.ndim)):
        parts = [(axis, sign) for axis, sign in enumerate(step, -maze.ndim) if sign]
        allowed = len(parts) == 1 or (parts and maze.diagonal)
        if allowed and all(passable(here, order) for order in permutations(parts)):
            there = tuple(at + sign for at, sign in zip(here, step, strict=True))
            rate = (rates[here] + rates[there]) / 2 if maze.mean_costs else rates[there]
            if maze.move_costs is not None:
                rate = maze.move_costs[here][WAYS[parts[0]]]
            prices[here, there] = rate * hypot(
                *(maze.spacing[axis] if maze.spacing else 1 for axis, _ in parts)
            )
    return prices


def graph_of(maze, prices):
    ends = np.reshape(list(prices), (-1, 2, maze.ndim)).astype(int)
    edges = tuple(np.ravel_multi_index(ends[:, side].T, maze.shape) for side in (0, 1))
    return csr_array((np.array(list(prices.values()), float), edges), shape=(maze.blocked.size,) * 2)


@st.composite
def cases(draw):
    """A maze with ends."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = tuple(rng.integers(1, 11, 2) if rng.random() < 0.6 else rng.integers(2, 5, 3))
    spacings = [None, 30, 0.1, rng.integers(1, 4, len(shape)), *[10 ** rng.uniform(-1, 1, len(shape))] * 2]
    fields = {"spacing": spacings[rng.integers(6)], "blocked": rng.random(shape) < rng.choice([0, 0.15])}
    if rng.random() < 0.25:
        fields["exits"] = np.bitwise_or.reduce(rng.integers(0, 4 ** len(shape), (3, *shape)))
    if rng.random() < 0.15:
        fields["move_costs"] = rng.integers(1, rng.choice([2, 9]), (*shape, 2 * len(shape)))
    else:
        rates = [None, np.full(shape, 2.5), rng.integers(0, 9, shape), rng.uniform(1, 1.5, shape)]
        rates.append(np.where(rng.random(shape) < 0.1, np.inf, 10 ** rng.uniform(-2, 2, shape)))
        fields.update(
            costs=rates[rng.integers(5)], diagonal=rng.random() < 0.6, mean_costs=rng.random() < 0.6
        )
    ends = rng.integers(0, shape, (rng.choice([2, 2, 4]), len(shape)))
    fields["blocked"][tuple(ends.T)] = False
    if fields.get("costs") is not None:
        fields["costs"][tuple(ends.T)] = np.minimum(fields["costs"][tuple(ends.T)], 100)
    return mk.Maze(start=ends[0], goals=ends[1:], **fields)


@settings(max_examples=150)
@given(cases())
def test_searches_fields_and_graphs_agree_with_scipy(maze):
    prices = prices_of(maze)
    graph = graph_of(maze, prices)
    assert maze.to_graph().nnz == len(prices)
    np.testing.assert_allclose(maze.to_graph().toarray(), graph.toarray(), rtol=1e-12)
    field = dijkstra(graph, indices=np.ravel_multi_index(maze.start, maze.shape)).reshape(maze.shape)
    best = field[tuple(maze.goals.T)].min()

    def check(found, cheapest):
        assert bool(found) == (best < np.inf)
        if found:
            paid = [prices[move] for move in pairwise(map(tuple, found.path.tolist()))]
            assert walk_prices(maze, found.path, legal_moves(maze)) == pytest.approx(paid)
            assert found.cost == pytest.approx(sum(paid))
            assert found.optimal or not cheapest
            assert found.cost == pytest.approx(best) or not found.optimal

    for algorithm in "astar", "dijkstra", "bfs", "lee", "dfs":
        check(mk.solve(maze, algorithm=algorithm), algorithm in ("astar", "dijkstra"))
    check(mk.solve(maze, algorithm="random", trials=3, seed=1), False)
    for smallest in costs.WORTH_IT, 0:  # the second lets small mazes reach the buckets
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(costs, "WORTH_IT", smallest)
            check(mk.solve(maze), True)
            check(mk.solve(maze, record=True), True)
            np.testing.assert_allclose(mk.distances(maze), field, rtol=1e-12)
    if best < np.inf:
        assert mk.analyze(maze).cost == pytest.approx(best)


@pytest.mark.parametrize("shape", [(9, 14), (5, 7, 9)])
@pytest.mark.parametrize("diagonal", [False, True])
def test_the_estimate_never_misleads_in_the_open(shape, diagonal):
    """There it is exact, so the least excess would show."""
    for spacing in permutations((1, 2.5, 7), len(shape)):
        maze = mk.Maze(shape=shape, diagonal=diagonal, spacing=spacing, start=(0,) * len(shape))
        finder, field = mk.Finder(maze), mk.distances(maze)
        for goal in list(np.ndindex(shape))[::5]:
            assert finder.solve(goal=goal, algorithm="astar").cost == pytest.approx(field[goal])


@pytest.mark.parametrize("shape", [(110, 110), (6, 6, 6)])
@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("density", [0.02, 0.2])
def test_an_even_spacing_keeps_the_fast_search(shape, diagonal, density):
    blocked = np.random.default_rng(3).random(shape) < density
    cells = np.argwhere(~blocked)
    plain = mk.Maze(blocked=blocked, diagonal=diagonal, start=cells[9], goals=[cells[-9]])
    spaced = plain.replace(spacing=30, mean_costs=True)
    assert mk.Finder(spaced)._choose().row == mk.Finder(plain)._choose().row
    assert mk.solve(spaced).cost == pytest.approx(30 * mk.solve(plain).cost)
    np.testing.assert_allclose(mk.distances(spaced), 30 * mk.distances(plain))


def test_a_spacing_scales_the_routes_of_a_maze_of_rooms():
    rooms = np.zeros((103, 103), bool)
    rooms[::2] = True
    rooms[2::4, -2] = rooms[4::4, 1] = False
    finder, ends = mk.Finder(mk.Maze(blocked=rooms, spacing=0.5)), ((1, 1), (101, 101))
    moves = mk.solve(mk.Maze(blocked=rooms), *ends).moves
    assert {finder.solve(*ends).cost for _ in range(50)} == {moves / 2}  # with an index too, in time


def test_jump_points_take_only_an_even_spacing():
    maze = mk.Maze(shape=(4, 4), diagonal=True, spacing=2, start=(0, 0), goals=[(0, 3)])
    assert mk.solve(maze, algorithm="jps").cost == 6
    with pytest.raises(mk.MazeError, match="spacing differs between its axes; use astar"):
        mk.solve(maze.replace(spacing=(1, 2)), algorithm="jps")


@settings(max_examples=60)
@given(cases())
def test_cheapest_routes_are_counted_as_networkx_counts_them(maze):
    graph, goals = nx.DiGraph(), set(map(tuple, maze.goals.tolist()))
    graph.add_node(maze.start)
    graph.add_weighted_edges_from((*move, price) for move, price in prices_of(maze).items())
    spent = nx.single_source_dijkstra_path_length(graph, maze.start)
    best = min(spent.get(goal, np.inf) for goal in goals)
    tight = nx.DiGraph(
        (here, there)
        for here, there, price in graph.subgraph(spent).edges(data="weight")
        if here not in goals and isclose(spent[here] + price, spent[there], rel_tol=1e-12)
    )
    tight.add_node(maze.start)
    assume(nx.is_directed_acyclic_graph(tight))
    routes = {}
    for cell in nx.topological_sort(tight):
        routes[cell] = (cell == maze.start) + sum(routes[before] for before in tight.pred[cell])
    wanted = sum(
        routes[goal] for goal in goals if goal in routes and isclose(spent[goal], best, rel_tol=1e-12)
    )
    assert mk.analyze(maze).shortest_routes == wanted


def test_ties_are_counted_though_their_sums_round_differently():
    maze = mk.Maze(shape=(6, 6), spacing=(0.1, 0.7), start=(0, 0), goals=[(5, 5)])
    assert mk.analyze(maze).shortest_routes == 252


@pytest.mark.parametrize("rate", [1e208, 1e300])
@pytest.mark.parametrize("spacing", [1e100, (1, 1e100)])
def test_a_spacing_that_overflows_the_costs_is_refused(rate, spacing):
    maze = mk.Maze(costs=np.full((2, 4), rate), spacing=spacing, start=(0, 0), goals=[(1, 3)])
    for job in mk.solve, mk.distances:
        with pytest.raises(mk.MazeError, match="scale them down"):
            job(maze)


def test_the_mean_of_two_huge_costs_does_not_overflow():
    assert mk.solve(mk.Maze(costs=[[1.5e308, 1.7e308]], mean_costs=True), (0, 0), (0, 1)).cost == 1.6e308


def test_a_negative_cost_is_refused_however_small_the_spacing():
    maze = mk.Maze(costs=[[-1e-300, 0]], spacing=1e-100)
    with pytest.raises(mk.MazeError, match="negative cost"):
        PreparedMaze(maze).refuse_negative_costs()
