"""Where kernels overrun their arrays: sides around 64, thin mazes and extreme costs, against SciPy."""

import numpy as np
import pytest
from scipy.sparse.csgraph import dijkstra
from sparse_oracle import route_cost, sparse_graph

import mazekit as mk
from mazekit.search.strategies import ALGORITHMS

SHAPES = [
    *[(1, 1), (1, 2), (2, 1), (1, 1, 1), (1, 64), (65, 1), (1, 1, 65), (64, 1, 1), (1, 129, 1)],
    *[(62, 63), (63, 65), (64, 64), (65, 62), (3, 126), (127, 3), (2, 128), (129, 5)],
    *[(3, 4, 63), (4, 64, 5), (65, 3, 4), (2, 2, 128), (8, 9, 7)],
]
COSTS = {
    "none": lambda rng, shape: None,
    "bytes": lambda rng, shape: rng.choice(np.array([1, 2, 254, 255], np.uint8), shape),
    "all zero": lambda rng, shape: np.zeros(shape),
    "some zero": lambda rng, shape: rng.integers(0, 3, shape),
    "word limits": lambda rng, shape: rng.choice([1, 2**16 - 1, 2**16, 2**31, 2**32, 2**53], shape),
    "large sums": lambda rng, shape: rng.integers(2**30, 2**31, shape),
    "tiny": lambda rng, shape: rng.uniform(1, 9, shape) * 1e-300,
    "huge and equal": lambda rng, shape: np.full(shape, 1e300),
    "wide": lambda rng, shape: 10 ** rng.uniform(-300, 300, shape),
}


def close(value):
    return pytest.approx(value, rel=1e-9, abs=0)


@pytest.mark.parametrize("diagonal", [False, True], ids=["straight", "diagonal"])
@pytest.mark.parametrize("kind", COSTS)
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_every_search_agrees_with_scipy(shape, kind, diagonal):
    rng = np.random.default_rng([*shape, diagonal, *kind.encode()])
    for density in 0, 0.25:
        blocked, costs = rng.random(shape) < density, COSTS[kind](rng, shape)
        ends = [0, blocked.size - 1, shape[-1] - 1, rng.integers(blocked.size)]
        blocked.flat[ends] = False
        first, last, corner, anywhere = (tuple(map(int, np.unravel_index(end, shape))) for end in ends)
        maze = mk.Maze(blocked=blocked, costs=costs, diagonal=diagonal)
        weights = np.where(blocked, np.inf, 1.0 if costs is None else costs.astype(float))
        graph, finder = sparse_graph(weights, diagonal), mk.Finder(maze)
        for start, goals in (first, [last]), (last, [first]), (anywhere, [corner, last]):
            origin = np.ravel_multi_index(start, shape)
            cheapest = dijkstra(graph, indices=origin).reshape(shape)
            fewest = dijkstra(graph, indices=origin, unweighted=True).reshape(shape)
            np.testing.assert_allclose(mk.distances(maze, start), cheapest, rtol=1e-9)
            best = min(cheapest[goal] for goal in goals)
            for algorithm in ALGORITHMS:
                if algorithm == "jps" and not (
                    diagonal and len(shape) == 2 and np.ptp(weights[~blocked]) == 0
                ):
                    continue
                if algorithm == "wall" and len(shape) == 3 and shape[0] > 1:
                    continue
                options = {"trials": 2, "seed": 1} if algorithm == "random" else {}
                found = finder.solve(start, goals=goals, algorithm=algorithm, **options)
                gave_up = algorithm == "wall" and found.status == "unknown"
                assert gave_up or bool(found) == (best < np.inf), algorithm
                if not found:
                    continue
                end = tuple(found.path[-1])
                assert end in goals, algorithm
                assert found.cost == close(route_cost(weights, found.path, start, end, diagonal)), algorithm
                if found.optimal or algorithm in ("auto", "astar", "dijkstra"):
                    assert found.cost == close(best), algorithm
                if algorithm in ("bfs", "lee"):
                    assert found.moves == min(fewest[goal] for goal in goals), algorithm
