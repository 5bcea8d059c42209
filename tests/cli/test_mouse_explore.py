"""``mouse explore``, and ``mouse mms`` given answers that no simulator would give."""

import csv
from pathlib import Path

import pytest
from PIL import Image

MAZE = "o---o---o---o\n|         G |\no   o---o   o\n| S |       |\no---o---o---o\n"
SHUT = MAZE.replace("o   o---o", "o---o---o")


def test_it_reports_and_films_the_exploration(mazekit):
    done = mazekit("mouse", "explore", "-", "--no-diagonal", "-o", "a.gif", stdin=MAZE.encode())
    assert done.status == 0 and "Visited 4 of 6 cells" in done.out and "F2 R90 F4" in done.out
    with Image.open("a.gif") as film:
        assert film.n_frames == 7
    (report,) = mazekit("mouse", "explore", "-", "--goal", "0,1", "--json", stdin=MAZE.encode()).reports
    assert report["path"] == [[1, 0], [0, 0], [0, 1], [0, 0], [1, 0]]
    assert [report[name] for name in ("cells_visited", "moves_to_goal", "moves")] == [3, 2, 4]


def test_a_folder_gives_a_sheet_and_pictures(mazekit):
    Path("mazes").mkdir()
    Path("mazes/a.txt").write_text(MAZE)
    Path("mazes/b.txt").write_text(SHUT)
    done = mazekit("mouse", "explore", "mazes", "--csv", "all.csv", "-o", "seen")
    assert done.status == 1 and "No route" in done.out
    rows = csv.DictReader(Path("all.csv").read_text("utf-8-sig").splitlines())
    assert [(row["status"], row["cells_visited"]) for row in rows] == [("solved", "4"), ("unsolvable", "1")]
    assert sorted(path.name for path in Path("seen").iterdir()) == ["a.png", "b.png"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["open.txt"], "blocks"), (["-", "-o", "a.stl"], ".gif"), (["-", "--top-speed", "1"], "top speed")],
)
def test_explore_refuses_clearly(mazekit, arguments, cause):
    done = mazekit("mouse", "explore", *arguments, stdin=MAZE.encode())
    assert done.status == 2 and cause in done.err


@pytest.mark.parametrize(
    ("answers", "options", "cause"),
    [
        (b"", [], "ended with no answer to mazeWidth"),
        (b"4\n4\nfalse\n", [], "ended with no answer to wallRight"),
        (b"4\n0\n", [], "mazeHeight was '0'"),
        (b"9" * 5000, [], "a whole number"),
        (b"4\n4\n\x1b\xff\n", [], r"wallFront was '\x1b\xff'"),
        (b"9999\n9999\n", [], "too big"),
        (b"4\n2\n", ["--goal-xy", "1,3"], "from 0,0 to 3,1"),
        (b"4\n2\n", ["--goal", "3,1"], "from 0,0 to 1,3"),
        (b"4\n2\n", ["--goal", "0,0,1"], "two whole numbers"),
    ],
)
def test_mms_refuses_clearly(mazekit, answers, options, cause):
    done = mazekit("mouse", "mms", *options, stdin=answers)
    assert done.status == 2 and cause in done.err


def test_a_walled_in_mms_mouse_gives_up(mazekit):
    done = mazekit("mouse", "mms", stdin=b"4\n4\ntrue\ntrue\n")
    assert done.status == 1 and "no goal" in done.err and "move" not in done.out
