import pytest
from strategies import sketch

import mazekit as mk

FLAT = sketch("S../##E")
CUBE = mk.parse("2 2 2\n\n1 1\n0 0\n\n0 1\n0 1\n", format="cube")


@pytest.mark.parametrize(
    "answer",
    [
        "rrd",
        "Homework 3\nMy cells (x, y):\n0 0\n1.000e+00 0\n2 0\n2 1",
        "E, E, S",
        "Right right DOWN",
        "→→↓",
        "right → right → down",
        "R→R→D",
        "Ned\nMoves: RRD\n",
        "0 0\r\n0 1\r\n0 2\r\n1 2".encode("utf-16"),
        "x;y\n0;0\n1;0\n2;0\n2;1\n;\n",
        "Path: (0,0) -> (0,1) -> (0,2) -> (1,2)\nLength: 3",
        "[\n [\n  0,\n  0\n ],\n [0, 1], [0, 2], [1, 2]\n]",
        '{"path": [[0, 0], [0, 1], [0, 2], [1, 2]]}',
    ],
)
def test_flat_forms(answer):
    assert mk.check(FLAT, answer).verdict == "optimal"


@pytest.mark.parametrize(
    "answer",
    [
        ["(0, 0, 0)", "(1, 0, 0)", "(1, 0, 1)", "(1, 1, 1)"],
        "SOLUTION\n0 0 0\n0 1 0\n0 1 1\n1 1 1",
        "[[0, 0, 0], [0, 0, 1], [1, 0, 1], [1, 1, 1]]",
        [(0, 0, 0), (0, 0, 1), (1, 0, 1), (1, 1, 1)],
        "level row col\n0 0 0\n0 0 1\n1 0 1\n1 1 1",
        "EUS",
        "EAS",
        "RAD",
    ],
)
def test_cube_forms(answer):
    assert mk.check(CUBE, answer).verdict == "optimal"


@pytest.mark.parametrize("answer", ["NO SOLUTION", "Path: Unsolvable", "[]", '{"path": []}', [], None])
def test_claims(answer):
    assert mk.check(sketch("S#E"), answer).verdict == "optimal"


def test_diagonals():
    maze = sketch("S../.../..E", diagonal=True)
    assert [mk.check(maze, moves).moves for moves in ("SE SE", "S+E S E", "SESE")] == [2, 3, 4]
    with pytest.raises(mk.FormatError, match="could be one diagonal"):
        mk.check(maze, "SE SS")


@pytest.mark.parametrize(
    ("maze", "answer", "words"),
    [
        (FLAT, " \n", "empty"),
        (FLAT, "0 0\n0 x\n0 2", "line 2"),
        (FLAT, "0 0\n0 1.5", "line 2"),
        (FLAT, "0 0\n0 1 end", "line 2"),
        (FLAT, "RR\nDDDX", "line 2"),
        (FLAT, "NaN,0\n0,1", "line 1"),
        (FLAT, "0 0\nnan 1", "line 2"),
        (FLAT, "#REF!,0\n0,1", "line 1"),
        (FLAT, "0 0 0", "2 numbers"),
        (FLAT, "RRS", "mix"),
        (FLAT, "EED", "2D"),
        (FLAT, "RRD\nno solution", "also says"),
        (FLAT, '{"path": [[0, 0.5]]}', "whole numbers"),
        (FLAT, '{"path": ', "JSON"),
        (FLAT, b"\x89PNG\0\1\2", "not an answer"),
        (CUBE, "UD", "rows or levels"),
        (CUBE, "0 0 0\n0 1 0", "--axes"),
    ],
)
def test_what_is_unclear_is_refused(maze, answer, words):
    with pytest.raises(mk.FormatError, match=words):
        mk.check(maze, answer)


@pytest.mark.parametrize(
    "answer",
    ['{"status": "error", "path": []}', '{"status": "unknown", "path": null}', '{"path": 0}', set()],
)
def test_a_failure_earns_no_mark_for_an_unsolvable_maze(answer):
    with pytest.raises(mk.FormatError):
        mk.check(mk.parse("S#E"), answer)


def test_whole_floats_are_cells_and_a_heading_is_not_moves():
    maze = mk.parse("S.\n.E")
    assert mk.check(maze, [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0]]).verdict == "optimal"
    assert mk.check(maze, "ANSWER\nRD").verdict == "optimal"
    with pytest.raises(mk.FormatError, match="whole numbers"):
        mk.check(maze, [[0, 0], [0, 1.5], [1, 1]])


@pytest.mark.parametrize(
    "answer",
    [
        "step,row,col\n0,0,0\n1,0,1\n2,0,2\n3,1,2",
        'Ada\'s route;;\nnote;x;y;cost\n"start; at last";0;0;0\n;1;0;1,5\n;2;0;\nthe end;2;1;3\n',
        "step x y\n1 0 0\n2 1 0\n3 2 0\n4 2 1",
        ",row,col\n0,0,0\n1,0,1\n2,0,2\n3,1,2",
    ],
)
def test_a_heading_picks_the_columns_of_a_sheet(answer):
    assert mk.check(FLAT, answer).verdict == "optimal"


@pytest.mark.parametrize("row", ["2,,1", "2,0", "2,0,1,7", "2,?,1"])
def test_a_gap_in_a_sheet_is_not_filled_from_another_column(row):
    with pytest.raises(mk.FormatError, match="line 3"):
        mk.check(FLAT, f"step,row,col\n1,0,0\n{row}\n3,0,2\n4,1,2")


def test_a_name_spelt_with_move_letters_is_no_route():
    for maze, answer in ((FLAT, "SUE\nRRD"), (FLAT, "ned\nEES"), (CUBE, "SUE\nMoves: EUS")):
        mark = mk.check(maze, answer)
        assert mark.verdict == "optimal" and "skipped line 1" in mark.warnings[0]
    assert mk.check(CUBE, "EU\nS").verdict == "optimal"
    with pytest.raises(mk.FormatError, match="a name or moves"):
        mk.check(CUBE, "SUE\nEUS")
