import pytest
from PIL import Image, ImageColor

import mazekit as mk
from mazekit import lazors
from mazekit.lazors.scene import BEAM, FILLS
from mazekit.lazors.text import draw_text
from mazekit.render.scene import palette
from mazekit.render.terminal import Screen

BOARD = lazors.Board(
    grid=["ooB", "ooo"], stock={"A": 1, "C": 1}, lasers=[(0, 1, 1, 1)], targets=[(2, 1), (6, 3)]
)
GRID = ("ooB", "AoC")


def test_colours_frames_and_beams_are_where_they_belong(tmp_path):
    lazors.draw(BOARD, tmp_path / "board.png", answer=GRID, legend=False)
    with Image.open(tmp_path / "board.png") as file:
        picture = file.convert("RGB")
    half = picture.width / 8
    expected = {(1.5, 3.5): FILLS["A"], (5.5, 1.5): FILLS["B"], (5.5, 3.5): FILLS["C"], (3, 3): FILLS["o"]}
    expected |= {
        (5, 0.15): palette.INK,
        (5, 2.15): FILLS["C"],
        (1.5, 1.5): BEAM,
        (2, 1): BEAM,
        (6, 3): palette.PAPER,
    }
    for (x, y), colour in expected.items():
        found = picture.getpixel((int((x + 1) * half), int((y + 1) * half) - ((x, y) == (1.5, 1.5))))
        assert found == pytest.approx(ImageColor.getrgb(colour), abs=12), (x, y)


def test_text_on_a_narrow_screen():
    assert draw_text(BOARD, GRID, Screen(width=20, unicode=False)).splitlines()[:9] == [
        "+   + / +   +",
        "     /",
        "L   @    #B#",
        " \\ /",
        "+ * +   +   +",
        "",
        " [A]     [C]?",
        "",
        "+   +   +   +",
    ]
    assert draw_text(BOARD, GRID, Screen(width=12)) is None


def test_an_unsolved_board_says_so(tmp_path):
    lazors.draw(BOARD, tmp_path / "board.svg", answer=lazors.Answer("unsolvable"))
    assert "No solution" in (tmp_path / "board.svg").read_text()


def test_other_suffixes_are_refused(tmp_path):
    with pytest.raises(mk.MazeError, match="must end in"):
        lazors.draw(BOARD, tmp_path / "board.gif")
