import re
from itertools import pairwise
from pathlib import Path

import pytest
import reportlab
from pdf_measures import assert_printable, measure
from scipy.stats import spearmanr

import mazekit as mk
from mazekit.analysis.difficulty import score
from mazekit.books.phrases import ENGLISH
from mazekit.books.puzzles import Chooser, sizes_between
from mazekit.books.styles import Mix
from mazekit.render.scene.fonts import font_file

BOOK = """
title = "Labyrinthe für Zoë"
author = "Rätselhaus"
copyright = "© 2026 Rätselhaus"
paper = "8x10in"
ink = "black"
credit = false
seed = 3
size = "5x5..7x7"

[[chapters]]
title = "Waben"
text = "Sechs Seiten"
count = 3
tiling = ["hex", "round"]

[[chapters]]
title = "Eigene"
mazes = ["own.json"]
per_page = 2
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_described_book_meets_the_rules_of_a_press(mazekit):
    Path("in").mkdir()
    mk.write(own := mk.generate((9, 9), tiling="weave", seed=1), "in/own.json")
    Path("in/book.toml").write_text(BOOK, encoding="utf-8-sig", newline="\r\n")
    assert mazekit("book", "in/book.toml", "-o", "b.pdf").status == 0
    assert_printable(found := measure("b.pdf"))
    assert set(found.sizes) == {(576, 720)} and found.colours <= {"#000000", "#ffffff"}
    assert found.metadata["Author"] == "Rätselhaus" and b"mazekit" not in Path("b.pdf").read_bytes()
    assert "© 2026" in found.texts[1] and "mazekit" not in "".join(found.texts)
    for title in ("Waben", "Eigene"):
        page = int(re.search(rf"{title}\s+Mazes? \S+\s+(\d+)", found.texts[2])[1])
        assert re.match(rf"Chapter \d\s+{title}", found.texts[page - 1])
    for number, (left, bottom, right, top) in enumerate(found.inked, 1):
        inner, outer = (left, 576 - right) if number % 2 else (576 - right, left)
        assert inner >= 50 and min(outer, bottom, 720 - top) >= 41
    made = mk.book("again.pdf", "in/book.toml")
    assert Path("again.pdf").read_bytes() == Path("b.pdf").read_bytes()
    assert (made.pages, made.seed, made.mazes[3]) == (len(found.sizes), 3, own)
    assert {maze.tiling for maze in made.mazes[:3]} == {"hex", "round"}


def test_every_phrase_and_the_font_can_be_replaced():
    phrases = {name: " ".join(["Ж", *re.findall(r"\{\w+\}", text)]) for name, text in ENGLISH.items()}
    chapters = [{"title": "Я", "tiling": "weave"}, {"count": 1}, {"mazes": [mk.generate((2, 3, 3), seed=1)]}]
    font = font_file(bold=True)
    mk.book("b.pdf", title="Я", phrases=phrases, chapters=chapters, count=2, size="5x5", font=font, seed=1)
    found = measure("b.pdf")
    assert not re.search("[A-Za-z]", "".join(found.texts))
    assert len(found.fonts) == 1 and all(found.fonts.values())


def test_a_letter_that_the_users_font_lacks_is_named():
    vera = Path(reportlab.__file__).with_name("fonts") / "Vera.ttf"
    with pytest.raises(mk.MazeError, match="U\\+0416"):
        mk.book("b.pdf", count=1, size="4x4", font=vera, phrases={"answers": "Ж"})
    assert not Path("b.pdf").exists()


def test_a_long_contents_runs_on_and_no_maze_comes_twice():
    made = mk.book("b.pdf", chapters=[{}] * 24, count=1, size="3x4", paper="a6", bleed="3mm", seed=1)
    assert_printable(found := measure("b.pdf"))
    listed = re.findall(r"Chapter (\d+)\s+Maze \d+\s+(\d+)", "\n".join(found.texts))
    assert len(listed) == 24 and all(
        re.match(rf"Maze {n}\b", found.texts[int(page) - 1]) for n, page in listed
    )
    assert len({maze.exits.tobytes() for maze in made.mazes}) == 24
    assert found.sizes[0] == pytest.approx((108 * 72 / 25.4, 154 * 72 / 25.4), abs=0.01)


def test_a_mix_varies_every_spread_and_gets_harder():
    mix = Mix(
        ("square", "hex", "round"),
        ("plain", "heart", "fish"),
        ("backtracker", "wilson"),
        ("corners", "centre"),
    )
    puzzles = list(Chooser(1).choose(sizes_between((8, 8), (18, 18), 12), mix, (50, 40)))
    looks = [(puzzle.style.tiling, puzzle.style.outline) for puzzle in puzzles]
    assert all(left != right for left, right in pairwise(looks))
    for key, allowed in mix._asdict().items():
        assert {getattr(puzzle.style, key) for puzzle in puzzles} == set(allowed)
    assert spearmanr([score(puzzle.maze()) for puzzle in puzzles], range(12)).statistic > 0.9


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('titel = "A"', "b.toml: unknown key 'titel' in the book; did you mean title?"),
        ("[[chapter]]", "did you mean chapters?"),
        ('[[chapters]]\n[[chapters]]\ntilling = "hex"', "'tilling' in chapter 2; did you mean tiling?"),
        ('[[chapters]]\npaper = "a5"', "move it to the top"),
        ('phrases.anser = "A"', "did you mean answer?"),
        ('phrases.maze = "{number.real}"', "use {number}"),
        ("title = Mazes", "line 1"),
        ("title = 5", "must be text"),
        ("", "describes no book"),
        ("chapters = []", "the number of mazes"),
        ("chapters = [1]", "must be a table"),
        ("tiling = []", "is empty"),
        ("per_page = [1]", "1, 2, 4 or 6"),
        ("count = true", "whole number"),
        ('mazes = ["bare.json"]', "bare.json: the maze needs a start and a goal"),
        ('mazes = ["lost.txt"]', "lost.txt: no such file"),
        ('mazes = ["shut.txt"]', "shut.txt: the maze has no route"),
        ('mazes = ["shut.txt"]\ncount = 3', "count is for generated mazes"),
        ("count = 2000\n[[chapters]]\n[[chapters]]", "from 1 to 2,000"),
    ],
)
def test_a_mistake_in_the_file_is_named(mazekit, text, message):
    Path("b.toml").write_text(text)
    mk.write(mk.Maze(blocked=[[0, 0]]), "bare.json")
    Path("shut.txt").write_text("#####\n#S#E#\n#####\n")
    result = mazekit("book", "b.toml", "-o", "b.pdf")
    assert result.status == 2 and message in result.err and not Path("b.pdf").exists()


def test_saved_mazes_never_replace_the_users_own():
    mk.write(own := mk.generate((4, 4), seed=1), "maze-01.json")
    with pytest.raises(mk.MazeError, match=r"maze-01\.json"):
        mk.book("b.pdf", mazes=[mk.generate((3, 3), seed=1), "maze-01.json"], save_mazes=".")
    assert mk.read("maze-01.json") == own and not Path("b.pdf").exists()


def test_a_mix_passes_over_routes_that_run_straight():
    mix = Mix(("triangle",), ("triangle",), ("kruskal", "wilson"))
    for puzzle in Chooser(4).choose([(9, 9)] * 12, mix, (50, 40)):
        route = (maze := puzzle.maze()).centres()[tuple(mk.solve(maze).path.T)] @ (1, 1j)
        along = (route - route[0]) / (route[-1] - route[0])
        assert abs(along.imag).max() > 0.15


def test_a_style_too_easy_for_the_last_pages_gives_up_its_turn():
    mix = Mix(("square", "hex"), ("plain", "star", "fish", "rocket", "tree"))
    last = [puzzle.difficulty for puzzle in Chooser(2).choose([(30, 24)] * 4, mix, (20, 16))]
    plain = sorted(score(mk.generate((30, 24), seed=seed)) for seed in range(15))
    assert min(last) > 0.6 * plain[7]


def test_thick_walls_for_the_puzzles_are_thinned_in_the_answers():
    mk.book("b.pdf", count=2, size="24x18", wall_width="6pt", seed=1)
    assert_printable(measure("b.pdf"))
    with pytest.raises(mk.MazeError, match="would choke"):
        mk.book("b.pdf", count=2, size="24x18", wall_width="12pt", seed=1)


def test_an_own_maze_that_is_too_fine_is_named():
    mazes = [mk.generate((size, size), seed=1) for size in (5, 90)]
    with pytest.raises(mk.MazeError, match="maze 2, of 90x90 cells, is too fine"):
        mk.book("b.pdf", mazes=mazes, paper="a6")
