"""Lines at any angle, against a visibility graph that is built by brute force."""

import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import interpreted
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sight_oracle import barriers, overlaps, shortest

import mazekit as mk
from mazekit.search.any_angle import AnyAngle
from mazekit.search.prepared import PreparedMaze


def ground(seed, largest=13):
    """Scattered blocks and bars, and a start and goals among them."""
    rng = np.random.default_rng(seed)
    blocked = rng.random(rng.integers(1, largest + 1, 2)) < rng.choice([0, 0.05, 0.15, 0.3])
    for _ in range(rng.integers(6)):
        row, col = rng.integers(blocked.shape)
        height, width = rng.permutation([rng.integers(1, 3), rng.integers(1, largest)])
        blocked[row : row + height, col : col + width] = rng.random() < 0.8
    blocked[tuple(rng.integers(blocked.shape))] = False
    start, *goals = map(tuple, rng.choice(np.argwhere(~blocked), rng.choice([2, 2, 4])).tolist())
    return blocked, start, goals


def ask(lines, shape, start, goals, **options):
    numbers = np.ravel_multi_index(np.transpose([start, *goals]), shape).astype(np.int32)
    return lines.solve(int(numbers[0]), numbers[1:], **options)


def line_on(maze, start, goals, **options):
    return ask(AnyAngle(PreparedMaze(maze)), maze.shape, start, goals, **options)


def assert_legal(line, blocked, start, goals, diagonal=False, spacing=(1, 1)):
    points, path, boxes = line.waypoints, line.path, barriers(blocked)
    assert tuple(points[0]) == tuple(path[0]) == start
    assert tuple(points[-1]) == tuple(path[-1]) in goals
    legs = np.diff(points, axis=0)
    assert line.length == pytest.approx(np.hypot(*(legs * spacing).T).sum())
    assert (legs[1:, 0] * legs[:-1, 1] != legs[1:, 1] * legs[:-1, 0]).all(), "a waypoint is no bend"
    touched = (path == start).all(1)
    for here, there in pairwise(points):
        assert (overlaps(here, there[None], *boxes) <= 0).all()
        touched |= overlaps(here, there[None], path, np.full(path.shape, 0.5))[0] >= 0
    assert touched.all()
    assert len(np.unique(path, axis=0)) == len(path)
    moves = abs(np.diff(path, axis=0))
    assert ((moves.max(1) if diagonal else moves.sum(1)) == 1).all()
    assert not (blocked[path[1:, 0], path[:-1, 1]] | blocked[path[:-1, 0], path[1:, 1]]).any()
    assert not blocked[tuple(path.T)].any()


@settings(max_examples=200, deadline=None)
@given(st.integers(0, 2**32), st.booleans(), st.sampled_from([None, (1, 3), (2.5, 0.1)]))
def test_the_line_is_legal_and_the_shortest(seed, diagonal, spacing):
    blocked, start, goals = ground(seed)
    line = line_on(mk.Maze(blocked=blocked, diagonal=diagonal, spacing=spacing), start, goals)
    wanted = shortest(blocked, start, goals, spacing or (1, 1))
    if wanted == np.inf:
        assert (line.cost, line.length, len(line.path), len(line.waypoints)) == (None, None, 0, 0)
    else:
        assert line.cost == line.length == pytest.approx(wanted, rel=1e-12)
        assert_legal(line, blocked, start, goals, diagonal, spacing or (1, 1))


@settings(max_examples=60, deadline=None)
@given(st.integers(0, 2**32), st.sampled_from([0, 0.1, 7]), st.booleans(), st.sampled_from([None, (2, 3)]))
def test_the_price_scales_the_cost_and_a_budget_is_inclusive(seed, price, mean_costs, spacing):
    blocked, start, goals = ground(seed)
    plain = line_on(mk.Maze(blocked=blocked, spacing=spacing), start, goals)
    costs = np.where(blocked, np.inf, price)
    maze = mk.Maze(costs=costs, mean_costs=mean_costs, spacing=spacing)
    cost = line_on(maze, start, goals).cost
    assert cost == (plain.length and plain.length * price)
    if cost is not None:
        assert line_on(maze, start, goals, max_cost=cost).cost == cost
    if cost:
        assert line_on(maze, start, goals, max_cost=cost * 0.999999).cost is None


def test_no_line_passes_between_walls_that_meet_at_a_corner():
    blocked = np.zeros((4, 4), bool)
    blocked[1, 2] = blocked[2, 1] = True
    assert line_on(mk.Maze(blocked=blocked), (1, 1), [(2, 2)]).length == pytest.approx(2 + 2**0.5)


def test_a_comb_has_many_doors_in_one_face():
    blocked = np.zeros((6, 301), bool)
    blocked[[1, 4], 1::2] = True
    lines = AnyAngle(PreparedMaze(mk.Maze(blocked=blocked)))
    for col in range(4, 301, 2):
        line = ask(lines, blocked.shape, (2, 0), [(4, col)])
        assert line.length == pytest.approx(np.hypot(1.5, col - 0.5) + 0.5**0.5)


def test_threads_share_a_large_map_and_lines_are_as_long_both_ways():
    rng = np.random.default_rng(1)
    blocked = rng.random((150, 150)) < 0.1
    lines = AnyAngle(PreparedMaze(mk.Maze(blocked=blocked)))
    pairs = rng.choice(np.argwhere(~blocked), (100, 2))
    with ThreadPoolExecutor(3) as pool:
        out = list(pool.map(lambda pair: ask(lines, blocked.shape, pair[0], pair[1:]).length, pairs))
    assert out == pytest.approx([ask(lines, blocked.shape, goal, [start]).length for start, goal in pairs])


@pytest.mark.skipif(not hasattr(signal, "SIGPROF"), reason="needs a timer signal")
def test_an_interrupt_gets_into_the_search_and_spoils_no_later_one():
    blocked = np.random.default_rng(1).random((1500, 1500)) < 0.02
    blocked[:-1, -3], blocked[-1], blocked[:, -1], blocked[0, :9] = True, False, False, False
    lines = AnyAngle(PreparedMaze(mk.Maze(blocked=blocked)))
    assert ask(lines, blocked.shape, (0, 0), [(0, 8)]).length == 8
    usual = signal.signal(signal.SIGPROF, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as stop:
            signal.setitimer(signal.ITIMER_PROF, 0.005)
            ask(lines, blocked.shape, (0, 0), [(0, 1499)])
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, usual)
    assert any("_look" in entry.name for entry in stop.traceback) or not mk.kernels.compiled()
    assert ask(lines, blocked.shape, (0, 0), [(0, 8)]).length == 8


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"blocked": np.zeros((2, 2, 2), bool)}, "is 3D"),
        ({"exits": mk.generate((3, 3), seed=1).exits}, "thin walls"),
        ({"costs": [[1, 2]]}, "costs differ"),
        ({"costs": [[-1, -1]]}, "negative cost"),
        ({"move_costs": np.ones((2, 2, 4))}, "each move"),
        ({"blocked": [[False]], "spacing": (1, 1e-9)}, "1,000 times as long"),
    ],
)
def test_other_mazes_are_refused_with_the_reason(fields, reason):
    with pytest.raises(mk.MazeError, match=reason):
        AnyAngle(PreparedMaze(mk.Maze(**fields)))


def test_interpreted_kernels_find_the_same_lines():
    cases = [ground(seed, 20) for seed in range(60)]
    expression = (
        "(lambda found: (found.cost, found.path.tolist()))"
        "(mk.solve(mk.Maze(blocked=value[0], diagonal=True), value[1], goals=value[2], any_angle=True))"
    )
    assert interpreted.evaluate(expression, cases) == [
        eval(expression, {"mk": mk, "value": c}) for c in cases
    ]
