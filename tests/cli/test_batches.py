import csv
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import fragile
import pytest

from mazekit import lazors
from mazekit.batch import processes, running
from mazekit.cli import solve
from mazekit.examples import example_bytes

OPEN, SHUT = b"2 0 0\n1 1 0\n3 0 0\n", b"2 0 0\n1 1 1\n3 0 0\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes or a terminal")


def make(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)


def names(done):
    return [Path(report["file"]).as_posix() for report in done.reports]


def rows(name):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


def tree(folder):
    return {file.relative_to(folder).as_posix() for file in Path(folder).rglob("*") if file.is_file()}


@pytest.fixture
def eager(monkeypatch):
    """Send even the smallest file to a worker."""
    monkeypatch.setattr(running, "LARGE_BYTES", -1)


def test_a_folder_is_read_in_natural_order_without_clutter(mazekit):
    wanted = ["in/a/z", "in/m2.txt", "in/M10.txt", "in/sub 9/m.txt", "in/sub 10/m.txt"]
    clutter = ["in/.hidden", "in/.git/x", "in/Thumbs.db", "in/__MACOSX/x", "in/m2.txt~"]
    make(dict.fromkeys(wanted + clutter, OPEN))
    done = mazekit("solve", "in", "in/.hidden", "--json")
    assert names(done) == [*wanted, "in/.hidden"]
    assert (done.status, done.err.splitlines()[-1]) == (0, "6 files: 6 solved")


@posix
def test_links_and_pipes_in_a_folder_hang_nothing(mazekit):
    make({"in/a.txt": OPEN})
    Path("in/loop").symlink_to(".")
    Path("in/broken").symlink_to("nowhere")
    os.mkfifo("in/pipe")
    done = mazekit("info", "in", "--json")
    assert names(done) == ["in/a.txt", "in/broken"]
    assert done.err.endswith("2 files: 1 solvable, 1 error\n")


def test_an_empty_folder_is_one_error(mazekit):
    make({"in/.hidden": OPEN})
    done = mazekit("solve", "in", "open.txt", "--json")
    assert (done.status, [report["status"] for report in done.reports]) == (2, ["error", "solved"])
    assert "error: in: this folder has no files to read" in done.err


def test_a_second_run_does_not_read_what_the_first_wrote(mazekit):
    make({"in/ann/maze.txt": OPEN, "in/bob/maze.txt": SHUT, "in/bob/MAZE.lay": OPEN})
    command = ["solve", "in", "-o", "in/out", "--csv", "in/marks.csv", "--json"]
    first = mazekit(*command)
    assert mazekit(*command) == first and first.status == 1
    assert tree("in/out") == {"ann/maze.png", "bob/MAZE.png", "bob/maze-2.png"}
    assert [(row["status"], row["moves"], row["output"]) for row in rows("in/marks.csv")] == [
        (report["status"], str(report["moves"] or ""), report["output"]) for report in first.reports
    ]
    mazekit("solve", "in/ann", "in/bob", "-o", "both")
    assert tree("both") == tree("in/out")


def test_a_sheet_never_replaces_a_file_found_in_a_folder(mazekit):
    make({"in/a.csv": b"2,0\n1,3\n"})
    assert "is an input" in mazekit("solve", "in", "--csv", "in/a.csv").err
    assert Path("in/a.csv").read_bytes() == b"2,0\n1,3\n"


def test_check_leaves_the_maze_out_of_its_answers(mazekit, eager):
    make({"in/maze.txt": OPEN, "in/solution.txt": b"RRDDLL", "in/wrong.txt": b"DD"})
    done = mazekit("check", "in/maze.txt", "in", "--jobs", "2", "--json")
    assert [report["verdict"] for report in done.reports] == ["optimal", "invalid"]
    assert (done.status, done.err) == (1, "2 answers: 1 optimal, 1 invalid\n")


def test_saved_solutions_are_not_taken_for_boards(mazekit, monkeypatch):
    make({"in/a/p.bff": example_bytes("prism"), "in/b/p.bff": example_bytes("mirrors")})
    monkeypatch.chdir("in")
    for _ in range(2):
        done = mazekit("lazors", "solve", ".", "--save", "--csv", "all.csv")
        assert (done.status, done.err) == (0, "2 boards: 2 solved\n")
    assert {"a/p-solution/solution.txt", "b/p-solution/solution.png"} < tree(".")
    assert [row["status"] for row in rows("all.csv")] == ["solved", "solved"]


@pytest.mark.parametrize("command", ["solve", "info"])
def test_workers_change_no_result(mazekit, eager, command):
    make({f"in/{number}.txt": (OPEN, SHUT, b"?")[number % 3] for number in range(50)})
    arguments = [command, "in", "-", "missing.txt", "example:tower", "--json", "--csv"]
    serial = mazekit(*arguments, "1.csv", "--jobs", "1", stdin=OPEN)
    assert mazekit(*arguments, "2.csv", "--jobs", "2", stdin=OPEN) == serial
    assert rows("1.csv") == rows("2.csv") and len(rows("1.csv")) == 53
    assert serial.err.count("walls are 1") == 1 and "left out 34 repeats" in serial.err


@posix
def test_a_pipe_that_only_this_process_has_is_read_for_the_worker(mazekit, eager):
    reading, writing = os.pipe()
    os.write(writing, OPEN)
    os.close(writing)
    done = mazekit("solve", f"/dev/fd/{reading}", "open.txt", "--jobs", "2", "--json")
    os.close(reading)
    assert [report["moves"] for report in done.reports] == [6, 6]


def test_a_killed_worker_or_a_fault_costs_one_row(mazekit, eager, monkeypatch):
    files = [f"in/{number}{ {20: 'deadly', 31: 'faulty'}.get(number, '') }" for number in range(50)]
    make(dict.fromkeys(files, OPEN))
    monkeypatch.setattr(solve, "solve_input", fragile.solve_or_fail)
    done = mazekit("solve", "in", "--jobs", "2", "--json", "--csv", "out.csv")
    assert (done.status, names(done)) == (2, files)
    errors = {number: row["error"] for number, row in enumerate(rows("out.csv")) if row["status"] != "solved"}
    assert errors.keys() == {20, 31}
    assert "worker process died" in errors[20] and "KeyError('oops')" in errors[31]


def test_workers_start_only_once_they_are_worth_it(mazekit, monkeypatch):
    pools, real = [], processes.Processes
    monkeypatch.setattr(processes, "Processes", lambda workers: pools.append(workers) or real(workers))
    command = ["solve", "open.txt", "shut.txt", "open.txt", "--jobs", "8", "--json"]
    monkeypatch.setattr(running, "POOL_SECONDS", 60)
    alone = mazekit(*command)
    assert pools == []
    monkeypatch.setattr(running, "POOL_SECONDS", -1)
    assert mazekit(*command) == alone and pools == [3]


def test_a_slow_board_is_started_again_in_a_worker(mazekit, monkeypatch):
    def slow(board, *, progress, **_):
        progress("search", 60)

    monkeypatch.setattr(lazors, "solve", slow)  # in this process only
    done = mazekit("lazors", "solve", "example:prism", "example:mirrors", "--jobs", "2")
    assert (done.status, done.err) == (0, "2 boards: 2 solved\n")


def test_a_cluster_needs_none_of_the_files(mazekit, monkeypatch, tmp_path):
    from distributed import LocalCluster

    make({"ours/in/a/m.txt": OPEN, "ours/in/b/m.txt": SHUT, "ours/p.bff": example_bytes("prism")})
    commands = [
        ["solve", "in", "missing.txt", "-o", "out", "--json"],
        ["lazors", "solve", "p.bff", "example:mirrors", "--save", "--json"],
        ["solve", "in/a/m.txt", "-o", "nowhere/m.svg", "--json"],
    ]
    local = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
    }
    with LocalCluster(n_workers=1, threads_per_worker=2, local_directory=tmp_path, **local) as cluster:
        monkeypatch.chdir("ours")  # the worker stays behind, where these names lead nowhere
        remote = [mazekit(*command, "--scheduler", cluster.scheduler_address) for command in commands]
    made = {name: Path(name).read_bytes() for name in tree(".")}
    assert {"out/a/m.png", "out/b/m.png", "p-solution/solution.txt"} < made.keys()
    assert [mazekit(*command).out for command in commands[:2]] == [done.out for done in remote[:2]]
    assert {name: Path(name).read_bytes() for name in tree(".")} == made
    assert "its folder does not exist" in remote[2].err


def test_running_out_of_time_is_status_3(mazekit, monkeypatch):
    hurry = ["--time-limit", "1e-9"]
    done = mazekit("solve", "example:prism", "shut.txt", *hurry)
    assert done.status == 3 and done.err.endswith("2 files: 1 unsolvable, 1 undecided\n")
    assert mazekit("lazors", "generate", "5x5", *hurry).status == 3
    monkeypatch.setattr(lazors, "count", lambda *_, **__: SimpleNamespace(solutions=0, exact=False))
    done = mazekit("lazors", "count", "example:prism")
    assert done.status == 3 and "no solution was found before time ran out" in done.out


def test_a_closed_pipe_leaves_no_sheet_and_no_complaint():
    make({f"in/{number}": OPEN for number in range(3)})
    before = tree(".")
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "mazekit", "solve", "in", "--csv", "out.csv"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, timeout=60)
    os.close(writing)
    assert (done.returncode, done.stderr, tree(".")) == (141, b"", before)


@posix
def test_the_bar_makes_way_for_results_and_is_wiped(monkeypatch):
    from mazekit.cli import progress

    monkeypatch.setattr(progress, "_PATIENCE", 0)
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = os.openpty()
    with open(ours, "rb", 0) as screen, open(theirs, "w") as terminal, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", terminal)
        seen = b""
        with progress.FilesBar("files", 2) as bar:
            while b"0/2" not in seen:
                seen += screen.read(9999)
            with bar.step():
                print("result", file=terminal, flush=True)
        print("end", file=terminal, flush=True)
        while b"end" not in seen:
            seen += screen.read(9999)
    assert b"\x1b[K\rresult" in seen and b"\x1b[K\rend" in seen


def test_json_keeps_the_notes_that_are_not_repeated_to_a_person(mazekit):
    done = mazekit("solve", *["open.txt"] * 30, "--json")
    assert [report["notes"] for report in done.reports] == [["walls are 1, start is 2, goal is 3"]] * 30
    assert done.err.count("walls are 1") == 1
