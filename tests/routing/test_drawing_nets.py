"""Pictures, films and text of a board of nets."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import mazekit as mk
from mazekit import routing
from mazekit.render.terminal import Screen
from mazekit.routing.colours import CLASH, net_colours
from mazekit.routing.text import draw_text

CROSS = routing.Board(np.ones((2, 3, 3), int), [("a", (0, 1, 0), (0, 1, 2)), ("b", (0, 0, 1), (0, 2, 1))])
STRAIGHT = (0, 1, 0), (0, 1, 1), (0, 1, 2)
THROUGH = (0, 0, 1), (0, 1, 1), (0, 2, 1)
OVER = (0, 0, 1), (1, 0, 1), (1, 1, 1), (1, 2, 1), (0, 2, 1)
SOLVED = routing.Routing("solved", (STRAIGHT, OVER), 8, 6, rounds=((STRAIGHT, THROUGH), (STRAIGHT, OVER)))
HALF = routing.Routing("unknown", (STRAIGHT, ()), 3)


def drawn(board, found, format, **options):
    routing.draw(board, file := io.BytesIO(), found, format=format, **options)
    return file.getvalue()


def pixels_of(image, colour):
    return np.argwhere((np.array(image.convert("RGB")) == list(bytes.fromhex(colour[1:]))).all(axis=2))


def words(svg):
    return " ".join(ElementTree.fromstring(svg).itertext())


@pytest.mark.parametrize("cell", [5, 40])
def test_each_wire_lies_on_its_level_in_its_colour(cell):
    image = Image.open(io.BytesIO(drawn(CROSS, SOLVED, "png", cell=cell, legend=False)))
    low, high = (np.ptp(pixels_of(image, colour), axis=0) for colour in net_colours(CROSS))
    assert low[0] < 1.2 * cell < low[1] <= 3 * cell
    assert high.max() > 3 * cell  # it reaches the other level


def test_the_key_names_only_what_is_drawn():
    solved, half = words(drawn(CROSS, SOLVED, "svg")), words(drawn(CROSS, HALF, "svg"))
    assert all(
        text in solved for text in ("2 of 2 nets routed", "cost 8; lower bound 6", "via up", "via down")
    )
    assert "unrouted pin" in half and "unrouted" not in solved and "via" not in half
    assert "2 nets to route" in words(drawn(CROSS, None, "svg"))
    assert drawn(CROSS, SOLVED, "pdf").startswith(b"%PDF")


def test_a_film_shows_a_contested_cell_being_given_up():
    film, red = Image.open(io.BytesIO(drawn(CROSS, SOLVED, "gif", legend=False))), []
    for frame in range(film.n_frames):
        film.seek(frame)
        red.append(len(pixels_of(film, CLASH)))
    assert red[0] > 0 == red[-1]


def test_a_film_with_no_rounds_lays_the_wires_in_turn():
    found = routing.Routing("solved", SOLVED.wires, 8)
    film, inked = Image.open(io.BytesIO(drawn(CROSS, found, "gif", legend=False))), []
    for frame in range(film.n_frames):
        film.seek(frame)
        inked.append([len(pixels_of(film, colour)) for colour in net_colours(CROSS)])
    bare, half, whole = inked
    assert bare[0] < half[0] == whole[0] and bare[1] == half[1] < whole[1]


def test_text_has_the_levels_side_by_side():
    assert [line.split() for line in draw_text(CROSS, SOLVED, Screen(unicode=False)).splitlines()[:4]] == [
        ["level", "0", "level", "1"],
        [".", "bU.", ".", "D", "."],
        ["a---a", ".", "|", "."],
        [".", "bU.", ".", "D", "."],
    ]
    assert "b?" in drawn(CROSS, HALF, "txt").decode()
    assert draw_text(CROSS, SOLVED, Screen(4, 4)) is None


def test_a_name_stays_text():
    board = routing.Board([[[1, 1, 1]]], [("<&", (0, 0, 0), (0, 0, 2))])
    assert "<&" in words(drawn(board, None, "svg", title="<b>"))
    assert b"\x1b" not in drawn(routing.Board(board.prices, [("\x1b[2J", (0, 0, 0), (0, 0, 2))]), None, "txt")


def test_a_maze_is_drawn_with_its_nets():
    maze, nets = mk.parse("S.#\n#.E"), [((0, 0), (1, 2))]
    assert "1 of 1 net routed" in words(drawn(maze, routing.route(maze, nets), "svg", nets=nets))


@pytest.mark.parametrize(
    ("found", "name", "message"),
    [
        (None, "a.gif", "what routing.route returned"),
        (SOLVED, "a.bmp", "must end in"),
        (routing.Routing("solved", (STRAIGHT,), 3), "a.png", "another board"),
        (routing.Routing("solved", (OVER, STRAIGHT), 3), "a.txt", "another board"),
    ],
)
def test_what_cannot_be_drawn_leaves_no_file(tmp_path, found, name, message):
    with pytest.raises(mk.MazeError, match=message):
        routing.draw(CROSS, tmp_path / name, found)
    assert not list(tmp_path.iterdir())
