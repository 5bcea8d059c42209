"""Faults that path-finders are known for, and bad requests."""

import pickle
import random
import tracemalloc

import numpy as np
import pytest
from strategies import sketch

import mazekit as mk
from mazekit.search import ALGORITHMS

CHEAPEST = ["auto", "astar", "dijkstra"]


@pytest.mark.parametrize("algorithm", CHEAPEST)
@pytest.mark.parametrize(
    ("costs", "goal", "cost"),
    [
        ([[1, 9, 1], [1, 1, 1]], (0, 2), 4),
        ([[0.1, 0.2, 0.2, 0.1, 0.1], [0.1] * 5, [0.9] * 5], (0, 2), 0.4),
        ([[1, 2, 2, 1, 1], [1] * 5, [9] * 5], (0, 2), 4),
        ([[1, 0, 0, 1]], (0, 3), 1),
    ],
)
def test_cheapest_route(algorithm, costs, goal, cost):
    assert mk.solve(mk.Maze(costs=costs), (0, 0), goal, algorithm=algorithm).cost == pytest.approx(cost)


@pytest.mark.parametrize("algorithm", CHEAPEST)
def test_a_negative_cost_is_named(algorithm):
    maze = mk.Maze(costs=[[1, -2, 1]], start=(0, 0), goals=[(0, 2)])
    with pytest.raises(mk.MazeError, match=r"\(0, 1\).*negative"):
        mk.solve(maze, algorithm=algorithm)
    assert mk.solve(maze, algorithm="bfs").cost == -1


def test_a_negative_cost_that_cannot_be_paid_does_not_matter():
    assert mk.solve(sketch("SE#", costs=[[1, 2, -5]])).cost == 2


def test_costs_too_large_to_add_are_refused():
    maze = mk.Maze(costs=[[1, 1e308, 1e308]], start=(0, 0), goals=[(0, 2)])
    for search in (mk.solve, mk.distances):
        with pytest.raises(mk.MazeError, match="scale them down"):
            search(maze)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"goal": (4, 0)}, r"outside.*did you mean \(0, 4\)"),
        ({"goal": (-1, 0)}, "outside"),
        ({"goal": (10**30, 0)}, "outside"),
        ({"start": (0, 3)}, r"\(0, 3\) is in a wall; the nearest open cell is \(0, 2\)"),
        ({"goals": [(0, 1), (1, 0)]}, r"goal \(1, 0\) is in a wall"),
        ({"goal": [(0, 1), (0, 2)]}, "one cell"),
        ({"goal": (0.5, 1)}, "whole numbers"),
        ({"goal": (0, 0, 1)}, "2D"),
        ({"goal": (0, 1), "goals": [(0, 1)]}, "not both"),
        ({"algorithm": "best"}, "choose from auto"),
        ({"algorithm": "random", "trials": 0}, "trials"),
        ({"algorithm": "random", "seed": -1}, "seed"),
        ({"seed": 1}, "random algorithm"),
    ],
)
def test_bad_requests(options, message):
    with pytest.raises(mk.MazeError, match=message):
        mk.solve(sketch("S..#E/##..."), **options)


def test_missing_ends_are_errors_but_no_goals_is_unsolvable():
    with pytest.raises(mk.MazeError, match="no start"):
        mk.solve(sketch("..E"))
    with pytest.raises(mk.MazeError, match="no goal"):
        mk.solve(sketch("S.."))
    assert not mk.solve(sketch("S.."), goals=[])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_trivial_impossible_and_long_routes(algorithm):
    options = {"algorithm": algorithm, "diagonal": algorithm == "jps"}
    assert mk.solve(sketch("..."), (0, 1), (0, 1), **options).path.tolist() == [[0, 1]]
    assert not mk.solve(sketch("S.#E"), **options)
    assert mk.solve(mk.Maze(shape=(1, 5000)), (0, 0), (0, 4999), **options).moves == 4999


def test_a_search_leaves_no_trace():
    walls = np.array([[0, 0, 0], [0, 1, 0], [0, 0, 0]])
    finder = mk.Finder(mk.Maze(blocked=walls))
    pairs = [((0, 0), (2, 2))] * 3 + [((2, 2), (0, 0))]
    assert [finder.solve(*pair).moves for pair in pairs] == [4] * 4
    assert walls.sum() == 1


def test_a_short_query_touches_only_its_own_cells():
    finder = mk.Finder(mk.Maze(shape=(2000, 2000)))
    finder.solve((5, 5), (5, 8))
    tracemalloc.start()
    found = finder.solve((5, 5), (5, 8))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found.explored == 4
    assert peak < 20_000


def test_diagonals_cut_no_corners_and_do_not_wander():
    assert not mk.solve(sketch("S#/#E"), diagonal=True)
    assert mk.solve(sketch("S#/.E"), diagonal=True).cost == 2
    found = mk.solve(sketch("...../S...E/....."), diagonal=True)
    assert (found.cost, set(found.path[:, 0])) == (4, {1})
    with pytest.raises(mk.MazeError, match="diagonal"):
        mk.solve(mk.Maze(move_costs=np.ones((2, 2, 4))), (0, 0), (1, 1), diagonal=True)


def test_layout_and_dtype_change_nothing():
    walls = sketch("..#./.##./....").blocked
    wide = np.repeat(walls, 2, axis=1)
    for array in [np.asfortranarray(walls), wide[:, ::2], walls.astype(">i4"), walls * 1.0, walls.tolist()]:
        assert mk.solve(mk.Maze(blocked=array), (0, 0), (0, 3)).moves == 7
    assert mk.solve(mk.Maze(blocked=walls.T), np.array([0, 0]), [np.uint8(3), 0]).moves == 7


def test_a_large_cube_takes_a_few_bytes_a_cell():
    tracemalloc.start()
    found = mk.solve(mk.Maze(shape=(100, 100, 100)), (0, 0, 0), (99, 99, 99))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found.moves == 297
    assert peak < 4 * 100**3


def test_fixed_orders():
    maze = mk.Maze(shape=(2, 2), start=(0, 0), goals=[(1, 1)])
    assert mk.solve(maze, algorithm="lee").path.tolist() == [[0, 0], [1, 0], [1, 1]]
    cross = sketch("#.#/.S./#.#")
    assert mk.solve(cross, goals=[], algorithm="lee", record=True).visited[1:].tolist() == [
        [0, 1],
        [2, 1],
        [1, 0],
        [1, 2],
    ]
    assert mk.solve(cross, goals=[], algorithm="dfs", record=True).visited[1:].tolist() == [
        [2, 1],
        [0, 1],
        [1, 2],
        [1, 0],
    ]


def test_random_is_seeded_and_finds_both_extremes():
    maze = sketch("S../.../..E")
    before = random.getstate()
    found = mk.solve(maze, algorithm="random")
    again = mk.solve(maze, algorithm="random", seed=found.seed)
    assert (found.moves, found.worst.moves, found.trials, found.optimal) == (4, 8, 1000, False)
    assert np.array_equal(found.path, again.path)
    assert random.getstate() == before


def test_many_queries_come_back_in_order():
    finder = pickle.loads(pickle.dumps(mk.Finder(mk.Maze(shape=(40, 40)))))
    pairs = [((0, 0), (index, 39)) for index in range(40)]
    assert [found.moves for found in finder.solve_many(pairs, workers=3)] == list(range(39, 79))
    with pytest.raises(mk.MazeError, match="pair 1: the goal"):
        finder.solve_many([((0, 0), (1, 1)), ((0, 0), (40, 1))])


def test_distances_dtype():
    assert mk.distances(sketch("S.#."), dtype="float32").dtype == np.float32
    with pytest.raises(mk.MazeError, match="infinity"):
        mk.distances(sketch("S.#."), dtype=int)


def test_a_solution_knows_what_was_asked():
    maze = sketch("S.#E")
    assert mk.solve(maze).maze == maze
    assert mk.solve(maze, (0, 3), (0, 1), diagonal=True).maze == sketch(".E#S", diagonal=True)
    assert mk.solve(maze, goals=[]).maze == maze.replace(goals=[])
