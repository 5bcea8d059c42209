"""Searches on hexagons, triangles, rings and weaves, against NetworkX."""

import pickle

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from interpreted import evaluate
from tiled_mazes import NAMES, tiled_maze
from tiled_oracle import PRICES, assert_route, cells_of, field_of, graph_of, random_maze

import mazekit as mk

SEEDS = st.integers(0, 2**32)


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
