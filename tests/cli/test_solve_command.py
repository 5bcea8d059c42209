import pickle
import warnings
from pathlib import Path

import pytest

from mazekit.cli import status
from mazekit.examples import EXAMPLES
from mazekit.jobs import solving
from mazekit.jobs.inputs import Input, ReadOptions


def test_a_wall_follower_that_comes_back_is_undecided(mazekit):
    wall = ("--algorithm", "wall")
    done = mazekit("solve", "shut.txt", *wall)
    assert done.status == 3 and "Undecided" in done.out and "Explored 3 cells" in done.out
    assert "No route" not in done.out
    both = mazekit("solve", "open.txt", "shut.txt", *wall, "--json")
    assert (both.status, [report["status"] for report in both.reports]) == (3, ["solved", "unknown"])
    assert mazekit("solve", "shut.txt", *wall, "-o", "walk.gif").status == 3
    assert Path("walk.gif").read_bytes().startswith(b"GIF")


def test_the_answer_for_a_person(mazekit):
    done = mazekit("solve", "open.txt")
    assert done.status == 0
    assert done.out.startswith(
        "open.txt: matrix format, 3x3\nSolved in 6 moves, cost 6, from (0, 0) to (2, 0)"
    )
    assert "│S━━━┓ │\n│████┃ │\n│E━━━┛ │" in done.out
    assert "\x1b" not in done.out


def test_json_has_a_line_for_each_input_in_order(mazekit):
    Path("empty").mkdir()
    done = mazekit("solve", "shut.txt", "ragged.txt", "missing.txt", "empty", "open.txt", "--json")
    shut, ragged, missing, folder, solved = done.reports
    assert done.status == 2
    assert (shut["status"], shut["moves"], shut["cost"], shut["path"]) == ("unsolvable", None, None, [])
    assert ragged["status"] == missing["status"] == folder["status"] == "error"
    assert ragged["error"]["line"] == 2
    assert "error: ragged.txt, line 2: " in done.err
    assert solved["path"] == [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [2, 1], [2, 0]]
    wanted = {
        "file": "open.txt",
        "format": "matrix",
        "shape": [3, 3],
        "cost": 6,
        "optimal": True,
        "warnings": [],
        "notes": ["walls are 1, start is 2, goal is 3"],
    }
    assert wanted.items() <= solved.items()


def test_statuses_over_several_files(mazekit):
    assert mazekit("solve", "open.txt", "shut.txt").status == 1
    assert [status.gravest(some) for some in ([0, 1, 3], [3, 2, 1], [])] == [3, 2, 0]


def test_standard_input_and_other_ends(mazekit):
    ends = ["--start", "(0, 2)", "--goal", "2,0", "--goal", "2,2"]
    (report,) = mazekit("solve", "-", "--json", *ends, stdin=Path("open.txt").read_bytes()).reports
    assert (report["file"], report["path"]) == ("-", [[0, 2], [1, 2], [2, 2]])


def test_random_reports_a_seed_that_repeats_it(mazekit):
    command = ["solve", "example:rooms", "--algorithm", "random", "--trials", "5", "--json"]
    (first,) = mazekit(*command).reports
    assert first["trials"] == 5 and first["worst"]["moves"] >= first["moves"]
    assert mazekit(*command, "--seed", str(first["seed"])).reports == [first]


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_is_solved_and_drawn(mazekit, name):
    done = mazekit("solve", f"example:{name}")
    assert done.status == 0 and "warning" not in done.err
    assert "S start" in done.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("open.txt --start 1", "two or three whole numbers"),
        ("open.txt --shape 3xx", "20x30"),
        ("open.txt --start 1,0", "wall"),
        ("open.txt --goal 9,9", "outside"),
        ("example:nothing", "choose from tower"),
        ("- -", "only once"),
        ("open.txt -o open.txt", "is an input"),
        ("open.txt -o out.doc", "must end in"),
        ("open.txt shut.txt -o out.txt", "must name a folder"),
        ("open.txt -o nowhere/out.txt", "does not exist"),
    ],
)
def test_bad_input_is_explained_and_changes_no_file(mazekit, arguments, cause):
    before = {file: file.read_bytes() for file in Path().iterdir()}
    done = mazekit("solve", *arguments.split())
    assert (done.status, done.out) == (2, "")
    assert cause in done.err
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


def test_drawings_in_a_folder_get_distinct_names(mazekit):
    mazekit("solve", "open.txt", "./open.txt", "example:cube", "-o", "out")
    assert {file.name for file in Path("out").iterdir()} == {"open.png", "open-2.png", "cube.png"}
    Path("open.txt").rename("open.png")
    assert "is an input" in mazekit("solve", "open.png", "shut.txt", "-o", ".").err
    mazekit("solve", "open.png", "-o", "out/open-2.txt")
    assert "S━━━┓" in Path("out/open-2.txt").read_text(encoding="utf-8")


def test_a_narrow_screen_gets_a_summary(mazekit, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    done = mazekit("solve", "example:hedge")
    assert len(done.out.splitlines()) == 3
    assert "too big to draw" in done.err


def test_control_characters_in_names_never_reach_the_terminal(mazekit):
    name = "a\x1b[2J\u202e\n.txt"
    Path("open.txt").rename(name)
    for arguments in ([name], [name + "?"], [name, "--json"], [name, "-o", name + ".txt"], ["--" + name]):
        done = mazekit("solve", *arguments)
        assert "[2J" in done.out + done.err
        assert (done.out + done.err).replace("\n", "").isprintable()


def test_running_out_of_memory_is_a_report_and_a_warning_is_a_line(mazekit, monkeypatch):
    def exhausted(*_, **__):
        warnings.warn("this will be slow", RuntimeWarning, stacklevel=1)
        raise MemoryError

    monkeypatch.setattr(solving, "solve", exhausted)
    done = mazekit("solve", "open.txt", "--json")
    assert "memory" in done.reports[0]["error"]["message"]
    assert done.err.startswith("warning: this will be slow\n")


def test_ctrl_c_ends_quietly(mazekit, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(solving, "solve", interrupted)
    assert mazekit("solve", "open.txt") == (130, "", "")


@pytest.mark.parametrize("file", ["open.txt", "ragged.txt"])
def test_reports_can_be_pickled(file):
    report = solving.solve_input(Input(file), reading=ReadOptions(), searching=solving.SearchOptions())
    assert pickle.loads(pickle.dumps(report)).to_json() == report.to_json()
