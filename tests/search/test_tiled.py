"""Searches on hexagons, triangles, rings and weaves, against NetworkX."""

import pickle
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from interpreted import evaluate
from tiled_mazes import NAMES, tiled_maze

import mazekit as mk
from mazekit.maze import tiling_of

SEEDS = st.integers(0, 2**32)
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


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=15)
@given(SEEDS)
def test_every_algorithm_finds_what_networkx_finds(name, seed):
    maze = random_maze(name, seed)
    graph, goals, finder = graph_of(maze), cells_of(maze.goals), mk.Finder(maze)
    best = field_of(maze, graph, [maze.start])[tuple(maze.goals.T)].min()
    moves = nx.single_source_shortest_path_length(graph, maze.start)
    answers = [mk.solve(maze), finder.solve(record=True), finder.solve(algorithm="random", trials=3, seed=1)]
    answers += [finder.solve(algorithm=each) for each in ("auto", "astar", "dijkstra", "bfs", "lee", "dfs")]
    assert all(bool(found) == (best < np.inf) for found in answers)
    for found in filter(None, answers):
        assert found.optimal or found.algorithm not in ("astar", "dijkstra")
        assert_route(found, graph, maze.start, goals, best if found.optimal else None)
        if found.algorithm in ("bfs", "lee"):
            assert found.moves == min(moves[goal] for goal in goals if goal in moves)


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=12)
@given(SEEDS, st.sampled_from([None, 6]))
def test_fields_and_flows_are_those_of_networkx(name, seed, most):
    maze = random_maze(name, seed)
    graph, goals = graph_of(maze), cells_of(maze.goals)
    np.testing.assert_allclose(
        mk.distances(maze, starts=goals, max_cost=most), field_of(maze, graph, goals, most)
    )
    flow, expected = mk.flow(maze, max_cost=most), field_of(maze, graph.reverse(), goals, most)
    np.testing.assert_allclose(flow.costs, expected)
    assert not flow.steps[expected == np.inf].any()
    for cell in cells_of(np.argwhere(expected < np.inf))[::5]:
        found = flow.solve(cell)
        assert_route(found, graph, cell, goals, expected[cell])
        assert (flow.steps[cell] == found.path[min(1, found.moves)] - cell).all()


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=15)
@given(SEEDS, st.sampled_from([None, 3, 8]))
def test_nearest_is_the_cheapest_of_the_affordable_cells_drawn_closest(name, seed, most):
    maze = random_maze(name, seed)
    graph, centres = graph_of(maze), maze.centres()
    field = field_of(maze, graph, [maze.start], most)
    found = mk.solve(maze, nearest=True, max_cost=most)
    if (best := field[tuple(maze.goals.T)].min()) < np.inf:
        assert_route(found, graph, maze.start, cells_of(maze.goals), best)
    else:
        gaps = np.linalg.norm(centres[..., None, :] - centres[tuple(maze.goals.T)], axis=-1).min(axis=-1)
        closest = (field < np.inf) & (gaps < gaps[field < np.inf].min() + 1e-9)
        assert not found
        assert_route(found.nearest, graph, maze.start, cells_of(np.argwhere(closest)), field[closest].min())


@settings(max_examples=40)
@given(SEEDS, st.integers(1, 14), st.integers(1, 14), st.sampled_from(["none", "even", "whole"]))
def test_a_hexagonal_map_answers_query_after_query(seed, rows, cols, prices):
    rng = np.random.default_rng(seed)
    blocked = rng.random((rows, cols)) < 0.3
    blocked[0, 0] = False
    maze = mk.Maze(blocked=blocked, costs=PRICES[prices](rng, blocked.shape), tiling="hex")
    graph, finder = graph_of(maze), mk.Finder(maze)
    for start, goal in map(cells_of, rng.choice(np.argwhere(~blocked), (5, 2))):
        found, best = finder.solve(start, goal), field_of(maze, graph, [start])[goal]
        assert bool(found) == (best < np.inf)
        if found:
            assert_route(found, graph, start, [goal], best)


@pytest.mark.parametrize("most", [1, 9])
def test_a_large_hexagonal_map_outgrows_its_first_buckets(most):
    rng = np.random.default_rng(1)
    blocked = rng.random((150, 151)) < 0.3
    blocked[:3, -3:] = blocked[-3:, :3] = False
    maze = mk.Maze(blocked=blocked, costs=rng.integers(1, most + 1, blocked.shape), tiling="hex")
    assert mk.solve(maze, (0, 150), (149, 0)).cost == mk.distances(maze, (0, 150))[149, 0] < np.inf


@pytest.mark.parametrize("price", [1, 1.5])
def test_the_hexagonal_estimate_leads_straight_across_open_ground(price):
    found = mk.solve(mk.Maze(costs=np.full((40, 40), price), tiling="hex"), (1, 2), (30, 37))
    assert (found.algorithm, found.moves) == ("astar", 49)
    assert found.explored < 2 * found.moves


@pytest.mark.parametrize("name", NAMES)
def test_a_changed_finder_shuts_and_opens_a_door(name):
    finder = mk.Finder(tiled_maze(name, 6, 1))
    route = finder.solve()
    shut = finder.changed([tuple(route.path[2].tolist())])
    assert not shut.solve() and not pickle.loads(pickle.dumps(shut)).solve()
    assert shut.changed(route.path[2:3], False).solve().cost == route.cost
    assert finder.changed(route.path[2:3], costs=5).solve().cost == route.cost + 4


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("option", ["radius", "turn_cost", "any_angle", "diagonal"])
def test_options_for_squares_are_refused_by_name(name, option):
    with pytest.raises(mk.MazeError, match=f"{option}=.* is for square cells, but this maze is"):
        mk.solve(tiled_maze(name, 4, 1), **{option: True if option in ("any_angle", "diagonal") else 1})


def test_jump_points_are_refused():
    with pytest.raises(mk.MazeError, match="this maze is hexagonal; use astar"):
        mk.solve(tiled_maze("hex", 4, 1), algorithm="jps")


def test_a_place_that_is_no_cell_is_neither_an_end_nor_a_door():
    finder = mk.Finder(tiled_maze("round", 4, 1))
    for use in finder.solve, lambda cell: finder.solve(goal=cell, nearest=True):
        with pytest.raises(mk.MazeError, match=r"\(0, 3\) is a place that this round maze does not use"):
            use((0, 3))
    with pytest.raises(mk.MazeError, match="does not use"):
        finder.changed([(0, 3)], False)


def test_an_end_in_a_wall_names_a_true_neighbour():
    maze = mk.Maze(blocked=[[0, 1, 1], [1, 1, 1], [1, 1, 0]], tiling="hex")
    with pytest.raises(mk.MazeError, match=r"nearest open cell is \(2, 2\)"):
        mk.solve(maze, (1, 1), (0, 0))


def test_compiled_and_interpreted_kernels_agree():
    prices = np.random.default_rng(1).integers(1, 4, (40, 40))
    mazes = [mk.Maze(costs=prices, tiling="hex", start=(0, 0), goals=[(39, 39)]), tiled_maze("round", 5, 1)]
    answers = "mk.solve(value).path.tolist(), mk.flow(value).steps.tolist()"
    assert evaluate(answers, mazes) == [eval(answers, {"mk": mk, "value": maze}) for maze in mazes]


def test_the_ends_of_a_weave_need_no_level():
    maze = tiled_maze("weave", (6, 6), 1)
    found = mk.solve(maze, (1, 2), (5, 4))
    assert found.path.tolist() == mk.solve(maze, (0, 1, 2), goals=[(5, 4)]).path.tolist()
    assert found.path[[0, -1]].tolist() == [[0, 1, 2], [0, 5, 4]]
    assert mk.distances(maze, (1, 2))[0, 5, 4] == mk.flow(maze, (5, 4)).costs[0, 1, 2] == found.moves
