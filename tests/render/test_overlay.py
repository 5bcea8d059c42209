"""Routes and searches drawn on the picture that a maze came from."""

import base64
import io
import re

import numpy as np
import pytest
from PIL import Image

import mazekit as mk
from mazekit.cli import run
from mazekit.maze import Source
from mazekit.tracing import Picture

PLAN = "#S#####\n#...#.#\n###.#.#\n#.....#\n#####E#"
PAPER, INK, BLUE, PINK = (250, 235, 215), (60, 20, 0), (0x2F, 0x80, 0xDE), (0xD6, 0x24, 0x9F)
SIDE, MARGIN = 50, 20


def pictured(plan=PLAN, side=SIDE, margin=MARGIN, ink=INK):
    maze = mk.parse(plan)
    walls = np.pad(maze.blocked.repeat(side, 0).repeat(side, 1), margin)
    pixels = np.where(walls[..., None], ink, PAPER).astype(np.uint8)
    edges = (margin + side * np.arange(count + 1) for count in maze.shape)
    return maze.replace(source=Source("picture", picture=Picture(pixels, *edges, side)))


@pytest.fixture
def drawn(tmp_path):
    def draw(subject, suffix=".png", **look):
        mk.draw(subject, file := tmp_path / f"out{suffix}", **look)
        return np.asarray(Image.open(file)) if suffix == ".png" else file.read_bytes()

    return draw


def middle(row, col):
    return MARGIN + SIDE * row + SIDE // 2, MARGIN + SIDE * col + SIDE // 2


def test_the_route_is_on_the_original_and_touches_no_wall(drawn):
    maze = pictured()
    original, result = maze.source.picture.pixels, drawn(maze, path=mk.solve(maze).path)
    walls = (original == INK).all(axis=2)
    assert (result[walls] == INK).all()
    assert [tuple(result[middle(*cell)]) for cell in [(1, 2), (2, 3), (3, 4)]] == [BLUE] * 3
    assert tuple(result[middle(3, 1)]) == PAPER
    assert len({tuple(result[middle(*cell)]) for cell in [(0, 1), (4, 5), (1, 2), (3, 1)]}) == 4  # the ends
    assert (drawn(mk.solve(maze)) == result).all()


@pytest.mark.parametrize("look", [{"cell": 10}, {"heat": True}, {"isometric": True}, {"path": None}])
def test_other_looks_draw_the_maze_afresh(drawn, look):
    maze = pictured()
    look = {"path": mk.solve(maze).path} | look
    assert np.array_equal(drawn(maze, **look), drawn(mk.parse(PLAN), **look))


def test_a_maze_of_another_shape_has_left_its_picture(drawn):
    plain = mk.parse("S..\n##E")
    path = mk.solve(plain).path
    assert np.array_equal(drawn(plain.replace(source=pictured().source), path=path), drawn(plain, path=path))


def test_a_tiny_picture_is_enlarged_with_sharp_edges(drawn):
    maze = pictured(side=1, margin=0)
    result = drawn(mk.solve(maze))
    zoom = len(result) // 5
    assert zoom > 50
    assert np.array_equal((result == INK).all(axis=2), maze.blocked.repeat(zoom, 0).repeat(zoom, 1))


def test_the_route_is_not_blue_on_blue(drawn):
    assert tuple(drawn(mk.solve(pictured(ink=(20, 90, 220))))[middle(1, 2)]) == PINK


def test_with_no_route_what_was_reached_is_shaded(drawn):
    result = drawn(mk.solve(pictured(PLAN.replace("###.#.#", "#####.#"))), legend=False)
    assert tuple(result[middle(1, 2)]) != PAPER
    assert tuple(result[middle(3, 4)]) == PAPER
    assert tuple(result[middle(0, 4)]) == INK
    assert (result == PINK).all(axis=2).any()  # the wall to remove


def test_svg_and_pdf_embed_the_picture(drawn):
    maze = pictured()
    svg = drawn(mk.solve(maze), ".svg").decode()
    embedded = Image.open(io.BytesIO(base64.b64decode(re.search('base64,([^"]*)', svg)[1])))
    assert np.array_equal(embedded, maze.source.picture.pixels)
    assert 'stroke="#2f80de"' in svg
    assert re.search(rb"/Subtype\s*/Image", drawn(mk.solve(maze), ".pdf"))


def test_a_photograph_is_embedded_as_jpeg(drawn):
    maze = pictured(side=150)
    picture = maze.source.picture
    picture.pixels += np.random.default_rng(0).integers(0, 5, picture.pixels.shape, np.uint8)
    assert b"data:image/jpeg" in drawn(mk.solve(maze), ".svg")
    assert b"/DCTDecode" in drawn(mk.solve(maze), ".pdf")


def test_a_gif_of_a_big_picture_is_shrunk_and_ends_on_the_route(drawn):
    film = Image.open(io.BytesIO(drawn(pictured("S.E", side=700), ".gif", legend=False)))
    assert film.width == 900
    assert BLUE not in [colour for _, colour in film.convert("RGB").getcolors()]
    film.seek(film.n_frames - 1)
    assert film.convert("RGB").getpixel((film.width // 2, film.height // 2)) == BLUE


def test_solving_to_a_file_traces_the_route_once(tmp_path, monkeypatch):
    mk.draw(mk.generate((4, 4), seed=1), scan := tmp_path / "scan.png")
    calls, trace = [], Picture.trace
    monkeypatch.setattr(Picture, "trace", lambda self, path: calls.append(path) or trace(self, path))
    assert run(["solve", str(scan), "-o", str(tmp_path / "solved.png")]) == 0
    assert len(calls) == 1


def test_a_route_outside_the_maze_is_refused(drawn):
    with pytest.raises(mk.MazeError, match="route's cell"):
        drawn(pictured(), path=[(0, 1), (9, 9)])
