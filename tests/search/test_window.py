"""The search that `mk.solve` tries before it prepares a maze."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import interpreted
import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import dijkstra
from sparse_oracle import route_cost, sparse_graph

import mazekit as mk
from mazekit import maze as model
from mazekit.search.fast.unprepared import window_search
from mazekit.search.strategies import FIRST_TRY

SIDES = st.sampled_from([1, 2, 9, 21, 32, 33, 61, 62, 63, 64, 65, 66, 90, 150])


def attempt(maze, start=None, goal=None, diagonal=None):
    return FIRST_TRY.attempt(maze, start, goal, diagonal)


def scattered(shape, share, seed, count=8):
    """Walls, and pairs of open cells at all distances, with the near ones most often."""
    rng = np.random.default_rng(seed)
    blocked = rng.random(shape) < share
    starts = rng.integers(shape, size=(count, 2))
    goals = starts + rng.integers(-60, 61, (count, 2)) // rng.integers(1, 6, (count, 1))
    goals = goals.clip(0, np.subtract(shape, 1))
    blocked[tuple(starts.T)] = blocked[tuple(goals.T)] = False
    return blocked, [(tuple(start), tuple(goal)) for start, goal in np.stack([starts, goals], 1).tolist()]


@settings(max_examples=200)
@given(st.tuples(SIDES, SIDES), st.sampled_from([0, 0.25, 0.38, 0.45]), st.integers(0, 2**32), st.booleans())
def test_an_answer_is_cheapest_in_the_whole_maze_and_is_the_finders(shape, share, seed, diagonal):
    blocked, pairs = scattered(shape, share, seed)
    maze, weights = mk.Maze(blocked=blocked, diagonal=diagonal), np.where(blocked, np.inf, 1)
    graph = sparse_graph(weights, diagonal)
    for start, goal in pairs:
        found, prepared = attempt(maze, start, goal), mk.Finder(maze).solve(start, goal)
        best = dijkstra(graph, indices=np.ravel_multi_index(start, shape)).reshape(shape)[goal]
        if found is None:
            assert max(shape) > 62, "a maze that fits in the window is always answered"
            continue
        assert (found.cost if found else np.inf) == pytest.approx(best)
        assert not found or route_cost(weights, found.path, start, goal, diagonal) == pytest.approx(best)
        for name in "cost", "algorithm", "optimal", "maze":
            assert getattr(found, name) == getattr(prepared, name)
        assert (found.path.dtype, found.path.shape[1]) == (np.int32, 2)
        assert type(found.cost) is type(prepared.cost)
        if found.algorithm == "bfs" and blocked.size < 10_000:
            assert (found.path.tolist(), found.explored) == (prepared.path.tolist(), prepared.explored)


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("reach", [5, 29, 30, 31, 32, 33, 40])
def test_a_way_round_outside_the_window_beats_a_longer_one_inside(reach, turns, diagonal):
    blocked = np.zeros((201, 201), bool)
    blocked[100, 100 - reach :] = True  # the short way is round its west end
    blocked[100, 125] = False  # the long way is through here, behind a wall on each side
    blocked[80:121, 120] = True
    blocked, ends = np.rot90(blocked, turns), [((99, 100), (101, 100)), ((100, 99), (100, 101))][turns % 2]
    maze = mk.Maze(blocked=blocked, diagonal=diagonal)
    found = mk.solve(maze, *ends)
    assert found.cost == pytest.approx(mk.solve(maze, *ends, algorithm="dijkstra").cost)
    assert oracle.walk(found.maze, found.path) == pytest.approx(found.cost)
    assert (attempt(maze, *ends) is None) == (reach > 30) or reach in (29, 30)


@pytest.mark.parametrize("diagonal", [False, True])
def test_short_queries_on_a_large_map_prepare_nothing(monkeypatch, diagonal):
    monkeypatch.setattr("mazekit.search.finder.Finder", None)
    blocked = np.zeros((300, 300), bool)
    blocked[150, 145:156] = True
    ends = (148, 150), (152, 150)
    maze = mk.Maze(blocked=blocked, start=ends[0], goals=[ends[1]])
    routes = [
        mk.solve(maze, *given, diagonal=diagonal).path.tolist()
        for given in [(), ends, np.array(ends), map(list, ends), map(tuple, np.array(ends, np.uint8))]
    ]
    assert routes == routes[:1] * 5
    assert len(routes[0]) == (15 if diagonal else 17)


@pytest.mark.parametrize(
    "options",
    [
        {"start": (0, 1)},
        {"goal": (0, 1)},
        {"start": (-1, 0)},
        {"goal": (2, 0)},
        {"goal": (0, 2**70)},
        {"goal": (0.0, 2.0)},
        {"goal": (0, 0, 0)},
        {"goal": "ab"},
        {"goal": np.zeros((2, 2), int)},
        {"goal": np.array(1)},
        {"start": None},
        {"goal": None},
        {"goals": [(0, 2)]},
        {"seed": 1},
        {"trials": 1},
    ],
    ids=str,
)
def test_a_mistake_gets_the_finders_message(options):
    maze, options = mk.Maze(blocked=[[0, 1, 0], [0, 0, 0]]), {"start": (0, 0), "goal": (0, 2)} | options
    with pytest.raises(mk.MazeError) as expected:
        mk.Finder(maze).solve(**options)
    with pytest.raises(mk.MazeError) as raised:
        mk.solve(maze, **options)
    assert str(raised.value) == str(expected.value)


def test_no_feature_reaches_it_undeclared(monkeypatch):
    ends, plain = ((0, 0), (1, 1)), mk.Maze(shape=(2, 2))
    assert attempt(plain, *ends)
    for field in {"exits": [[15] * 2] * 2}, {"costs": np.ones((2, 2))}, {"move_costs": np.ones((2, 2, 4))}:
        assert attempt(mk.Maze(**field), *ends) is None
    assert attempt(mk.Maze(shape=(2, 2, 2)), *ends) is None
    assert attempt(plain.replace(goals=ends), ends[0]) is None
    assert window_search(set())(plain, *ends, True) is None
    monkeypatch.setitem(model.STORED, "portals", "shape")  # a new field, and one that is not None
    assert window_search(set())(plain, *ends, None) is None


def test_threads_do_not_share_a_window():
    blocked, pairs = scattered((60, 60), 0.3, 1, 400)
    maze = mk.Maze(blocked=blocked, diagonal=True)
    with ThreadPoolExecutor(4) as pool:
        costs = list(pool.map(lambda pair: mk.solve(maze, *pair).cost, pairs))
    assert costs == [mk.solve(maze, *pair).cost for pair in pairs]


def test_the_interpreted_search_gives_the_same_answers():
    kinds = [((20, 30), 0.2), ((20, 30), 0.5), ((90, 70), 0.25), ((70, 90), 0.5)]
    samples = [scattered(shape, share, 1, 5) for shape, share in kinds]
    answers = """[(found.path.tolist(), found.cost, found.explored, found.algorithm)
        for pair in value[1] for diagonal in (False, True)
        for found in [mk.solve(mk.Maze(blocked=value[0]), *pair, diagonal=diagonal)]]"""
    assert interpreted.evaluate(answers, samples) == [eval(answers, {"mk": mk, "value": v}) for v in samples]


@pytest.mark.parametrize("shape", [(3, 4), (2, 3, 4)])
@pytest.mark.parametrize("arrange", [np.asarray, np.transpose, np.flip])
def test_a_boolean_array_alone_makes_the_maze_that_a_list_does(shape, arrange):
    raw = np.resize(np.array([0, 1, 2, 0, 255], np.uint8), shape)
    array = arrange(raw.view(bool))
    maze, general = mk.Maze(blocked=array), mk.Maze(blocked=array.tolist())
    raw[:] = 0
    assert pickle.dumps(maze) == pickle.dumps(general)
    assert maze.blocked.flags.c_contiguous
    with pytest.raises(ValueError, match="WRITEABLE"):
        maze.blocked.flags.writeable = True


@pytest.mark.parametrize("shape", [(), (3,), (0, 3), (2, 0, 2), (1, 1, 1, 1), (30_000, 30_000)])
def test_a_boolean_array_of_a_bad_shape_is_refused_as_any_other(shape):
    messages = set()
    for value in False, 0:
        with pytest.raises(mk.MazeError) as raised:
            mk.Maze(blocked=np.broadcast_to(value, shape))
        messages.add(str(raised.value))
    assert len(messages) == 1
