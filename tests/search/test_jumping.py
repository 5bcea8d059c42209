"""Jump point search, canonical A* and the index of subgoals, against NetworkX and SciPy."""

import interpreted
import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

import mazekit as mk
from mazekit.search import fast
from mazekit.search.fast import hierarchy
from mazekit.search.prepared import PreparedMaze


def scatter(seed, shape, share, side=1):
    """Square blocks of wall over about this share of the ground."""
    rng = np.random.default_rng(seed)
    blocked = np.zeros(shape, bool)
    for row, col in np.argwhere(rng.random(shape) < share / side**2):
        blocked[row : row + side, col : col + side] = True
    blocked[0, 0] = False
    return blocked


def lengths_from(blocked, start):
    free, numbers = np.pad(~blocked, 1), np.arange(blocked.size).reshape(blocked.shape)
    here, there, lengths = [], [], []
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        sides = [np.roll(free, (-a, -b), (0, 1)) for a in (0, down) for b in (0, right)]
        here.append(numbers[np.all(sides, axis=0)[1:-1, 1:-1]])
        there.append(here[-1] + down * blocked.shape[1] + right)
        lengths.append(np.full(len(here[-1]), np.hypot(down, right)))
    graph = coo_array((np.hstack(lengths), (np.hstack(here), np.hstack(there))), shape=(blocked.size,) * 2)
    return dijkstra(graph.tocsr(), directed=False, indices=start)


def assert_cheapest(blocked, start, goal, path, cost, wanted):
    if wanted == np.inf:
        assert (cost, path.shape) == (None, (0, 2))
        return
    assert np.ravel_multi_index(tuple(path[[0, -1]].T), blocked.shape).tolist() == [start, goal]
    steps = np.diff(path, axis=0)
    assert (abs(steps).max(axis=1) == 1).all()
    rows, cols = path.T
    assert not (
        blocked[rows, cols].any() or (blocked[rows[1:], cols[:-1]] | blocked[rows[:-1], cols[1:]]).any()
    )
    assert [cost, np.hypot(*steps.T).sum()] == pytest.approx([wanted, wanted], rel=1e-12)


def searches(blocked):
    prepared = PreparedMaze(mk.Maze(blocked=blocked, diagonal=True))
    jumps = fast.Jumping(prepared)
    return jumps, fast.Cluttered(prepared), fast.Indexed(prepared, jumps.solve)


def rooms(side, width):
    """Square rooms with a door in each wall."""
    blocked = np.zeros((side, side), bool)
    blocked[width::width] = blocked[:, width::width] = True
    blocked[width::width, 2::width] = blocked[3::width, width::width] = False
    return blocked


SIDES = st.sampled_from([1, 2, 7, 20, 61, 62, 63, 64, 65, 126, 127, 129])
SHARES = st.sampled_from([0, 0.01, 0.1, 0.25, 0.4])


@settings(max_examples=60, deadline=None)
@given(st.integers(0, 999), SIDES, st.sampled_from([1, 2, 9, 40]), st.booleans(), SHARES, st.integers(1, 4))
def test_jumps_steps_and_the_index_match_scipy(seed, length, width, upright, share, side):
    blocked = scatter(seed, (length, width) if upright else (width, length), share, side)
    jumps, steps, index = searches(blocked)
    while not index.built:
        index.build(500)
    start, *goals = np.random.default_rng(seed).choice(np.flatnonzero(~blocked), 15).tolist()
    wanted = lengths_from(blocked, start)
    for goal in [start, *goals]:
        answers = [search.solve(start, goal) for search in (jumps, steps, index)]
        assert len({cost for _, cost, _ in answers}) == 1
        for path, cost, _ in answers:
            assert_cheapest(blocked, start, goal, path, cost, wanted[goal])


@pytest.mark.parametrize(("row", "share", "side"), [("canonical A*", 0.25, 1), ("jump points", 0.15, 9)])
@settings(max_examples=8, deadline=None)
@given(seed=st.integers(0, 999), shape=st.sampled_from([(200, 230), (40, 900), (900, 40)]))
def test_the_density_of_corners_chooses_a_row_that_matches_scipy(row, share, side, seed, shape):
    blocked = scatter(seed, shape, share, side)
    finder = mk.Finder(mk.Maze(costs=np.where(blocked, np.inf, 2), diagonal=True))
    assert finder._choose().row.name == row
    start, *goals = np.random.default_rng(seed).choice(np.flatnonzero(~blocked), 15).tolist()
    wanted = lengths_from(blocked, start)
    for goal in goals:
        found = finder.solve(divmod(start, shape[1]), divmod(goal, shape[1]))
        assert found.algorithm == "jps"
        assert_cheapest(blocked, start, goal, found.path, found.cost and found.cost / 2, wanted[goal])


def test_canonical_astar_outgrows_its_buckets():
    blocked = np.zeros((2600, 2600), bool)
    blocked[-2, -2:] = blocked[-2:, -2] = True
    jumps, steps, _ = searches(blocked)
    assert steps.solve(1300 * 2601, blocked.size - 1)[1:] == (None, blocked.size - 4)
    assert steps.solve(0, blocked.size - 900)[1] == jumps.solve(0, blocked.size - 900)[1]


@given(st.integers(0, 999), SHARES, st.integers(1, 4), st.sampled_from([0, 1, 2.5, 1e300]), st.booleans())
def test_goal_sets_prices_and_records(seed, share, count, price, record):
    blocked = scatter(seed, (9, 11), share)
    start, *goals = np.random.default_rng(seed).choice(np.argwhere(~blocked), count + 1)
    maze = mk.Maze(costs=np.where(blocked, np.inf, price), start=start, goals=goals, diagonal=True)
    finder, cheapest = mk.Finder(maze), oracle.best(maze)
    for algorithm in ["jps", "jps", "astar", "auto"]:  # marks left behind would spoil the next
        found = finder.solve(algorithm=algorithm, record=record)
        assert found.solved == found.optimal == (cheapest is not None)
        if found:
            assert [found.cost, oracle.walk(maze, found.path)] == pytest.approx([cheapest] * 2, rel=1e-12)
        if record:
            order = [tuple(cell) for cell in found.visited.tolist()]
            assert order[0] == maze.start
            assert len(set(order)) == found.explored
            assert not found or order[-1] == tuple(found.path[-1])


@pytest.mark.parametrize("row", ["jump points", "canonical A*", "rooms"])
def test_a_busy_finder_builds_its_index_under_threads(row, monkeypatch):
    monkeypatch.setattr(hierarchy, "SEARCH_WORK", dict.fromkeys(hierarchy.SEARCH_WORK, (20, 0)))
    monkeypatch.setattr(hierarchy, "SLICE", 5000)
    blocked = scatter(1, (60, 60), 0.25) if row == "canonical A*" else rooms(120, 16)
    if row == "rooms":
        blocked = np.ones((101, 101), bool)
        blocked[1::2, 1:-1] = blocked[1:-1:4, 1] = False
        blocked[2:-1:4, 1] = blocked[4:-1:4, -2] = False
        blocked[2:-1:8, 51] = False
    pairs = np.random.default_rng(2).choice(np.argwhere(~blocked), (1500, 2))
    finder = mk.Finder(mk.Maze(blocked=blocked, diagonal=True))
    plain = finder.solve_many(pairs, algorithm="jps")
    assert [found.cost for found in finder.solve_many(pairs, workers=3)] == [found.cost for found in plain]
    strategy = finder._choose()
    assert strategy.row.name == row
    assert strategy.indexes["hierarchy"].built


def test_only_hard_queries_build_and_each_builds_a_slice(monkeypatch):
    monkeypatch.setattr(hierarchy, "SLICE", 20_000)
    blocked = rooms(320, 8)
    *_, index = searches(blocked)
    for _ in range(3000):
        assert index.solve(0, 17 * 321)[2] > 1
    assert (index.built, index._unfinished) == (False, None)
    done = [0]
    for start, goal in np.random.default_rng(1).choice(np.flatnonzero(~blocked), (2000, 2)).tolist():
        explored = index.solve(start, goal)[2]
        if index._unfinished and index._unfinished.graph:
            done.append(index._unfinished.graph.work)
            assert done[-1] - done[-2] < max(20_000, 20 * explored) + 100_000  # a node is never left half out
    assert index.built
    assert len(set(done)) > 20


def test_an_index_whose_shortcuts_would_multiply_is_not_begun(monkeypatch):
    monkeypatch.setitem(hierarchy.SEARCH_WORK, "jump points", (100, 0))
    blocked = scatter(1, (300, 300), 0.1, 5)  # each corner sees many others
    *_, index = searches(blocked)
    for start, goal in np.random.default_rng(1).choice(np.flatnonzero(~blocked), (1000, 2)).tolist():
        index.solve(start, goal)
    assert index._unfinished.subgoals
    assert not index._unfinished.graph


def test_an_index_that_runs_out_of_memory_is_given_up(monkeypatch):
    def fail(_):
        raise MemoryError

    monkeypatch.setattr(hierarchy, "_corners", fail)
    *_, index = searches(np.array([[0, 1, 0], [0, 0, 0]], bool))
    index.build(10**12)
    assert index.solve(0, 2)[1] == 4


@pytest.mark.parametrize(
    ("maze", "reason"),
    [
        (mk.Maze(shape=(2, 2)), "no diagonal moves"),
        (mk.Maze(shape=(2, 2, 2), diagonal=True), "3D"),
        (mk.Maze(costs=[[1, 2], [3, 4]], diagonal=True), "costs differ"),
        (mk.Maze(exits=[[15, 1], [15, 15]], diagonal=True), "thin walls"),
    ],
)
def test_other_mazes_are_sent_to_astar(maze, reason):
    ends = (0,) * maze.ndim, (1,) * maze.ndim
    with pytest.raises(mk.MazeError, match=f"{reason}.*use astar"):
        mk.solve(maze, *ends, algorithm="jps")
    assert mk.solve(maze, *ends).algorithm != "jps"


def test_auto_jumps_and_negative_costs_are_refused():
    assert mk.solve(mk.Maze(shape=(3, 3), diagonal=True), (0, 0), (2, 1)).algorithm == "jps"
    with pytest.raises(mk.MazeError, match="negative"):
        mk.solve(mk.Maze(costs=-np.ones((2, 2)), diagonal=True), (0, 0), (1, 1))


def test_interpreted_kernels_agree():
    expression = """[
        (module := __import__("mazekit.search.fast", fromlist=[""])) and None,
        (finder := mk.Finder(mk.Maze(blocked=value, diagonal=True))) and None,
        finder.solve((0, 0), goals=[(5, 69), (11, 69)], record=True).visited.tolist(),
        module.Cluttered.suits(finder._prepared),
        module.Cluttered(finder._prepared).solve(0, 12 * 70 - 1)[0].tolist(),
        (index := module.Indexed(finder._prepared, None)) and None,
        index.build(10**12) or index.build(10**12) or index.build(10**12) or index.built,
        index.solve(0, 12 * 70 - 1)[0].tolist(),
    ]"""
    values = [scatter(seed, (12, 70), 0.1) for seed in range(3)]
    for blocked in values:
        blocked[:, -1] = False
    assert interpreted.evaluate(expression, values) == [
        eval(expression, {"mk": mk, "value": v}) for v in values
    ]
