"""Jump point search and the index of subgoals, against NetworkX and SciPy."""

import interpreted
import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

import mazekit as mk
from mazekit.search.fast import jumping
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
    jumps = jumping.Jumping(prepared)
    return jumps, jumping.Indexed(prepared, jumps.solve)


SIDES = st.sampled_from([1, 2, 7, 20, 61, 62, 63, 64, 65, 126, 127, 129])
SHARES = st.sampled_from([0, 0.01, 0.1, 0.25, 0.4])


@settings(max_examples=60, deadline=None)
@given(st.integers(0, 999), SIDES, st.sampled_from([1, 2, 9, 40]), st.booleans(), SHARES, st.integers(1, 4))
def test_jumps_and_the_index_match_scipy(seed, length, width, upright, share, side):
    blocked = scatter(seed, (length, width) if upright else (width, length), share, side)
    jumps, index = searches(blocked)
    index.build(10**12)
    assert index.new_climber
    start, *goals = np.random.default_rng(seed).choice(np.flatnonzero(~blocked), 15).tolist()
    wanted = lengths_from(blocked, start)
    for goal in [start, *goals]:
        jumped, climbed = jumps.solve(start, goal), index.solve(start, goal)
        assert jumped[1] == climbed[1]
        for path, cost, _ in jumped, climbed:
            assert_cheapest(blocked, start, goal, path, cost, wanted[goal])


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


@pytest.mark.parametrize("lattice", [False, True])
def test_a_busy_finder_builds_its_index_under_threads(lattice, monkeypatch):
    monkeypatch.setattr(jumping, "HARD_QUERY", 0)
    monkeypatch.setattr(jumping, "ROOMS_PER_POINT", 1)
    blocked = scatter(1, (60, 60), 0.25)
    if lattice:
        blocked = np.ones((101, 101), bool)
        blocked[1::2, 1:-1] = blocked[1:-1:4, 1] = False
        blocked[2:-1:4, 1] = blocked[4:-1:4, -2] = False
        blocked[2:-1:8, 51] = False
    pairs = np.random.default_rng(2).choice(np.argwhere(~blocked), (1500, 2))
    finder = mk.Finder(mk.Maze(blocked=blocked, diagonal=True))
    plain = finder.solve_many(pairs, algorithm="jps")
    assert [found.cost for found in finder.solve_many(pairs, workers=3)] == [found.cost for found in plain]
    strategy = finder._choose()
    assert strategy.row.name == ("rooms" if lattice else "jump points")
    assert strategy.indexes["hierarchy"].built


def test_an_index_that_runs_out_of_memory_is_given_up(monkeypatch):
    def fail(_):
        raise MemoryError

    monkeypatch.setattr(jumping, "_link_subgoals", fail)
    _, index = searches(np.array([[0, 1, 0], [0, 0, 0]], bool))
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
        (module := __import__("mazekit.search.fast.jumping", fromlist=[""])) and None,
        (finder := mk.Finder(mk.Maze(blocked=value, diagonal=True))) and None,
        finder.solve((0, 0), goals=[(5, 69), (11, 69)], record=True).visited.tolist(),
        (index := module.Indexed(finder._prepared, None)).build(10**12),
        index.solve(0, 12 * 70 - 1)[0].tolist(),
    ]"""
    values = [scatter(seed, (12, 70), 0.1) for seed in range(3)]
    for blocked in values:
        blocked[:, -1] = False
    assert interpreted.evaluate(expression, values) == [
        eval(expression, {"mk": mk, "value": v}) for v in values
    ]
