import interpreted
import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import as_blocks

import mazekit as mk
from mazekit.search.fast import loopless
from mazekit.search.prepared import PreparedMaze


def open_pairs(maze, count):
    return np.random.default_rng(1).choice(np.argwhere(~maze.blocked), (count, 2))


def has_forest(finder):
    return finder._choose().indexes["forest"].built


@settings(max_examples=60)
@given(st.sampled_from([(1, 9), (7, 8), (3, 4, 5)]), st.integers(0, 999), st.sampled_from([0, 0.1]))
def test_the_index_gives_the_routes_that_searching_gives(shape, seed, share):
    rubble = np.random.default_rng(seed).random(shape) < share  # which cuts the tree into several
    rubble.flat[:3] = False
    maze = mk.Maze(exits=mk.generate(shape, seed=seed).exits, blocked=rubble, costs=np.full(shape, 2.5))
    index = loopless.Loopless(PreparedMaze(maze), None)
    index._build()
    for start, goal in open_pairs(maze, 20):
        path, cost, _ = index.solve(*np.ravel_multi_index(np.transpose([start, goal]), shape).tolist())
        plain = mk.solve(maze, start, goal, algorithm="dijkstra")
        assert (path.tolist(), cost, path.dtype) == (plain.path.tolist(), plain.cost, plain.path.dtype)


@pytest.mark.parametrize("side, diagonal", [(10, False), (52, False), (52, True)])
@pytest.mark.parametrize("loop", [False, True])
def test_a_busy_finder_indexes_only_a_maze_without_loops(side, diagonal, loop):
    blocked = as_blocks(mk.generate((side, side), seed=1))
    if loop:
        blocked[-2, 1:-1] = False
    maze = mk.Maze(blocked=blocked, diagonal=diagonal)
    finder, pairs = mk.Finder(maze), open_pairs(maze, 100)
    finder.solve(*pairs[0])
    assert not has_forest(finder)
    for pair, found in zip(pairs, finder.solve_many(pairs, workers=3), strict=True):
        assert found.cost == mk.solve(maze, *pair, algorithm="dijkstra").cost
    assert oracle.walk(found.maze, found.path) == found.cost
    assert has_forest(finder) != loop


def test_a_one_way_passage_is_never_taken_backwards():
    east, west = mk.Direction.EAST, mk.Direction.WEST
    finder = mk.Finder(mk.Maze(exits=[[east, east | west, east, west]]))
    for _ in range(10):
        assert finder.solve((0, 0), (0, 3)).moves == 3
    assert not finder.solve((0, 3), (0, 0))


def test_an_index_that_runs_out_of_memory_is_given_up(monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr(loopless, "Forest", fail)
    finder = mk.Finder(mk.Maze(shape=(1, 9)))
    assert [finder.solve((0, 0), (0, 8)).moves for _ in range(10)] == [8] * 10


def test_the_interpreted_index_gives_the_same_answers():
    samples = [
        (maze, open_pairs(maze, 30)) for maze in [mk.generate(shape, seed=1) for shape in [(9, 9), (3, 4, 5)]]
    ]
    answers = """[(found.path.tolist(), found.cost, found.explored)
        for found in mk.Finder(value[0]).solve_many(value[1], workers=1)]"""
    assert interpreted.evaluate(answers, samples) == [eval(answers, {"mk": mk, "value": v}) for v in samples]
