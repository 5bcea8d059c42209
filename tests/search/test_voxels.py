from concurrent.futures import ThreadPoolExecutor

import interpreted
import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazekit as mk


def scattered(shape, density, seed, slabs=0):
    rng = np.random.default_rng(seed)
    blocked = rng.random(shape) < density
    for _ in range(slabs):
        corner, size = rng.integers(shape), rng.permutation([1, *rng.integers(2, 14, 2)])
        blocked[tuple(map(slice, corner, corner + size))] = True
    blocked[tuple(rng.integers(shape))] = False
    cells = np.argwhere(~blocked)
    return mk.Maze(blocked=blocked, diagonal=True), cells[rng.integers(len(cells), size=(40, 2))]


@given(
    shape=st.tuples(*[st.integers(1, 5)] * 3) | st.sampled_from([(1, 1, 65), (64, 2, 1), (1, 63, 2)]),
    density=st.sampled_from([0, 0.05, 0.2, 0.5]),
    seed=st.integers(0, 10**6),
    price=st.sampled_from([None, 0.0, 2.5, 1e-300, 1e300]),
)
def test_routes_are_as_cheap_as_networkx_finds(shape, density, seed, price):
    maze, pairs = scattered(shape, density, seed)
    costs = None if price is None else np.full(shape, price)
    maze = maze.replace(start=pairs[0, 0], goals=pairs[0, 1:], costs=costs)
    found, best = mk.solve(maze), oracle.best(maze)
    assert found.solved == (best is not None)
    if found:
        assert found.cost == pytest.approx(best, rel=1e-12, abs=0)
        assert oracle.walk(maze, found.path) == pytest.approx(best, rel=1e-12, abs=0)


@pytest.mark.parametrize(("density", "slabs"), [(0, 12), (0, 50), (0.01, 0), (0.05, 20), (0.3, 0), (0.65, 0)])
def test_a_shared_finder_agrees_with_dijkstra_where_moves_are_pruned(density, slabs):
    maze, pairs = scattered((15, 16, 17), density, 1, slabs)
    finder = mk.Finder(maze)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda pair: finder.solve(*pair), pairs))
    for (start, goal), found in zip(pairs, answers, strict=True):
        best = finder.solve(start, goal, algorithm="dijkstra")
        assert found.solved == best.solved
        if found:
            assert found.cost == pytest.approx(best.cost, rel=1e-12)
            ends = maze.replace(start=start, goals=[goal])
            assert oracle.walk(ends, found.path) == pytest.approx(found.cost)


def test_open_space_is_crossed_without_exploring_its_ties():
    found = mk.solve(mk.Maze(blocked=np.zeros((64, 64, 64), bool), diagonal=True), (1, 2, 3), (62, 40, 20))
    assert found.moves == 61
    assert found.explored <= 2 * found.moves


def test_a_sealed_end_is_found_out_from_inside():
    blocked = np.zeros((64, 64, 64), bool)
    blocked[30:35, 30:35, 30:35] = True
    blocked[31:34, 31:34, 31:34] = False
    finder = mk.Finder(mk.Maze(blocked=blocked, diagonal=True))
    for found in finder.solve_many([((2, 2, 2), (32, 32, 32)), ((32, 32, 32), (2, 2, 2))]):
        assert not found
        assert found.explored < 100


def test_interpreted_routes_are_the_same():
    made = [scattered((7, 9, 8), 0.04 * seed, seed, 3) for seed in range(8)]
    mazes = [maze.replace(start=pairs[0, 0], goals=pairs[0, 1:]) for maze, pairs in made]
    expected = [mk.solve(maze).path.tolist() for maze in mazes]
    assert interpreted.evaluate("mk.solve(value).path.tolist()", mazes) == expected
