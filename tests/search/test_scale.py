"""Mazes too big for the memory, and searches too long to wait for. Each runs in a process of its own."""

import signal
import subprocess
import sys
import time

import numpy as np
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's memory cap and signals")

_CAP = """
import resource
def cap(spare):
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + spare, resource.RLIM_INFINITY))
"""
_SHORT_OF_MEMORY = """
import numpy as np, mazekit as mk
plain, rough = mk.Maze(shape=(3000, 3000)), mk.Maze(costs=np.tile(np.arange(1.5, 11), (3000, 300)))
ends, finder = ((0, 0), (2999, 2999)), mk.Finder(rough)
mk.distances(mk.Maze(shape=(2, 2)), (0, 0))
cap(20_000_000)
for work in (
    lambda: finder.solve(*ends),
    lambda: mk.solve(plain, *ends, algorithm="dijkstra"),
    lambda: mk.solve(plain, *ends, algorithm="bfs", record=True),
    lambda: mk.distances(plain, ends[0]),
    lambda: mk.distances(rough, ends[0]),
):
    try:
        work()
    except MemoryError as error:
        print(error)
cap(2**40)
print(finder.solve((0, 0), (0, 2)).cost)
"""
# The alarm's handler is Ctrl-C's. It reports processor time, which a busy machine cannot stretch.
_INTERRUPTED = """
import signal, sys, time, numpy as np, mazekit as mk
signal.signal(signal.SIGPROF, signal.default_int_handler)
shape, options = eval(sys.argv[1])
span = options.pop("span", None)
prices = span and np.resize(np.random.default_rng(0).uniform(*span, 9973), shape)
blocked = np.resize(np.random.default_rng(0).random(1_000_003) < 0.1, shape)
start, goal = (0,) * len(shape), tuple(side - 2 for side in shape)
blocked[(slice(3),) * len(shape)] = False
blocked[(slice(-3, None),) * len(shape)] = True
blocked[goal] = False
maze = mk.Maze(blocked=blocked, costs=prices)
began = time.process_time()
signal.setitimer(signal.ITIMER_PROF, 0.15)
try:
    if options.pop("field", False):
        mk.distances(maze, start, **options)
    else:
        mk.solve(maze, start, goal, **options)
except KeyboardInterrupt:
    print(time.process_time() - began - 0.15)
"""


def run(code, *arguments):
    return subprocess.run(
        [sys.executable, "-c", code, *arguments], capture_output=True, text=True, timeout=120
    )


def test_the_library_names_the_maze_that_does_not_fit_and_recovers():
    done = run(_CAP + _SHORT_OF_MEMORY)
    *errors, cost = done.stdout.splitlines()
    assert len(errors) == 5, done.stderr
    assert all("not enough memory to search this 3000x3000 maze" in error for error in errors)
    assert cost == "6.0"


@pytest.fixture(scope="module")
def big_file(tmp_path_factory):
    chars = np.full((3000, 3001), ord("."), np.uint8)
    chars[0, 0], chars[-1, -2], chars[1, 1], chars[:, -1] = b"SE#\n"
    path = tmp_path_factory.mktemp("scale") / "big.txt"
    chars.tofile(path)
    return str(path)


@pytest.mark.parametrize("spare", [5, 40, 80])
def test_the_command_says_that_memory_ran_out(big_file, spare):
    code = f"""
import runpy, mazekit.cli.solve, mazekit.search.finder
cap({spare}_000_000)
runpy.run_module("mazekit", run_name="__main__")
"""
    done = run(_CAP + code, "solve", big_file, "--algorithm", "dijkstra")
    assert done.returncode == 2
    assert "not enough memory" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    "question",
    [
        "(5000, 5000), dict(span=(1, 10))",
        "(3000, 3000), dict(span=(1, 10), diagonal=True)",
        "(3000, 3000), dict(span=(0, 10))",
        "(3000, 3000), dict(span=(0, 10), field=True)",
        "(3000, 3000), dict(diagonal=True, field=True)",
        "(500, 500, 500), dict(field=True)",
        "(500, 500, 500), dict(algorithm='bfs')",
        "(12000, 12000), dict(algorithm='dfs')",
    ],
)
def test_an_interrupt_stops_a_long_search(question):
    done = run(_INTERRUPTED, question)
    assert done.stdout, done.stderr
    assert float(done.stdout) < 1


def test_ctrl_c_ends_the_command_quietly(big_file):
    code = (
        "import runpy, mazekit.cli.solve\nprint(flush=True)\nrunpy.run_module('mazekit', run_name='__main__')"
    )
    arguments = ["solve", big_file, "--algorithm", "random", "--trials", "1000000"]
    with subprocess.Popen(
        [sys.executable, "-c", code, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            process.stdout.readline()
            time.sleep(1)
            process.send_signal(signal.SIGINT)
            assert process.wait(5) == 130
            assert b"Traceback" not in process.stderr.read()
        finally:
            process.kill()
