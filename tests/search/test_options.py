"""The options of a query, alone and together, against NetworkX and a visibility graph."""

import math
from itertools import combinations

import interpreted
import networkx as nx
import numpy as np
import oracle
import pytest
from heading_oracle import price, priced_moves, turning_costs
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.ndimage import distance_transform_edt
from scipy.sparse.csgraph import dijkstra
from sight_oracle import shortest_lines
from sparse_oracle import route_cost, sparse_graph

import mazekit as mk

NAMES = ["radius", "max_cost", "nearest", "turn_cost", "any_angle", "changed"]
MIXES = [
    *(mix for size in (1, 2) for mix in combinations(NAMES, size) if mix != ("turn_cost", "any_angle")),
    *(("radius", "max_cost", "nearest", "changed", last) for last in ("turn_cost", "any_angle")),
]
ROOM = mk.Maze(blocked=np.pad(np.zeros((5, 7), bool), 1, constant_values=True), start=(3, 3), goals=[(3, 5)])


def random_maze(rng, mix):
    plain = "any_angle" in mix or rng.random() < 0.3
    shape = [(4, 6), (6, 5), (1, 9), (2, 3, 3)][rng.integers(3 if plain else 4)]
    diagonal, priced, mean, spaced, one_way = (rng.random(5) < [0.4, 0.6, 0.3, 0.25, 0.3]).tolist()
    exits = np.bitwise_or(*rng.integers(0, 4 ** len(shape), (2, *shape)))
    if "radius" in mix:
        exits |= 0b010101 % 4 ** len(shape)  # one-way moves, but no thin walls
    return mk.Maze(
        blocked=rng.random(shape) < (0.08 if "radius" in mix else 0.3),
        costs=rng.choice([0, 1, 1, 2.5, 9], shape) if priced and not plain else None,
        exits=exits if one_way and not plain else None,
        diagonal=diagonal,
        mean_costs=mean and priced and not plain,
        spacing=rng.choice([0.5, 2], len(shape)) if spaced else None,
    )


def true_costs(maze, moves, options):
    """By cell, for those within the budget."""
    if "turn_cost" in options:
        costs = turning_costs(maze, moves, options["turn_cost"])
    else:
        costs = nx.single_source_dijkstra_path_length(moves, maze.start)
    if "any_angle" in options:
        lengths = shortest_lines(maze.blocked, maze.start, list(costs), maze.spacing or (1, 1))
        costs = dict(zip(costs, lengths, strict=True))
    return {cell: cost for cell, cost in costs.items() if cost <= options.get("max_cost", math.inf) + 1e-9}


def assert_cheapest(found, costs, ends, maze, moves, options):
    assert found.optimal and found.cost == pytest.approx(min(costs[end] for end in ends))
    assert tuple(found.path[0]) == maze.start and tuple(found.path[-1]) in ends
    paid = price(moves, found.path, options.get("turn_cost", 0))
    if "any_angle" in options:
        paid = np.hypot(*(np.diff(found.waypoints, axis=0) * (maze.spacing or 1)).T).sum()
    else:
        rules = {"radius": found.radius, "turn_cost": options.get("turn_cost", 0)}
        mark = mk.check(found.maze, found.directions or found.path, goals=ends, **rules)
        assert mark.cost == pytest.approx(paid)
    assert found.cost == pytest.approx(paid)


@pytest.mark.parametrize("mix", MIXES, ids="+".join)
@settings(max_examples=10)
@given(st.integers(0, 2**32))
def test_options_agree_with_the_oracles(mix, seed):
    rng = np.random.default_rng([seed, MIXES.index(mix)])
    maze, radius = random_maze(rng, mix), float(rng.choice([1, 1.5])) if "radius" in mix else 0
    finder, everywhere = mk.Finder(maze, radius=radius), np.argwhere(np.ones(maze.shape))
    for _ in range(3 if "changed" in mix else 0):
        cell, shut, walls = tuple(rng.choice(everywhere).tolist()), rng.random() < 0.5, maze.blocked.copy()
        walls[cell] = shut
        finder, maze = finder.changed([cell], shut), maze.replace(blocked=walls)
    free = distance_transform_edt(~maze.blocked) > radius if maze.blocked.any() else ~maze.blocked
    if not free.any():
        return
    start = tuple(rng.choice(np.argwhere(free)).tolist())
    goals = rng.choice(everywhere if "nearest" in mix else np.argwhere(free), rng.choice([1, 1, 2, 12]))
    values = {"max_cost": int(rng.integers(8)), "turn_cost": rng.choice([0.5, 3])}
    options = {name: values.get(name, True) for name in mix if name not in ("radius", "changed")}

    narrow = maze.replace(blocked=~free, start=start)
    moves = priced_moves(narrow)
    costs = true_costs(narrow, moves, options)
    gaps = {cell: np.linalg.norm((goals - cell) * (maze.spacing or 1), axis=1).min() for cell in costs}
    least = min(gaps.values())
    ends = [cell for cell in costs if gaps[cell] <= least + 1e-9]

    asked = {"goal": tuple(goals[0].tolist())} if len(goals) == 1 else {"goals": goals}
    answers = [
        mk.solve(maze, start, radius=radius, **asked, **options),
        finder.solve(start, **asked, **options),
    ]
    if len(goals) == 1:
        answers += finder.solve_many([(start, goals[0])], **options)
    for found in answers:
        assert found.solved == (least == 0)
        assert (found.nearest is not None) == (least > 0 and "nearest" in mix)
        assert found.maze == maze.replace(start=start, goals=goals) and found.radius == radius
        if route := found or found.nearest:
            assert_cheapest(route, costs, ends, narrow, moves, options)


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("prices", [[1], [1, 2, 9]])
def test_budgets_and_nearest_cells_on_a_map_wider_than_the_window(prices, diagonal):
    rng = np.random.default_rng(3)
    costs = np.where(rng.random((80, 110)) < 0.3, np.inf, rng.choice(prices, (80, 110)))
    costs[38:43, 48:53] = 1
    maze = mk.Maze(blocked=np.isinf(costs), costs=costs if prices[1:] else None, diagonal=diagonal)
    field = dijkstra(sparse_graph(costs, diagonal), indices=40 * 110 + 50).reshape(costs.shape)
    finder = mk.Finder(maze)
    for goal in rng.integers(costs.shape, size=(12, 2)):
        for budget in 6, 60, 1e6:
            cells = np.argwhere(field <= budget + 1e-9)
            gaps = ((cells - goal) ** 2).sum(axis=1)
            found = finder.solve((40, 50), goal, nearest=True, max_cost=budget if budget < 1e6 else None)
            route = found or found.nearest
            assert found.solved == (gaps.min() == 0) and ((route.path[-1] - goal) ** 2).sum() == gaps.min()
            assert route.cost == pytest.approx(field[tuple(cells[gaps == gaps.min()].T)].min())
            assert route.cost == pytest.approx(
                route_cost(costs, route.path, (40, 50), route.path[-1], diagonal)
            )


@pytest.mark.parametrize("algorithm", ["auto", "astar", "dijkstra", "bfs", "lee"])
@pytest.mark.parametrize("record", [False, True])
def test_a_budget_is_met_exactly_by_each_algorithm(algorithm, record):
    for budget in 1.99, 2:
        found = mk.solve(ROOM, max_cost=budget, nearest=True, algorithm=algorithm, record=record)
        assert found.solved == (budget == 2) and (found or found.nearest).moves == int(budget)
        assert not record or len(found.visited) == found.explored


@pytest.mark.parametrize("algorithm", ["dfs", "random", "jps"])
def test_nearest_keeps_the_algorithm(algorithm):
    near = mk.solve(ROOM, goal=(3, 8), nearest=True, diagonal=True, algorithm=algorithm).nearest
    assert near.algorithm == algorithm and oracle.walk(ROOM.replace(goals=[(3, 7)], diagonal=True), near.path)


def test_interpreted_kernels_give_the_same_answers():
    answer = """[
        mk.solve(value, goal=(1, 8), max_cost=3, nearest=True).nearest.directions,
        mk.Finder(value).changed([(3, 4)]).solve().directions,
    ]"""
    assert interpreted.evaluate(answer, [ROOM]) == [eval(answer, {"mk": mk, "value": ROOM})]


def test_directions():
    assert mk.solve(mk.Maze(blocked=[[0, 1, 0], [0, 0, 0]]), (0, 0), (0, 2)).directions == "DRRU"
    assert mk.solve(ROOM, goal=(5, 5), diagonal=True).directions == "D+R D+R"
    assert mk.solve(ROOM, goal=(3, 3)).directions == ""
    assert mk.solve(ROOM, max_cost=0).directions is None


@pytest.mark.parametrize("name", ["radius", "max_cost", "turn_cost"])
@pytest.mark.parametrize("value", [-1, math.nan, -math.inf, "2", True, [1], np.ones(2)])
def test_a_bad_number_is_refused_by_name(name, value):
    with pytest.raises(mk.MazeError, match=f"^{name} must be a .*number, 0 or more"):
        mk.solve(ROOM, **{name: value})


@pytest.mark.parametrize(
    ("maze", "options", "message"),
    [
        (ROOM, {"turn_cost": 1, "any_angle": True}, "turn_cost.* cannot be combined with .*any_angle"),
        (ROOM, {"turn_cost": 1, "algorithm": "bfs"}, "turn_cost.* has a search of its own, not bfs"),
        (ROOM, {"any_angle": True, "record": True}, "any_angle.* cannot record"),
        (ROOM, {"max_cost": 9, "algorithm": "dfs"}, "max_cost.* which dfs does not find"),
        (ROOM, {"max_cost": 9, "algorithm": "bfs", "diagonal": True}, "max_cost.* which bfs does not find"),
        (ROOM, {"max_cost": 9, "algorithm": "fast"}, "unknown algorithm 'fast'"),
        (ROOM, {"turn_cost": 1, "seed": 1}, "trials and seed belong to the random algorithm"),
        (ROOM, {"nearest": "yes"}, "nearest must be True or False"),
        (ROOM, {"any_angle": 2}, "any_angle must be True or False"),
        (ROOM, {"nearest": True, "goal": (9, 9)}, "outside"),
        (ROOM, {"max_cost": 9, "goal": (0, 3)}, r"goal \(0, 3\) is in a wall"),
        (ROOM, {"radius": 1, "start": (1, 3)}, r"too close to a wall.* fits a radius of 1 cells is \(2, 3\)"),
        (ROOM, {"radius": 2, "goal": (3, 7)}, r"goal \(3, 7\) is too close to a wall.* is \(3, 5\)"),
        (ROOM, {"radius": 1e300}, "the maze has no cell that fits"),
        (ROOM.replace(costs=np.eye(7, 9) + 1), {"any_angle": True}, "any_angle.* costs differ"),
        (ROOM.replace(costs=-np.eye(7, 9)), {"max_cost": 9}, "negative cost"),
        (mk.generate((3, 3), seed=1), {"radius": 1}, "thin wall.*radius"),
    ],
)
def test_what_cannot_be_done_is_refused(maze, options, message):
    with pytest.raises(mk.MazeError, match=message):
        mk.solve(maze, **options)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_bad_pair_can_take_its_place_among_the_answers(workers):
    pairs, finder = [((1, 1), (2, 2)), ((0, 0), (1, 1)), "abc", ((1, 1), (1, 2))], mk.Finder(ROOM)
    first, walled, odd, last = finder.solve_many(pairs, workers=workers, turn_cost=5, return_errors=True)
    assert (first.cost, last.cost) == (7, 1)
    assert isinstance(walled, mk.MazeError) and str(walled).startswith(
        "pair 1: the start (0, 0) is in a wall"
    )
    assert isinstance(odd, mk.MazeError) and "pair 2" in str(odd)
    with pytest.raises(mk.MazeError, match="pair 1"):
        finder.solve_many(pairs, workers=workers)
    for bad in {"max_cost": -1}, {"algorithm": "fast"}, {"turn_cost": 1, "any_angle": True}:
        with pytest.raises(mk.MazeError, match=next(iter(bad))):
            finder.solve_many(pairs, return_errors=True, **bad)
