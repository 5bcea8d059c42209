"""Bucket searches and flooded fields, held to NetworkX on mazes far smaller than those that they are for."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import interpreted
import networkx as nx
import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage
from scipy.sparse.csgraph import dijkstra
from sparse_oracle import sparse_graph
from strategies import mazes

import mazekit as mk
from mazekit.kernels.fast.buckets import BucketSearch
from mazekit.kernels.scratch import Scratch
from mazekit.search.fast import costs, flood
from mazekit.search.fast.costs import aiming_pays
from mazekit.search.fields import fill_field
from mazekit.search.prepared import PreparedMaze

RANGES = [(1, 10), (0.1, 0.35), (1, 1000), (1e-150, 3e-150), (1e150, 9e150)]
RANGES += [(0, 1), (0, 3), (0, 247), (246, 248), (1e-30, 1e6), (0, 1e199)]


@pytest.fixture(autouse=True, scope="module")
def _at_any_size():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(costs, "WORTH_IT", 0)
        patch.setattr(flood, "WORTH_IT", 0)
        patch.setattr(costs, "aiming_pays", lambda _: False)
        yield


def true_field(maze, starts):
    field = np.full(maze.shape, np.inf)
    for cell, cost in nx.multi_source_dijkstra_path_length(oracle.graph(maze), set(starts)).items():
        field[cell] = cost
    return field


def draw(rng, span, shape, whole):
    """Costs that include both ends of a span, and whole numbers if those are asked for and fit."""
    prices = np.choose(rng.integers(0, 6, shape).clip(0, 2), [*span, rng.uniform(*span, shape)])
    return prices.round() if whole and span[1] >= 1 else prices


def rough(shape, seed, span=(1, 10), whole=False):
    """Random costs, with walls of both kinds; what a blocked cell costs must not matter."""
    rng = np.random.default_rng(seed)
    prices, blocked = draw(rng, span, shape, whole), rng.random(shape) < 0.15
    prices[rng.random(shape) < 0.05] = np.inf
    prices[blocked] = rng.choice([-5, 0, 1e308], blocked.sum())
    prices.flat[0], blocked.flat[0] = span[0], False
    cells = np.argwhere(~blocked & (prices < np.inf))
    return mk.Maze(costs=prices, blocked=blocked), [*map(tuple, rng.choice(cells, 6).tolist())]


@given(
    mazes(costs=("cell", "move", "none")),
    st.integers(0, 2**32),
    st.sampled_from(RANGES),
    st.booleans(),
    st.booleans(),
)
def test_buckets_are_exact_under_every_rule_of_movement(maze, seed, span, whole, record):
    for name in ("costs", "move_costs"):
        if (old := getattr(maze, name)) is not None:
            maze = maze.replace(**{name: draw(np.random.default_rng(seed), span, old.shape, whole)})
    found, best = mk.solve(maze, record=record), oracle.best(maze)
    assert found.cost == (None if best is None else pytest.approx(best, rel=1e-12, abs=0))
    if found:
        assert oracle.walk(maze, found.path) == pytest.approx(best, rel=1e-12, abs=0)
    np.testing.assert_allclose(mk.distances(maze), true_field(maze, [maze.start]), rtol=1e-12)


@pytest.mark.parametrize("shape", [(1, 1), (1, 65), (64, 1), (3, 257), (31, 33), (6, 7, 8)])
@pytest.mark.parametrize("span", RANGES)
@pytest.mark.parametrize("whole", [False, True])
def test_a_finder_forgets_each_query(shape, span, whole):
    maze, cells = rough(shape, 1, span, whole)
    finder, field = mk.Finder(maze), true_field(maze, cells[:1])
    for goal in cells:
        finder.solve(goal, goal)
        found = finder.solve(cells[0], goal)
        assert (found.cost if found else np.inf) == field[goal]
        if found:
            route = maze.replace(start=cells[0], goals=[goal])
            assert oracle.walk(route, found.path) == pytest.approx(found.cost, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("shape", "span", "whole"),
    [
        ((700, 511), (1, 10), False),
        ((50, 63, 64), (1, 10), False),
        ((40, 63, 64), (0, 2), True),
        ((30, 31, 32), (0, 1e6), False),
        ((300, 200), (0, 1), False),
    ],
)
def test_big_frontiers_agree_with_the_heap(shape, span, whole, monkeypatch):
    maze, cells = rough(shape, 2, span, whole)
    finder = mk.Finder(maze)
    with ThreadPoolExecutor(2) as pool:
        routes = list(pool.map(lambda goal: finder.solve(cells[0], goal), cells))
    assert {found.algorithm for found in routes} == {"dijkstra"}
    several = finder.solve(cells[0], goals=cells[1:])
    questions = [
        {"start": cells[0]},
        {"starts": cells, "dtype": np.float32},
        {"starts": cells, "diagonal": True},
    ]
    fields = [mk.distances(maze, **question) for question in questions]
    monkeypatch.setattr(costs, "WORTH_IT", np.inf)
    for field, question in zip(fields, questions, strict=True):
        np.testing.assert_array_equal(field, mk.distances(maze, **question), strict=True)
    assert [found.cost if found else np.inf for found in routes] == [fields[0][goal] for goal in cells]
    assert several.cost == min(fields[0][goal] for goal in cells[1:])


TERRAINS = {
    "bytes": lambda rng, shape: rng.integers(1, 11, shape).astype(float),
    "free": lambda rng, shape: rng.integers(0, 3, shape).astype(float),
    "fractions": lambda rng, shape: rng.uniform(1, 10, shape),
    "wide": lambda rng, shape: 10 ** rng.uniform(0, 6, shape),
    "vast": lambda rng, shape: 10 ** rng.uniform(-150, 150, shape),
    "halves": lambda rng, shape: rng.uniform(1, 99, shape) * np.where(np.indices(shape)[0] < 10, 1, 1e6),
}


@pytest.mark.parametrize("terrain", TERRAINS)
@pytest.mark.parametrize("diagonal", [False, True])
@settings(max_examples=8)
@given(
    st.integers(0, 2**32),
    st.sampled_from([(24, 25), (1, 300), (70, 3), (5, 6, 7)]),
    st.sampled_from([None, None, 0, 2.5, 1e9]),
    st.sampled_from([0, 0.2]),
)
def test_each_row_is_chosen_and_agrees_with_scipy(terrain, diagonal, seed, shape, odd, walls):
    rng = np.random.default_rng(seed)
    prices = TERRAINS[terrain](rng, shape)
    prices[rng.random(shape) < walls] = np.inf
    numbers = rng.choice(np.flatnonzero(prices < np.inf), 5, replace=False)
    if odd is not None:
        prices.flat[numbers[1]] = odd
    start, *goals = np.transpose(np.unravel_index(numbers, shape))
    maze = mk.Maze(costs=prices, diagonal=diagonal)
    graph = sparse_graph(prices, diagonal) if prices.ndim == 2 else None
    if graph is None or not prices.all():  # a sparse matrix cannot hold a free move
        expected = true_field(maze, [tuple(start.tolist())]).ravel()
    else:
        expected = dijkstra(graph, indices=numbers[0])
    on_bytes = terrain in ("bytes", "free") and not odd and not diagonal and shape[0] > 1
    row = "byte buckets" if on_bytes else "buckets"

    name, field = fill_field(PreparedMaze(maze), numbers[:1].astype(np.int32), np.dtype(float))
    assert name == row
    np.testing.assert_allclose(field.ravel(), expected, rtol=1e-12)

    finder = mk.Finder(maze)
    questions = [(row, [index], False) for index in range(4)]
    questions += [("buckets", [0, 1, 2], False), ("heap in place of buckets", [3], True)]
    for name, chosen, record in questions:
        assert finder._choose("auto", len(chosen) == 1, record).row.name == name
        found = finder.solve(start, goals=[goals[index] for index in chosen], record=record)
        assert found.algorithm == "dijkstra"
        best = pytest.approx(expected[numbers[1:][chosen]].min(), rel=1e-12, abs=0)
        assert (found.cost if found else np.inf) == best
        if found:
            assert oracle.walk(found.maze, found.path) == best
    order = expected.reshape(shape)[tuple(found.visited.T)]
    assert len(np.unique(found.visited, axis=0)) == found.explored
    assert (order[1:] >= order[:-1] * (1 - 1e-12)).all()


@pytest.mark.parametrize("terrain", ["wide", "vast", "halves"])
@pytest.mark.parametrize("diagonal", [False, True])
def test_long_searches_survive_changes_of_bucket_width(terrain, diagonal):
    rng = np.random.default_rng(7)
    prices = TERRAINS[terrain](rng, (20, 2000))
    expected = dijkstra(sparse_graph(prices, diagonal), indices=0).reshape(prices.shape)
    finder = mk.Finder(mk.Maze(costs=prices, diagonal=diagonal))
    np.testing.assert_allclose(mk.distances(finder.maze, (0, 0)), expected, rtol=1e-12)
    for goal in map(tuple, rng.integers(0, prices.shape, (8, 2)).tolist()):
        assert finder.solve((0, 0), goal).cost == pytest.approx(expected[goal], rel=1e-12, abs=0)


@pytest.mark.parametrize("width", [1e-9, 1e4, 1e100])
@pytest.mark.parametrize("goal", [None, 200 * 200 - 1, 150 * 200])
def test_a_bad_bucket_width_repeats_little_work(width, goal):
    """Cheap lanes that wind to and fro keep undercutting the costs that were found across them."""
    prices = np.random.default_rng(1).uniform(1, 2, (200, 200))
    prices[1::2] = 1000
    prices[1::4, -1] = prices[3::4, 0] = 1
    scratch, field = Scratch(PreparedMaze(mk.Maze(costs=prices)).grid), np.full(prices.size, np.inf)
    if goal:
        scratch.add_goal(goal)
    kernel = BucketSearch(field.data, width)
    assert kernel.run(scratch, np.zeros(1, np.int32).data, 0.0) == (goal or -1)
    where = goal or slice(None)
    np.testing.assert_allclose(field[where], dijkstra(sparse_graph(prices, False), indices=0)[where])
    assert kernel.repeats < 2 * prices.size


@pytest.mark.parametrize("diagonal", [False, True])
def test_a_short_query_stays_near_its_ends(diagonal):
    prices = np.random.default_rng(1).uniform(1, 2, (300, 300))
    prices[140:] *= 1e6  # so that one bucket spans the whole cheap part
    prices[50, 55] = 1e9
    finder = mk.Finder(mk.Maze(costs=prices, diagonal=diagonal))
    assert finder.solve((50, 50), (53, 53)).explored < 500
    assert diagonal or finder.solve((50, 50), (50, 55)).explored < 500


@pytest.mark.parametrize("odd", [0, 1e-9, 1e9])
def test_free_moves_and_wide_ranges_go_to_buckets(odd):
    maze = mk.Maze(costs=[[1, odd, 2], [3, 2, 1]], start=(0, 0), goals=[(0, 2)])
    found = mk.solve(maze)
    assert (found.algorithm, found.cost) == ("dijkstra", oracle.best(maze))


@pytest.mark.parametrize("most", [3, 247, 248, 255, 256])
@pytest.mark.parametrize("least", [0, 2])
@pytest.mark.parametrize("share", [0, 0.2])
def test_costs_given_as_integers_act_like_floats(least, most, share):
    rng = np.random.default_rng(5)
    prices, blocked = draw(rng, (least, most), (20, 21), True).astype(int), rng.random((20, 21)) < share
    prices[blocked] = rng.choice([0, 255], blocked.sum())
    blocked[0, 0] = False
    maze, twin = mk.Maze(costs=prices, blocked=blocked), mk.Maze(costs=prices.astype(float), blocked=blocked)
    prices[:] = 7
    finder, field = mk.Finder(maze), true_field(twin, [(0, 0)])
    for goal in map(tuple, np.argwhere(np.isfinite(field))[::9].tolist()):
        assert finder.solve((0, 0), goal).cost == field[goal]
    np.testing.assert_array_equal(mk.distances(maze, (0, 0)), field)
    for same in (
        maze,
        maze.replace(start=None),
        maze.replace(diagonal=False),
        pickle.loads(pickle.dumps(maze)),
    ):
        assert same == twin
        np.testing.assert_array_equal(same.costs, twin.costs, strict=True)
        with pytest.raises(ValueError, match="WRITEABLE"):
            same.costs.flags.writeable = True


def test_aiming_pays_only_where_most_moves_are_cheapest():
    noise = np.random.default_rng(0).integers(1, 11, (64, 64))
    assert not aiming_pays(PreparedMaze(mk.Maze(costs=noise)))
    assert aiming_pays(PreparedMaze(mk.Maze(costs=np.where(noise > 9, 5, 1))))


@pytest.mark.parametrize(
    "shape", [(63, 65), (64, 64), (8, 129), (128, 7), (5, 15, 17), (8, 8, 16), (1, 32, 40)]
)
@pytest.mark.parametrize(("share", "step"), [(0, 1), (0.35, 0.1), (0.2, 0)])
def test_flooded_fields(shape, share, step):
    rng = np.random.default_rng(3)
    blocked = rng.random(shape) < share
    starts = [*map(tuple, rng.choice(np.argwhere(~blocked), 3).tolist())]
    maze = mk.Maze(blocked=blocked, costs=np.full(shape, step))
    expected = true_field(maze, starts)
    for kind in (np.float32, np.float64):
        field = mk.distances(maze, starts=starts, dtype=kind)
        assert field.dtype == kind
        np.testing.assert_allclose(field, expected, rtol=1e-6)


def test_a_flood_of_open_space_and_one_with_no_start():
    maze, away = mk.Maze(shape=(65, 66, 67)), np.ones((65, 66, 67), bool)
    away[3, 60, 9] = away[64, 0, 66] = False
    np.testing.assert_array_equal(
        mk.distances(maze, starts=~away), ndimage.distance_transform_cdt(away, "taxicab")
    )
    assert np.isinf(mk.distances(maze, starts=np.zeros_like(away))).all()


@pytest.mark.parametrize("cols", [2**16 - 8, 2**16 - 7, 2**16 - 6])
def test_more_waves_than_two_bytes_can_number(cols):
    np.testing.assert_array_equal(
        mk.distances(mk.Maze(shape=(8, cols)), (0, 0)), np.indices((8, cols)).sum(0)
    )


def test_compiled_and_interpreted_kernels_agree():
    samples = []
    for shape in [(100, 101), (21, 22, 23)]:
        maze, cells = rough(shape, 4)
        maze = maze.replace(start=cells[0], goals=cells[1:2])
        samples += [maze, maze.replace(costs=None), maze.replace(goals=cells[1:])]
    for span, whole in [((0, 9), True), ((0, 1e6), False)]:
        maze, cells = rough((65, 66), 4, span, whole)
        samples += [maze.replace(start=cells[0], goals=cells[1:2], diagonal=way) for way in (False, True)]
    answers = "mk.solve(value).cost, mk.distances(value, dtype='float32').tolist()"
    assert interpreted.evaluate(answers, samples) == [
        eval(answers, {"mk": mk, "value": maze}) for maze in samples
    ]
