"""Every algorithm against NetworkX and SciPy."""

import networkx as nx
import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra
from strategies import mazes

import mazekit as mk


@settings(max_examples=300)
@given(mazes())
def test_every_algorithm_keeps_its_promise(maze):
    cheapest, fewest = oracle.best(maze), oracle.best(maze, weight=None)
    finder = mk.Finder(maze)  # shared, so that a search that leaves marks behind spoils the next
    for algorithm in ["auto", "bfs", "astar", "dfs", "dijkstra", "random", "lee", "auto"]:
        options = {"trials": 5, "seed": 1} if algorithm == "random" else {}
        found = finder.solve(algorithm=algorithm, **options)
        if cheapest is None:
            assert (found.solved, bool(found), found.moves, found.cost) == (False, False, None, None)
            assert found.path.shape == (0, maze.ndim)
            continue
        assert found.cost == pytest.approx(oracle.walk(maze, found.path), rel=1e-12)
        assert found.optimal or algorithm not in ("auto", "astar", "dijkstra")
        if found.optimal:
            assert found.cost == pytest.approx(cheapest, rel=1e-12)
        if algorithm in ("bfs", "lee"):
            assert found.moves == fewest
        if algorithm == "random":
            assert oracle.walk(maze, found.worst.path) >= found.cost * (1 - 1e-12)


@given(mazes())
def test_distances_match_networkx(maze):
    graph = oracle.graph(maze)
    for starts, field in [
        ({maze.start}, mk.distances(maze)),
        (oracle.goal_cells(maze), mk.distances(maze, starts=maze.goals)),
    ]:
        wanted = np.full(maze.shape, np.inf)
        for cell, cost in nx.multi_source_dijkstra_path_length(graph, starts).items():
            wanted[cell] = cost
        np.testing.assert_allclose(field, wanted, rtol=1e-12)


@given(mazes())
def test_the_record_is_the_real_search(maze):
    graph = oracle.graph(maze)
    for algorithm in ["bfs", "astar", "dijkstra", "dfs"]:
        found = mk.solve(maze, algorithm=algorithm, record=True)
        order = [tuple(cell) for cell in found.visited.tolist()]
        assert order[0] == maze.start
        assert len(set(order)) == len(order) == found.explored
        assert all(set(graph.pred[cell]) & set(order[:index]) for index, cell in enumerate(order) if index)
        if found:
            assert order[-1] == tuple(found.path[-1])
        else:
            assert set(order) == nx.descendants(graph, maze.start) | {maze.start}


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("shape", [(150, 170), (20, 31, 33)])
def test_searches_long_enough_to_drop_their_trail_match_scipy(shape, weighted):
    rng = np.random.default_rng(4)
    blocked = rng.random(shape) < 0.33
    costs = rng.integers(1, 10, shape) if weighted else np.ones(shape)
    numbers = np.arange(blocked.size).reshape(shape)
    pairs = np.hstack(
        [[np.delete(numbers, -1, a).ravel(), np.delete(numbers, 0, a).ravel()] for a in range(len(shape))]
    )
    pairs = pairs[:, ~blocked.ravel()[pairs].any(axis=0)]
    here, there = np.hstack([pairs, pairs[::-1]]).astype(np.int32)
    graph = coo_array((costs.ravel()[there], (here, there)), shape=(blocked.size,) * 2)
    maze = mk.Maze(blocked=blocked, costs=costs if weighted else None)
    finder = mk.Finder(maze)
    for start, goal in rng.choice(np.argwhere(~blocked), (8, 2)):
        wanted = dijkstra(graph, indices=numbers[tuple(start)]).reshape(shape)
        np.testing.assert_array_equal(mk.distances(maze, start), wanted)
        for algorithm in ["dfs", "auto", "bfs", "astar", "dijkstra"]:
            found = finder.solve(start, goal, algorithm=algorithm)
            assert found.solved == (wanted[tuple(goal)] < np.inf)
            assert not found.optimal or found.cost == wanted[tuple(goal)]
