from pathlib import Path

import pytest

from mazekit import lazors
from mazekit.examples import BOARDS

BOARD = "GRID START\no o\no o\nGRID STOP\nA 1\nL 0 1 1 1\nP 2 1\n"


@pytest.fixture(autouse=True)
def boards(folder):
    Path("one.bff").write_text(BOARD)
    Path("none.bff").write_text(BOARD + "B 9\n")
    Path("bad.bff").write_text(BOARD + "P 1 1\n")


@pytest.mark.parametrize("command", [["lazors", "solve"], ["solve"], ["solve", "--format", "bff"]])
def test_reports_and_statuses(mazekit, command):
    done = mazekit(*command, "-", "none.bff", "bad.bff", "--json", stdin=BOARD.encode())
    solved, unsolvable, error = done.reports
    assert (solved["format"], solved["grid"]) == ("bff", ["o o", "A o"])
    assert (unsolvable["status"], unsolvable["grid"]) == ("unsolvable", [])
    assert (error["error"]["line"], done.status) == (8, 2)
    assert [mazekit(*command, file).status for file in ("one.bff", "none.bff")] == [0, 1]


def test_running_out_of_time(mazekit, monkeypatch):
    monkeypatch.setattr(lazors, "solve", lambda *_, **__: lazors.Answer("unknown"))
    monkeypatch.setattr(lazors, "count", lambda *_, **__: lazors.Count(4, exact=False))
    for command, words in (("solve", "Undecided"), ("count", "At least 4")):
        done = mazekit("lazors", command, "one.bff")
        assert (done.status, words in done.out) == (3, True)


@pytest.mark.parametrize("name", BOARDS)
def test_examples_have_one_solution_that_checks(mazekit, name):
    board = f"example:{name}"
    assert mazekit("lazors", "count", board, "--json").reports[0]["solutions"] == 1
    printed = mazekit("lazors", "solve", board, "--save").out
    assert mazekit("lazors", "check", board, "solution.txt", "-", stdin=printed.encode()).status == 0
    assert Path("solution.png").read_bytes().startswith(b"\x89PNG")


def test_saving_several_and_sparing_inputs(mazekit):
    mazekit("lazors", "solve", "one.bff", "none.bff", "--save")
    assert "A o" in Path("one-solution/solution.txt").read_text()
    assert "No solution" in Path("none-solution/solution.txt").read_text()
    Path("solution.txt").write_text(BOARD)
    assert mazekit("lazors", "solve", "solution.txt", "--save").status == 2
    assert Path("solution.txt").read_text() == BOARD


def test_check_and_hint_on_a_wrong_grid(mazekit):
    Path("mine.txt").write_text("o A\no o\n")
    checked = mazekit("lazors", "check", "one.bff", "mine.txt", "--json")
    assert (checked.status, checked.reports[0]["dark"]) == (1, [[2, 1]])
    hinted = mazekit("lazors", "hint", "one.bff", "mine.txt", "--json")
    assert (hinted.status, hinted.reports[0]["take_back"]) == (1, [[0, 1]])
    assert "row 1, column 0" in mazekit("lazors", "hint", "one.bff").out
    assert "missing.txt: no such file" in mazekit("lazors", "hint", "one.bff", "missing.txt").err


def test_a_generated_board_reads_back(mazekit):
    board = lazors.parse(mazekit("lazors", "generate", "4x4", "--seed", "1", "--stock", "A=2,c1").out)
    assert board.stock == (2, 0, 1, 0)
    assert lazors.count(board) == lazors.Count(1, exact=True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("info one.bff", "mazekit lazors"),
        ("convert one.bff one.json", "mazekit lazors"),
        ("lazors solve open.txt", "GRID START"),
        ("lazors solve one.bff -o one.gif", "must end in"),
        ("lazors solve one.bff --time-limit nan", "above 0"),
        ("lazors generate 4x4 --stock A1,A2", "at most once"),
        ("lazors generate 500x500", "100"),
    ],
)
def test_bad_usage(mazekit, arguments, words):
    done = mazekit(*arguments.split())
    assert (done.status, words in done.err) == (2, True)
