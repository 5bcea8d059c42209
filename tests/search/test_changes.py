"""`Finder.changed`, against SciPy on the map as edited by hand."""

import pickle

import numpy as np
import pytest
from scipy.sparse.csgraph import dijkstra
from sparse_oracle import route_cost, sparse_graph

import mazekit as mk
from mazekit.search.changes import MOST_CHANGES

FIELD = mk.Maze(shape=(2, 3), start=(0, 0), goals=[(0, 2)])


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("shape", [(9, 12), (70, 150), (4, 5, 6)])
@pytest.mark.parametrize("priced", [False, True])
def test_every_finder_in_a_chain_answers_for_its_own_map(shape, diagonal, priced):
    rng = np.random.default_rng(5)
    walls, prices = rng.random(shape) < 0.25, np.ones(shape)
    finder, chain = mk.Finder(mk.Maze(blocked=walls), diagonal=diagonal), []
    centre = rng.integers(shape)
    for turn in range(8):
        count = MOST_CHANGES + 1 if turn == 5 else 8
        cells = np.clip(centre + rng.integers(-4, 5, (count, len(shape))), 0, np.subtract(shape, 1))
        if priced and turn % 3 == 2:
            cells = rng.permutation(np.unique(cells, axis=0))
            prices[tuple(cells.T)] = values = rng.integers(0, 9, len(cells))
            finder = finder.changed(cells, costs=values)
        else:
            walls[tuple(cells.T)] = shut = turn % 2 == 0
            finder = finder.changed(cells if turn % 3 else list(map(tuple, cells.tolist())), shut)
        chain.append((finder, np.where(walls, np.inf, prices)))
    for finder, costs in chain:
        free = np.argwhere(costs < np.inf)
        near = free[abs(free - centre).max(axis=1) < 9]
        start, *goals = map(tuple, [*rng.choice(near, 5).tolist(), rng.choice(free).tolist()])
        field = dijkstra(sparse_graph(costs, diagonal), indices=np.ravel_multi_index(start, shape))
        for goal in goals:
            found, least = finder.solve(start, goal), field.reshape(shape)[goal]
            assert (found.cost if found else np.inf) == pytest.approx(least)
            assert not found.moves or route_cost(costs, found.path, start, goal, diagonal) == pytest.approx(
                least
            )
            assert np.array_equal(found.maze.blocked, np.isinf(costs))


def test_a_changed_finder_and_its_answers_are_ordinary_values():
    hash(FIELD)
    shut, expected = mk.Finder(FIELD).changed([(0, 1)]), FIELD.replace(blocked=[[0, 1, 0], [0, 0, 0]])
    stored = pickle.dumps(shut.solve())
    assert b"ChangedMap" not in stored and pickle.loads(stored).maze == expected
    assert pickle.loads(pickle.dumps(shut)).solve().moves == 4
    assert shut.maze == expected and hash(shut.maze) == hash(expected)
    assert not shut.maze.blocked.flags.writeable and not FIELD.blocked.any()
    assert shut.changed(expected.blocked, False).solve().moves == 2
    assert shut.changed([]).solve(record=True).moves == 4
    with pytest.raises(mk.MazeError, match=r"the start \(0, 1\) is in a wall"):
        shut.solve((0, 1))


def test_an_infinite_cost_shuts_a_cell_until_it_is_given_another():
    shut = mk.Finder(FIELD).changed([(0, 1)], costs=np.inf)
    assert shut.solve().moves == 4
    assert shut.changed([(0, 1)], costs=2).solve().cost == 3
    with pytest.raises(mk.MazeError, match=r"cell \(0, 1\) is a wall by its infinite cost"):
        shut.changed([(0, 1)], blocked=False)


@pytest.mark.parametrize(
    ("cells", "values", "message"),
    [
        ([(2, 0)], {}, "outside"),
        ([(-1, 0)], {}, "outside"),
        ((0, 1), {}, "must be a list"),
        (None, {}, "must be a list"),
        ([(0.5, 1)], {}, "must be a list"),
        ([(0, 1)], {"blocked": 2}, "blocked must be True or False"),
        ([(0, 1)], {"blocked": "no"}, "blocked must be True or False"),
        ([(0, 1)], {"costs": [1, 2]}, r"one for each cell \(1\)"),
        ([(0, 1)], {"costs": np.nan}, r"nan at cell \(0, 1\)"),
    ],
)
def test_a_bad_change_is_refused(cells, values, message):
    with pytest.raises(mk.MazeError, match=message):
        mk.Finder(FIELD).changed(cells, **values)
