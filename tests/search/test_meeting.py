import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

import mazekit as mk


def moves_from(blocked, start):
    numbers = np.arange(blocked.size).reshape(blocked.shape)
    pairs = np.concatenate(
        [
            [np.delete(numbers, -1, axis).ravel(), np.delete(numbers, 0, axis).ravel()]
            for axis in range(blocked.ndim)
        ],
        axis=1,
    )
    pairs = pairs[:, ~blocked.ravel()[pairs].any(axis=0)]
    graph = coo_array((np.ones(pairs.shape[1]), tuple(pairs)), shape=(blocked.size,) * 2)
    return dijkstra(graph, directed=False, indices=numbers[tuple(start)]).reshape(blocked.shape)


@pytest.mark.parametrize(
    "shape", [(24, 24, 24), (13, 30, 9), (2, 41, 38), (37, 1, 22), (9, 9, 1), (7, 90), (2, 2, 20_000)]
)
@pytest.mark.parametrize("share", [0, 0.3, 0.45, 0.62])
def test_searching_bricks_from_both_ends_finds_the_shortest_route(shape, share):
    rng = np.random.default_rng(1)
    blocked = rng.random(shape) < share
    finder, cells = mk.Finder(mk.Maze(blocked=blocked)), np.argwhere(~blocked)
    for start in rng.choice(cells, 3):
        expected = moves_from(blocked, start)
        for goal in [start, *rng.choice(cells, 25)]:
            found = finder.solve(start, goal, algorithm="astar")
            assert (found.moves if found else np.inf) == expected[tuple(goal)]
            if found:
                assert (found.path[[0, -1]] == [start, goal]).all() and not blocked[tuple(found.path.T)].any()
                assert (abs(np.diff(found.path, axis=0)).sum(axis=1) == 1).all()
