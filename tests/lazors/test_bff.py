import io

import pytest

import mazekit as mk
from mazekit import lazors
from mazekit.lazors import bff
from mazekit.support.limits import MAX_BOARD_SIDE

TEXT = "GRID START\no o x\no B o\nGRID STOP\nA 1\nD 2\nL 1 0 1 1\nP 0 3\n"
FIELDS = {"grid": ["oox", "oBo"], "stock": {"A": 1, "D": 2}, "lasers": [[1, 0, 1, 1]], "targets": [[0, 3]]}
BOARD = lazors.Board(**FIELDS)


@pytest.mark.parametrize(
    "data",
    [
        TEXT,
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace(" ", "\t").encode("utf-8-sig"),
        TEXT.replace("\n", "  # GRID STOP\n\n"),
        TEXT.replace("o o x", "OoX").strip(),
        "B 0\nP 0 3\nL 1 0 +1 1\n" + TEXT,
    ],
)
def test_boards_as_people_type_them(data):
    assert lazors.parse(data) == BOARD


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("o B o", "o B", 3, "2 cells, expected 3"),
        ("o B o", "o q o", 3, "'q' is not a cell"),
        ("GRID STOP", "GRID END", 1, "never ends"),
        ("GRID START\n", "", 3, "GRID START must come first"),
        ("P 0 3", "GRID START", 8, "one grid"),
        ("A 1", "A -1", 5, "negative"),
        ("A 1", "A", 5, "A count"),
        ("A 1", "A " + "9" * 5000, 5, "whole numbers"),
        ("D 2", "A 1", 6, "twice"),
        ("P 0 3", "P 0 3\nTarget 2", 9, "not a stock"),
        ("P 0 3", "P 0 3\nLzr 1 0 1 1", 9, "not a stock"),
        ("D 2", "E 2", 6, "not a stock"),
        ("L 1 0 1 1", "L 1 0 0 1", 7, "1 or -1"),
        ("L 1 0 1 1", "", None, "no laser"),
        ("P 0 3", "", None, "no target"),
        ("P 0 3", "P 0 5", 8, "off the board"),
        ("P 0 3", "P -1 0", 8, "off the board"),
        ("P 0 3", "P 1 1", 8, "centre"),
        ("o o x\no B o", "o" * (MAX_BOARD_SIDE + 1), 2, "limit"),
        ("o o x\n", "ooo\n" * MAX_BOARD_SIDE, 2, "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_name_the_file_and_line(tmp_path, old, new, line, cause):
    file = tmp_path / "board.bff"
    file.write_text(TEXT.replace(old, new))
    with pytest.raises(mk.FormatError, match=cause) as caught:
        lazors.read(file)
    assert (caught.value.file, caught.value.line) == (str(file), line)


@pytest.mark.parametrize(
    "change",
    [
        {"grid": []},
        {"grid": [[0, 1]]},
        {"stock": (1, 2)},
        {"stock": {"AB": 1}},
        {"lasers": (1, 0, 1, 1)},
        {"targets": [(0.0, 3)]},
        {"targets": None},
    ],
)
def test_a_board_checks_its_fields(change):
    with pytest.raises(mk.MazeError):
        lazors.Board(**FIELDS | change)


def test_round_trip(tmp_path):
    lazors.write(BOARD, tmp_path / "board.bff")
    assert lazors.read(tmp_path / "board.bff") == BOARD


def test_the_maze_reader_points_to_this_one():
    with pytest.raises(mk.FormatError, match=r"lazors\.read"):
        mk.read(io.BytesIO(TEXT.encode()))


def test_every_public_name_loads():
    assert all(callable(getattr(lazors, name)) for name in lazors.__all__)


def test_an_answer_with_its_puzzle_in_comments_is_a_game():
    board = bff.parse("GRID START\no B\no o\nGRID STOP\nA 1\nL 0 1 1 1\nP 2 1\n")
    text = "GRID START\no B\nA o\nGRID STOP\n\n+  #B#  +\n\n" + bff.puzzle_comment(board)
    assert bff.parse_game(text) == (board, ("oB", "Ao"))
    with pytest.raises(mk.FormatError, match="1 too many"):
        bff.parse_game(text.replace("A o", "A A"))
    with pytest.raises(mk.FormatError, match="line 15"):
        bff.parse(text.replace("P 2 1", "P 2"))
