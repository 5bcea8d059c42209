import _thread
import threading
from concurrent.futures import ThreadPoolExecutor

import interpreted
import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import mazes

import mazekit as mk
from mazekit.kernels import STOP
from mazekit.moves import legal_moves
from mazekit.search.prepared import PreparedMaze

SIDES = st.sampled_from([1, 2, 7, 8, 9, 17, 63, 64, 65])
WIDE = st.tuples(SIDES, SIDES) | st.tuples(*[st.integers(1, 14)] * 3)


def open_pairs(maze, count):
    solid = maze.blocked if maze.costs is None else maze.blocked | np.isinf(maze.costs)
    return np.random.default_rng(1).choice(np.argwhere(~solid), (count, 2))


@settings(max_examples=150)
@given(mazes(WIDE, costs=("none",), diagonal=(False,)), st.sampled_from(["auto", "astar", "bfs"]))
def test_one_finder_gives_the_shortest_route_query_after_query(maze, algorithm):
    finder = mk.Finder(maze)
    for start, goal in open_pairs(maze, 8):
        found = finder.solve(start, goal, algorithm=algorithm)
        assert found.cost == mk.solve(maze, start, goal, algorithm="dijkstra", record=True).cost
        assert not found or oracle.walk(found.maze, found.path) == found.cost


@given(mazes(), st.sampled_from(["auto", "astar", "dijkstra", "bfs", "dfs"]))
def test_what_is_learnt_from_failures_never_hides_a_route(maze, algorithm):
    finder = mk.Finder(maze)
    for start, goal in open_pairs(maze, 25):
        found = finder.solve(start, goals=[goal, maze.goals[0]], algorithm=algorithm)
        assert found.solved == mk.solve(found.maze, algorithm="bfs").solved


@pytest.mark.parametrize("algorithm", ["auto", "astar", "dijkstra", "bfs", "lee"])
@pytest.mark.parametrize("options", [{}, {"diagonal": True}, {"costs": np.arange(400).reshape(20, 20)}])
def test_an_unreachable_goal_is_searched_for_once_unless_recorded(algorithm, options):
    blocked = np.zeros((20, 20), bool)
    blocked[10] = blocked[2:8:2, 2:18:3] = True
    finder = mk.Finder(mk.Maze(blocked=blocked, **options))
    assert finder.solve((0, 0), (19, 19), algorithm=algorithm).explored
    for ends in [((1, 5), (15, 3)), ((15, 3), (1, 5))]:
        again = finder.solve(*ends, algorithm=algorithm)
        assert not again and again.explored == 0
    assert len(finder.solve((0, 0), (19, 19), algorithm=algorithm, record=True).visited) > 10


def test_interpreted_kernels_give_the_same_answers():
    rng = np.random.default_rng(1)
    samples = [mk.Maze(blocked=rng.random(shape) < 0.35) for shape in [(30, 41), (6, 7, 8), (3, 40)]]
    samples = [(maze, open_pairs(maze, 12)) for maze in [*samples, mk.generate((9, 9), seed=1)]]
    answers = """[(found.path.tolist(), found.explored) for name in ("astar", "auto")
        for found in mk.Finder(value[0]).solve_many(value[1], workers=1, algorithm=name)]"""
    assert interpreted.evaluate(answers, samples) == [eval(answers, {"mk": mk, "value": v}) for v in samples]


@pytest.mark.parametrize("shape, share", [((200, 200), 0.4), ((30, 30, 30), 0.66)])
@pytest.mark.parametrize("algorithm", ["auto", "astar", "dijkstra"])
def test_threads_share_one_finder(shape, share, algorithm):
    maze = mk.Maze(blocked=np.random.default_rng(1).random(shape) < share)
    pairs = open_pairs(maze, 150)
    expected = [mk.solve(maze, *pair, algorithm="bfs").cost for pair in pairs]
    finder = mk.Finder(maze)
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda pair: finder.solve(*pair, algorithm=algorithm).cost, pairs)) == expected
    many = mk.Finder(maze).solve_many(pairs, workers=4, algorithm=algorithm)
    assert [found.cost for found in many] == expected


def test_ctrl_c_ends_solve_many_and_its_threads():
    finder = mk.Finder(mk.Maze(shape=(700, 700)))
    before = set(threading.enumerate())
    timer = threading.Timer(0.1, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        finder.solve_many([((0, 0), (699, 699))] * 100_000, workers=2, algorithm="dijkstra")
    assert set(threading.enumerate()) <= {*before, timer}
    assert finder.solve((0, 0), (699, 699), algorithm="dijkstra").moves == 1398


def test_a_worker_is_stopped_in_the_middle_of_a_search():
    def work():
        STOP.set(stop)
        mk.solve(mk.Maze(shape=(700, 700)), (0, 0), (699, 699), algorithm="bfs")

    stop = threading.Event()
    stop.set()
    with ThreadPoolExecutor(1) as pool:
        assert isinstance(pool.submit(work).exception(), KeyboardInterrupt)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda maze: mk.solve(maze, algorithm=["bfs"]), "unknown algorithm"),
        (lambda maze: mk.solve(maze, algorithm=np.array(["bfs", "dfs"])), "unknown algorithm"),
        (lambda maze: mk.Finder(maze).solve_many(5), "pairs must be"),
        (lambda maze: mk.solve(maze, diagonal=np.ones(3)), "True or False"),
        (lambda maze: maze.replace(diagonal=np.ones(3)), "True or False"),
    ],
)
def test_arguments_of_the_wrong_kind_are_explained(call, message):
    with pytest.raises(mk.MazeError, match=message):
        call(mk.Maze(shape=(2, 2), start=(0, 0), goals=[(1, 1)]))


@given(mazes())
def test_the_kernel_finds_the_same_moves_as_numpy(maze):
    assert np.array_equal(PreparedMaze(maze).moves, legal_moves(maze))
