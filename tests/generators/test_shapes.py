"""Figures, words and line drawings."""

import hashlib

import networkx as nx
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

import mazekit as mk
from mazekit.generators.figures import FIGURES
from mazekit.gui import generating as page
from mazekit.maze import tiling_of
from mazekit.render.plan import plan_of
from mazekit.render.scene.fonts import font_file

TILINGS = ("square", "hex", "triangle", "weave")


def assert_perfect(maze):
    assert nx.is_tree(nx.Graph(maze.to_graph()).subgraph(np.flatnonzero(~maze.blocked).tolist()))


def centres(maze, cells):
    return tiling_of(maze).centres(np.ravel_multi_index(np.transpose(cells), maze.shape)).round(4)


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("outline", FIGURES)
def test_a_figure_is_a_symmetrical_maze_with_distant_ends(outline, tiling):
    maze = mk.generate(14, outline=outline, tiling=tiling, seed=1)
    assert_perfect(maze)
    assert np.hypot(*np.subtract(*centres(maze, [maze.start, maze.goals[0]]))) > 9
    if outline != "fish":
        down, across = centres(maze, np.argwhere(~maze.blocked)).T
        left, right = (across - across.min()).round(2), (across.max() - across).round(2)
        assert set(zip(down, left, strict=True)) == set(zip(down, right, strict=True))


def test_a_large_circle_has_a_circles_area():
    assert np.mean(~mk.generate(100, outline="circle").blocked) == pytest.approx(np.pi / 4, abs=0.005)


def test_a_figure_of_several_floors_is_climbed():
    maze = mk.generate((3, 12, 12), outline="heart")
    assert (maze.start[0], maze.goals[0][0]) == (0, 2)


def test_the_page_offers_figures_within_its_limit():
    offered = {tiling["name"]: tiling["outlines"] for tiling in page.choices()["tilings"]}
    assert (offered["square"], offered["round"]) == (list(FIGURES), [])
    with pytest.raises(mk.MazeError, match="too big for this page"):
        page.generate({"size": 5000, "outline": "star"})


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("text", ["EMMA", "Zoë i!", "Ёж"])
def test_a_word_is_one_maze_from_left_to_right(text, tiling):
    maze = mk.generate(text=text, tiling=tiling, seed=1)
    assert_perfect(maze)
    across = centres(maze, np.argwhere(~maze.blocked))[:, 1]
    assert centres(maze, [maze.start, maze.goals[0]])[:, 1].tolist() == [across.min(), across.max()]


@pytest.mark.parametrize("letter", "Rgé8")
def test_a_letter_is_as_pillow_draws_it(letter):
    inside = ~mk.generate(40, text=letter).blocked
    picture = Image.new("L", (500, 500))
    ImageDraw.Draw(picture).text((50, 50), letter, 255, ImageFont.truetype(font_file(True), 300))
    drawn = np.asarray(picture.crop(picture.getbbox()).resize(inside.shape[::-1])) > 127
    assert np.mean(inside == drawn) > 0.93


def test_a_word_is_the_same_however_it_is_typed():
    assert mk.generate(text=" Jose\u0301\u00a0 B\n", seed=1) == mk.generate(text="José B", seed=1)


def test_a_word_of_few_inner_walls_is_not_drawn_as_blocks():
    assert plan_of(mk.generate(15, text="SAM", tiling="triangle", seed=1)).outlined


def test_seeds_are_pinned():
    shapes = [{"text": "Zoë & Sam"}, *({"shape": 17, "outline": name} for name in FIGURES)]
    mazes = [mk.generate(**shape, tiling=tiling, seed=1) for shape in shapes for tiling in TILINGS]
    text = repr([(maze.exits.tolist(), maze.start, np.asarray(maze.goals).tolist()) for maze in mazes])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "28401a776dcab17e"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"text": "A迷"}, r"lacks 迷 \(U\+8FF7\)"),
        ({"text": "A\x1b"}, r"lacks U\+001B"),
        ({"text": " \u200b"}, "empty"),
        ({"text": 7}, "must be a string"),
        ({"text": "A" * 101}, "limit is 100"),
        ({"text": "EMMA", "shape": (20, 20)}, "at least 8x33"),
        ({"text": "EMMA", "shape": 3}, "at least 8"),
        ({"text": "EMMA", "shape": 10**400}, "too big"),
        ({"text": "EMMA", "tiling": "round"}, "not round"),
        ({"text": "EMMA", "outline": "star"}, "not both"),
        ({"text": "EMMA", "algorithm": "tower"}, "takes no text"),
        ({"outline": "star", "shape": 3}, "at least 5x5"),
        ({"outline": "star", "shape": 9, "tiling": "round"}, "is for the tiling"),
    ],
)
def test_what_cannot_be_made_is_explained(options, words):
    with pytest.raises(mk.MazeError, match=words):
        mk.generate(**options)


def ring(folder, width, degrees=360):
    picture = Image.new("L", (400, 400), 255)
    ImageDraw.Draw(picture).arc((20, 20, 380, 380), 0, degrees, 0, width)
    picture.save(file := folder / f"{width}-{degrees}.png")
    return file


@pytest.mark.parametrize(("width", "degrees"), [(1, 360), (3, 360), (8, 360), (3, 357)])
@pytest.mark.parametrize(("tiling", "size"), [("square", (20, 20)), ("hex", (20, 20)), ("round", 9)])
def test_a_line_drawing_is_filled(tmp_path, width, degrees, tiling, size):
    disc = mk.generate(size, mask=ring(tmp_path, 200), tiling=tiling)
    maze = mk.generate(size, mask=ring(tmp_path, width, degrees), tiling=tiling)
    assert np.mean(maze.blocked == disc.blocked) > 0.97


@pytest.mark.parametrize("width", [28, 60])
def test_a_ring_that_holds_cells_keeps_its_hole(tmp_path, width):
    maze = mk.generate((20, 20), mask=ring(tmp_path, width))
    assert ndimage.binary_fill_holes(~maze.blocked)[10, 10]
    assert maze.blocked[10, 10]


def test_thin_lines_that_enclose_nothing_are_explained(tmp_path):
    with pytest.raises(mk.MazeError, match="too thin to hold cells"):
        mk.generate((20, 20), mask=ring(tmp_path, 3, 270))
