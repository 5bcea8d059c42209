import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazekit import Maze, MazeError, draw
from mazekit.render.terminal import Label, Screen, can_encode, draw_text

N, S, W, E, UP, DOWN = 1, 2, 4, 8, 16, 32
PLAIN = Screen(unicode=False)


def picture(*args, **options):
    return draw_text(*args, **options).split("\n\n")[0].split("\n")


def test_thin_walls_are_joined_and_doors_are_open():
    maze = Maze(exits=[[N | E, W | S], [0, N]], start=(0, 0), goals=[(1, 1)])
    assert picture(maze, [(0, 0), (0, 1), (1, 1)]) == [
        "╷   ╶───┐",
        "│ S━━━┓ │",
        "├───┐ ┃ │",
        "│   │ E │",
        "└───┴───┘",
    ]


def test_one_way_links_point_the_way_that_is_open():
    maze = Maze(exits=[[E, S], [N, W]])
    assert picture(maze, screen=PLAIN) == ["+-------+", "|   >   |", "| ^   v |", "|   <   |", "+-------+"]
    assert "one way" in draw_text(maze)


def test_cell_costs_are_all_shown_and_infinity_is_a_block():
    assert picture(Maze(costs=[[2, 0.5, np.inf, 1200]]))[1] == "│ 2   0.5 │████│1200│"


def test_move_costs_are_shown_along_the_route():
    prices = np.arange(12).reshape(1, 3, 4)
    assert re.findall(r"\d+", draw_text(Maze(move_costs=prices), [(0, 0), (0, 1), (0, 2)])) == ["3", "7"]


def test_changes_of_floor_are_marked_even_at_the_start():
    route = [(0, 0, 0), (1, 0, 0), (1, 0, 1), (1, 0, 2), (0, 0, 2), (0, 0, 3)]
    assert picture(Maze(shape=(2, 1, 4)), route) == [
        "level 0      level 1",
        "┌────────┐   ┌────────┐",
        "│S▲  ●━E │   │●━━━▼   │",
        "└────────┘   └────────┘",
    ]


def test_links_between_floors_are_shown_only_where_they_work():
    exits = np.full((2, 1, 3), W | E)
    exits[:, 0, 0] |= UP  # on the top floor this leads nowhere
    exits[1, 0, 2] |= DOWN
    assert picture(Maze(exits=exits))[2] == "│△     │   │    ▽ │"


@pytest.mark.parametrize(("costs", "middle"), [(None, "│  •   │"), (np.full((3, 3), 2), "│   ╲       │")])
def test_diagonal_moves(costs, middle):
    assert middle in picture(Maze(shape=(3, 3), costs=costs), [(0, 0), (1, 1), (2, 2)])


def test_marks_get_a_legend_and_do_not_hide_the_ends():
    maze = Maze(shape=(1, 3), start=(0, 0))
    assert draw_text(maze, marks=[Label([(0, 0), (0, 2)], "x", "dead end")]).endswith(
        "│S   x │\n└──────┘\n\nS start   x dead end"
    )


def test_floors_wrap_and_a_drawing_that_cannot_fit_is_refused():
    maze = Maze(blocked=np.ones((4, 5, 10), bool))
    assert draw_text(maze, screen=Screen(width=70)).count("level 0                level 1\n") == 1
    assert draw_text(maze, screen=Screen(width=19)) is None
    assert draw_text(maze, screen=Screen(width=20, height=20)) is None


def test_a_route_outside_the_maze_is_refused():
    with pytest.raises(MazeError, match="outside"):
        draw_text(Maze(shape=(2, 2)), [(0, 0), (-1, 0)])


def test_encodings():
    assert [can_encode(name) for name in ("utf-8", "ascii", "cp437", "nonsense")] == [
        True,
        False,
        False,
        False,
    ]


@settings(max_examples=60)
@given(st.lists(st.integers(1, 6), min_size=2, max_size=3), st.integers(0, 10**6), st.integers(40, 90))
def test_any_maze_fits_and_colour_changes_no_character(shape, seed, width):
    random = np.random.default_rng(seed)
    fields = {
        "blocked": random.random(shape) < 0.3,
        "exits": random.integers(4 ** len(shape), size=shape),
        "costs": random.integers(0, 20, size=shape),
    }
    maze = Maze(shape=shape, **{name: array for name, array in fields.items() if random.random() < 0.5})
    screen = Screen(width=width)
    text = draw_text(maze, screen=screen)
    assert all(len(line) <= width for line in text.split("\n"))
    assert re.sub(r"\x1b\[[\d;]+m", "", draw_text(maze, screen=screen._replace(colour=True))) == text
    assert draw_text(maze, screen=screen._replace(unicode=False)).isascii()


def test_a_saved_drawing_may_be_wider_than_any_screen(tmp_path):
    draw(Maze(blocked=np.ones((1, 500), bool)), tmp_path / "wide.TXT")
    assert (tmp_path / "wide.TXT").read_text(encoding="utf-8") == "█" * 1000 + "\n"
