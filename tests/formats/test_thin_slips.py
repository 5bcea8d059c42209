"""A slip in a maze with thin walls gives the same maze, a warning, a refusal, or what the text now draws."""

import re

import numpy as np
import pytest
from formats.damage import damaged, read_quietly
from formats.test_thin_walls import LINES, N, S, render, shows_its_lattice
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import mazekit as mk
from mazekit.formats import encode

BOX = "┌───┬───────┐\n│ S │       │\n│   ╵   ╷   │\n│       │ E │\n└───────┴───┘\n"
POSTS = "+--+--+--+\n|S |     |\n+  +  +  +\n|     | E|\n+--+--+--+\n"


def strokes(text):
    """Without the symbols that mark an end or a route, which may stand in any room or gap."""
    lines = re.sub(r"[SEx.:]", " ", text).rstrip().split("\n")
    if not text.isascii():  # people cut a gap in the outer wall without redrawing its joints
        lines[::2] = [line[1:20] for line in lines[::2]]
        for edge in (0, -1):
            lines[edge] = lines[edge][1::4]
    return [line.rstrip() for line in lines]


@pytest.mark.parametrize(
    "style", ["posts 1x1", "posts 3x1", "posts 5x2", "box ┼╵3", "no posts", "underscores", "wide underscores"]
)
@settings(max_examples=40)
@given(seed=st.integers(0, 99), marked=st.booleans(), data=st.data())
def test_a_slip_in_a_drawing(style, seed, marked, data):
    exits = mk.generate((4, 5), algorithm="kruskal", seed=seed).exits.copy()
    assume(shows_its_lattice(exits))
    marks = {(1, 0): "S", (2, 3): "E"} if marked and style in LINES else None
    if marks is None:
        exits[0, 1] |= N
        exits[-1, 3] |= S
    text = render(exits, style, marks)
    assert np.array_equal(read_quietly(text).exits, exits)
    slipped = data.draw(damaged(text))
    maze = read_quietly(slipped)
    if maze is not None and not np.array_equal(maze.exits, exits):
        assert strokes(render(maze.exits, style)) == strokes(slipped)


@given(seed=st.integers(0, 99), data=st.data())
def test_a_slip_in_micromouse_numbers(seed, data):
    maze = mk.generate((3, 3), seed=seed).replace(start=(2, 0), goals=[(1, 1)])
    slipped = data.draw(damaged(encode(maze, "micromouse", path="a.num").decode()))
    read = read_quietly(slipped, start=(2, 0), goal=(1, 1))
    if read is not None:  # only the outer wall is stated once, and no move crosses it
        assert encode(read, "micromouse", path="a.num") == encode(maze, "micromouse", path="a.num")


@given(text=damaged("2 0 1 1 0\n0 0 dr 2 1.5\n0 1 u 3\n1 0 l -4\n1 1\n"))
def test_a_slip_in_the_walls_format(text):
    if (maze := read_quietly(text)) is not None:
        header, *cells = (line.replace(",", " ").split() for line in text.splitlines() if line.strip())
        assert [maze.shape[0], *maze.start[::-1], *maze.goals[0, ::-1]] == list(map(int, header))
        stated = {
            (int(cell[1]), int(cell[0]), "udlr".index(side)): float(weight)
            for cell in cells
            for side, weight in zip("".join(cell[2:3]), cell[3:], strict=True)
        }
        opened = np.argwhere(maze.exits[..., None] >> np.arange(4) & 1).tolist()
        assert {way: maze.move_costs[way] for way in map(tuple, opened)} == stated


@pytest.mark.parametrize(
    ("text", "old", "new", "remark"),
    [
        (BOX, "│ S │", "│ S  ", "line 1, column 5: a joint leads to a wall"),
        (BOX, "│   ╵   ╷   │", "│   ╵   ╷", "line 3, column 13: the line stops short"),
        (POSTS, "|S |", "|S -", "line 2, column 4: a lone stroke"),
        (POSTS, "|S |     |", "|S", "line 2 stops short"),
        (" _ _ _\n|   | |\n| |_  |\n|_ _ _|", "\n|_ _ _|", "\n\n|_ _ _|", "blank line above line 5"),
    ],
)
def test_a_slip_is_reported_with_its_place(text, old, new, remark):
    ends = {"start": (0, 0), "goal": (1, 2)}
    assert read_quietly(text, **ends) is not None
    assert remark in " ".join(mk.parse(text.replace(old, new), **ends).source.warnings)


def test_one_stroke_does_not_quietly_halve_the_rooms():
    text = " --- --- --- ---\n| S |   |   |   |\n\n|   |   |   | E |\n --- --- --- ---\n"
    text = text.replace("\n\n", "\n         ---\n")
    assert read_quietly(text).shape == (2, 4)
    assert (
        "line 4, column 3: this stroke alone"
        in mk.parse(text.replace("\n|   |", "\n| | |")).source.warnings[0]
    )


@pytest.mark.parametrize("bar", "│|")
def test_box_posts_may_have_hyphens_between_them(bar):
    text = "┌--┬--┬--┐\n|S |     |\n├  ┼  ┼  ┤\n|     | E|\n└--┴--┴--┘\n".replace("|", bar)
    assert read_quietly(text) == mk.parse(POSTS)


def test_a_lone_at_sign_is_the_start_and_several_are_a_route():
    assert read_quietly(POSTS.replace("S", "@")) == mk.parse(POSTS)
    assert read_quietly(POSTS.replace("|     |", "|@  @ |")) == mk.parse(POSTS)


def test_links_among_blocks_are_not_walls():
    text = "#######\n#S-O-O#\n#|###|#\n#O-O#E#\n#######"
    with pytest.raises(mk.FormatError, match="--wall"):
        mk.parse(text)
    assert mk.solve(mk.parse(text, wall="#")).cost == 6
