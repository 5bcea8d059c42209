"""Flow fields and limited distance fields, against SciPy on a graph built from the rules."""

import pickle
from itertools import pairwise, permutations, product
from unittest import mock

import interpreted
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import mazekit as mk
from mazekit.coordinates import steps
from mazekit.search import fields
from mazekit.search.fast import costs, flood

PRICES = {
    "none": lambda rng, shape: {},
    "even": lambda rng, shape: {"costs": np.full(shape, rng.choice([0, 0.5, 3]))},
    "whole": lambda rng, shape: {"costs": rng.choice([0, 0, 1, 2, 9, 247], shape)},
    "real": lambda rng, shape: {"costs": rng.choice([0, 1e-30, 0.3, 1.7, 40, np.inf], shape)},
    "moves": lambda rng, shape: {"move_costs": rng.choice([0, 1, 2.5, np.inf], (*shape, 2 * len(shape)))},
}


def open_cells(maze, radius):
    solid = maze.blocked if maze.costs is None else maze.blocked | np.isinf(maze.costs)
    gaps = np.linalg.norm(np.argwhere(np.ones(maze.shape))[:, None] - np.argwhere(solid), axis=-1)
    return (gaps > radius).all(axis=1).reshape(maze.shape)


def move_prices(maze, free):
    """The price of each legal move, by its two cells."""
    numbers = {step: number for number, step in enumerate(steps(maze.ndim).values())}
    cells = set(map(tuple, np.argwhere(free).tolist()))

    def walkable(cell, parts):
        for part in parts:
            if maze.exits is not None and not maze.exits[cell] >> numbers[part] & 1:
                return False
            cell = tuple(map(sum, zip(cell, part, strict=True)))
            if cell not in cells:
                return False
        return True

    prices = {}
    for step in product((-1, 0, 1), repeat=maze.ndim):
        parts = [part for part in numbers if np.dot(part, step) > 0]
        length = np.linalg.norm(np.multiply(step, maze.spacing or 1))
        for cell in cells if len(parts) == 1 or (parts and maze.diagonal) else ():
            if all(walkable(cell, order) for order in permutations(parts)):
                there, rate = tuple(map(sum, zip(cell, step, strict=True))), 1
                if maze.move_costs is not None:
                    rate = maze.move_costs[cell][numbers[step]]
                elif maze.costs is not None:
                    rate = (maze.costs[there] + maze.costs[cell if maze.mean_costs else there]) / 2
                prices[cell, there] = length * rate
    return prices


def cheapest(maze, prices, ends, backwards):
    pairs = np.array(list(prices), int).reshape(-1, 2, maze.ndim)
    rows, cols = np.ravel_multi_index(pairs.T, maze.shape).astype(np.int32)[:: -1 if backwards else 1]
    graph = csr_array((np.array(list(prices.values())), (rows, cols)), (maze.blocked.size,) * 2)
    return dijkstra(graph, indices=np.ravel_multi_index(ends.T, maze.shape), min_only=True).reshape(
        maze.shape
    )


@pytest.mark.parametrize("pricing", PRICES)
@settings(max_examples=45, deadline=None, derandomize=True)
@given(st.integers(0, 2**32))
def test_fields_agree_with_scipy_and_steps_lead_home(pricing, seed):
    rng = np.random.default_rng(seed)
    shape = [(1, 9), (7, 1), (5, 6), (8, 15), (8, 15), (2, 4, 7), (3, 3, 3)][rng.integers(7)]
    diagonal, mean, spaced, one_way, wide, limited, large = (rng.random(7) < [*[0.3] * 6, 0.7]).tolist()
    exits = np.bitwise_or(*rng.integers(0, 4 ** len(shape), (2, *shape)))
    radius = rng.choice([1, 1.5]) if wide else 0
    maze = mk.Maze(
        blocked=rng.random(shape) < (0.03 if wide else 0.2),
        exits=(exits | 0b010101 % 4 ** len(shape) * wide) if one_way else None,  # no thin walls if wide
        diagonal=diagonal and pricing != "moves",
        mean_costs=mean and pricing != "moves",
        spacing=rng.choice([0.5, 3], len(shape)) if spaced else None,
        **PRICES[pricing](rng, shape),
    )
    free = open_cells(maze, radius)
    if not free.any():
        return
    ends, prices = rng.choice(np.argwhere(free), rng.integers(1, 4)), move_prices(maze, free)
    options = {"radius": radius, "max_cost": rng.random() * 12 if limited else None}
    least = 0 if large else 10**9  # small mazes stand in for those that the fast kernels take
    with mock.patch.object(costs, "WORTH_IT", least), mock.patch.object(flood, "WORTH_IT", least):
        flow, outward = mk.flow(maze, goals=ends, **options), mk.distances(maze, starts=ends, **options)
    for field, backwards in (flow.costs, True), (outward, False):
        expected = cheapest(maze, prices, ends, backwards)
        expected[expected > (options["max_cost"] or np.inf)] = np.inf
        np.testing.assert_allclose(field, expected, atol=1e-12)
    assert not flow.steps[np.isinf(flow.costs)].any()
    assert not flow.steps[tuple(ends.T)].any()
    for cell in map(tuple, np.argwhere(free).tolist()):
        found = flow.solve(cell)
        assert bool(found) == (flow.costs[cell] < np.inf)
        if found:
            path = list(map(tuple, found.path.tolist()))
            assert path[0] == cell and list(path[-1]) in ends.tolist()
            assert (flow.steps[cell] == found.path[min(1, found.moves)] - cell).all()
            assert abs(sum(prices[move] for move in pairwise(path)) - found.cost) < 1e-9


@pytest.mark.parametrize("name", fields.FIELDS)
def test_every_row_keeps_a_cell_that_costs_just_the_budget(name):
    maze = mk.Maze(costs=np.full((104, 104), 2))
    with mock.patch.object(fields, "FIELDS", {name: fields.FIELDS[name]}):
        for field in mk.flow(maze, (0, 0), max_cost=6).costs, mk.distances(maze, (0, 0), max_cost=6):
            assert sorted(field[field < np.inf]) == [0, 2, 2, 4, 4, 4, 6, 6, 6, 6]


def test_compiled_and_interpreted_kernels_agree():
    rng = np.random.default_rng(1)
    blocked = rng.random((104, 104)) < 0.1
    blocked[0, 0] = blocked[3, 3] = False
    prices = rng.integers(0, 9, blocked.shape)
    mazes = [mk.Maze(blocked=blocked, costs=given) for given in (None, prices, prices / 3)]
    answers = """[
        (flow.costs.tolist(), flow.steps.tolist(), flow.solve((3, 3)).path.tolist())
        for flow in [mk.flow(value, (0, 0), max_cost=30)]
    ]"""
    assert interpreted.evaluate(answers, mazes) == [
        eval(answers, {"mk": mk, "value": maze}) for maze in mazes
    ]


def test_a_flow_knows_its_maze_and_survives_pickling():
    blocked = np.zeros((7, 7), bool)
    blocked[3, 3] = True
    maze = mk.Maze(blocked=blocked, start=(0, 0), goals=[(6, 6)])
    flow = pickle.loads(pickle.dumps(mk.flow(maze, diagonal=True, radius=1, max_cost=12)))
    assert flow.maze == flow.solve().maze == maze.replace(diagonal=True)
    assert flow.solve().cost == pytest.approx(6 + 3 * 2**0.5)
    assert flow.costs[2, 3] == np.inf and flow.solve().radius == 1
    assert not flow.costs.flags.writeable and not flow.steps.flags.writeable


def test_no_goals_give_no_routes():
    for side in 3, 120:
        flow = mk.flow(mk.Maze(shape=(side, side)), goals=[])
        assert np.isinf(flow.costs).all() and not flow.steps.any() and not flow.solve((0, 0))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "has no goal"),
        ({"goal": (0, 1)}, "in a wall"),
        ({"goal": (0, 0), "goals": [(0, 0)]}, "not both"),
        ({"goal": (0, 0), "max_cost": -1}, "max_cost must be"),
        ({"goal": (0, 0), "max_cost": np.nan}, "max_cost must be"),
        ({"goal": (0, 0), "radius": -1}, "radius must be"),
        ({"goal": (0, 0), "radius": 1}, r"\(1, 0\)"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(mk.MazeError, match=message):
        mk.flow(mk.Maze(blocked=[[0, 1], [0, 0]]), **arguments)


@pytest.mark.parametrize(("price", "message"), [(-1, "negative cost"), (1e308, "scale them down")])
def test_unusable_costs_are_refused(price, message):
    with pytest.raises(mk.MazeError, match=message):
        mk.flow(mk.Maze(costs=[[1, price, price, 1]]), (0, 0))
