"""Routes that pay to turn, held to NetworkX on the graph of (cell, heading), reversals and all."""

import math
from concurrent.futures import ThreadPoolExecutor

import interpreted
import numpy as np
import oracle
import pytest
from heading_oracle import price, priced_moves, turning_costs
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import dijkstra
from sparse_oracle import heading_graph
from strategies import SHAPES, mazes, sketch

import mazekit as mk
from mazekit.search.prepared import PreparedMaze
from mazekit.search.turning import Turning

SMALL = SHAPES.filter(lambda shape: len(shape) == 2 or math.prod(shape) <= 27)
TURN_COSTS = st.sampled_from([2, 0, 0.3, 1, 1e-6, 50])


def solve(maze, turn_cost, max_cost=math.inf):
    prepared = PreparedMaze(maze)
    goals = prepared.numbers(maze.goals, "goal")
    return Turning(prepared).solve(prepared.number(maze.start, "start"), goals, turn_cost, max_cost)


def cheapest(maze, moves, turn_cost):
    costs = turning_costs(maze, moves, turn_cost)
    return min((costs[goal] for goal in oracle.goal_cells(maze) if goal in costs), default=None)


def assert_cheapest(maze, turn_cost):
    moves = priced_moves(maze)
    path, cost, _ = solve(maze, turn_cost)
    if (least := cheapest(maze, moves, turn_cost)) is None:
        assert (cost, path.shape) == (None, (0, maze.ndim))
        return
    assert cost == pytest.approx(least, rel=1e-11)
    oracle.walk(maze, path)
    assert cost == pytest.approx(price(moves, path, turn_cost), rel=1e-11)
    assert solve(maze, turn_cost, cost)[1] == pytest.approx(cost, rel=1e-11)
    assert cost == 0 or solve(maze, turn_cost, cost * (1 - 1e-9))[1] is None


@given(mazes(SMALL), TURN_COSTS)
def test_routes_are_the_cheapest_and_keep_to_a_budget(maze, turn_cost):
    assert_cheapest(maze, turn_cost)


@settings(max_examples=50)
@given(mazes(SMALL, diagonal=(True, False)), TURN_COSTS, st.permutations([0.25, 1, 7]), st.booleans())
def test_angles_and_prices_follow_spacing_and_mean_costs(maze, turn_cost, spacing, mean):
    mean = mean and maze.costs is not None
    assert_cheapest(maze.replace(spacing=spacing[: maze.ndim], mean_costs=mean), turn_cost)


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("prices", [[1], [1, 2, 9], [0, 0, 1], [1e-3, 1, 1e3, 1e6], [1e-4, 3e-4, 9, 9, 9]])
def test_long_searches_match_scipy_while_threads_reuse_memory(prices, diagonal):
    rng = np.random.default_rng(1)
    costs = np.where(rng.random((70, 90)) < 0.15, np.inf, rng.choice(prices, (70, 90)))
    start, *goals = rng.choice(np.flatnonzero(costs < np.inf), 9).astype(np.int32)
    turning = Turning(PreparedMaze(mk.Maze(costs=costs, diagonal=diagonal)))
    for turn_cost in 0.001, 2:
        states = heading_graph(costs, turn_cost, diagonal)
        count = states.shape[0] // costs.size
        least = dijkstra(states, indices=start * count + np.arange(count), min_only=True).reshape(-1, count)
        with ThreadPoolExecutor(2) as pool:
            asked = [pool.submit(turning.solve, int(start), np.array([goal]), turn_cost) for goal in goals]
        found = [math.inf if (cost := one.result()[1]) is None else cost for one in asked]
        assert found == pytest.approx(least[goals].min(axis=1), rel=1e-11)


def test_buckets_that_are_far_too_wide_for_one_region_stay_exact():
    costs = np.full((150, 300), 1e9)
    costs[:, :120] = 10 ** np.random.default_rng(1).uniform(-3, 3, (150, 120))
    least = dijkstra(heading_graph(costs, 0.01), indices=range(4), min_only=True).reshape(150, 300, 4)
    found = mk.solve(mk.Maze(costs=costs), (0, 0), (149, 119), turn_cost=0.01)
    assert found.cost == pytest.approx(least[149, 119].min(), rel=1e-11)


def test_open_ground_is_not_flooded():
    _, cost, explored = solve(mk.Maze(shape=(300, 300), start=(20, 10), goals=[(280, 290)]), 2)
    assert cost == 542
    assert explored < 2000


def test_a_route_too_dear_for_a_float_is_not_called_unsolved():
    assert solve(sketch("S.#/#.#/#.E"), 1e308)[1] == math.inf


def test_compiled_and_interpreted_kernels_agree():
    samples = []

    @settings(max_examples=40)
    @given(mazes())
    def collect(maze):
        samples.append(maze)

    collect()
    answer = "[(one.path.tolist(), one.cost, one.explored) for one in [mk.solve(value, turn_cost=0.7)]]"
    expected = [eval(answer, {"mk": mk, "value": maze}) for maze in samples]
    assert interpreted.evaluate(answer, samples) == expected
