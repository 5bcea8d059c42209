import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from lazors.brute import boards, solutions
from lazors.planted import floodlit, planted, stubborn

from mazekit import MazeError
from mazekit.lazors import solving
from mazekit.lazors.board import Answer, Board
from mazekit.lazors.local import LocalSearch
from mazekit.lazors.solving import solve

EASY = Board(grid=("oo", "oo"), stock=(1, 0, 0, 0), lasers=((1, 0, 1, 1),), targets=((1, 2),))
RACE = "SAT and local search"


@pytest.fixture
def children(monkeypatch):
    """The processes that the test starts; all must have ended when it does."""
    started, start = [], subprocess.Popen

    def record(*arguments, **options):
        started.append(start(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", record)
    yield started
    assert all(child.returncode is not None for child in started)


@pytest.fixture
def race_only(monkeypatch):
    monkeypatch.setattr(solving, "DIRECTED_TURNS", 0)
    monkeypatch.setattr(solving, "HEAD_START", 0)


def script(folder, board, code):
    path = folder / "unguarded.py"
    path.write_text(
        f"import pickle, sys\nfrom mazekit import lazors\nboard = pickle.loads({pickle.dumps(board)})\n{code}"
    )
    return [sys.executable, str(path)]


@settings(max_examples=200)
@given(boards())
def test_agrees_with_brute_force(board):
    answer, expected = solve(board), solutions(board)
    assert answer.grid in expected if expected else answer.status == "unsolvable"


def test_an_easy_board_loads_no_other_method(tmp_path):
    code = "assert lazors.solve(board); print(*sys.modules)"
    loaded = subprocess.check_output(script(tmp_path, EASY, code), text=True).split()
    assert not {"pysat", "mazekit.support.sat_process", "mazekit.kernels.lazors.anneal"} & set(loaded)


def test_a_script_needs_no_main_guard(tmp_path):
    code = "print('once'); lazors.solve; lazors.solving.DIRECTED_TURNS = 0; "
    code += "print(lazors.solve(board).algorithm)"
    assert subprocess.check_output(script(tmp_path, floodlit(8, 12), code), text=True) == "once\nsat\n"


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_runs_in_a_pool_worker(race_only):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map(solve, [floodlit(12, 30)]) == [Answer("unsolvable", algorithm="sat")]


@pytest.mark.parametrize(("worth", "winner"), [(0, "sat"), (1000, "local")])
def test_counted_work_picks_the_winner_whoever_is_quicker(monkeypatch, race_only, children, worth, winner):
    monkeypatch.setattr(solving, "SAT_START", 0)
    monkeypatch.setattr(solving, "SAT_START_PER_CELL", 0)
    monkeypatch.setattr(solving, "PROPAGATION", worth)
    board, run = planted(6, 1), LocalSearch.run
    quick = solve(board)

    def late(search, work):
        time.sleep(0.7)
        return run(search, work)

    monkeypatch.setattr(LocalSearch, "run", late)
    assert solve(board) == quick
    assert quick.algorithm == winner


def test_the_time_limit_stops_every_method(race_only, children):
    stages = []
    assert (
        solve(stubborn(), time_limit=0.6, progress=lambda stage, _: stages.append(stage)).status == "unknown"
    )
    assert set(stages) == {RACE}
    assert len(children) == 1


def test_another_thread_can_cancel(race_only, children):
    stop, racing = threading.Event(), threading.Event()
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(solve, stubborn(), stop=stop, progress=lambda *_: racing.set())
        assert racing.wait(20)
        stop.set()
        assert future.result(20).status == "unknown"


def test_ctrl_c_stops_it(race_only, children):
    before = signal.getsignal(signal.SIGINT)
    with pytest.raises(KeyboardInterrupt):
        solve(stubborn(), progress=lambda _, seconds: seconds > 0.4 and signal.raise_signal(signal.SIGINT))
    assert children
    assert signal.getsignal(signal.SIGINT) is before


def test_a_dead_sat_process_proves_nothing(monkeypatch, race_only):
    monkeypatch.setattr("mazekit.support.children._PROGRAM", "pass")
    assert solve(planted(8, 1))
    with pytest.warns(RuntimeWarning, match="SAT solver failed"):
        assert solve(floodlit(4, 3), time_limit=1).status == "unknown"


def test_a_wrong_answer_is_never_reported(monkeypatch):
    monkeypatch.setattr(solving.DirectedSearch, "run", lambda *_: Answer("solved", ("Ao", "oo"), "beam"))
    with pytest.raises(RuntimeError, match="wrong"):
        solve(EASY)


@pytest.mark.parametrize(
    "options", [{"time_limit": -1}, {"time_limit": float("nan")}, {"time_limit": "5"}, {"seed": -1}]
)
def test_bad_options_are_named(options):
    with pytest.raises(MazeError, match=next(iter(options))):
        solve(EASY, **options)
