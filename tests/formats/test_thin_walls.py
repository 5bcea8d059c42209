from contextlib import suppress

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import thin_walls

import mazekit as mk
from mazekit.formats import encode
from mazekit.formats.base import UnclearEndsError
from mazekit.render.terminal import Screen, draw_text

N, S, W, E = 1, 2, 4, 8
LIGHT, HEAVY, DOUBLE = " ╵╷│╴┘┐┤╶└┌├─┴┬┼", " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋", " ║║║═╝╗╣═╚╔╠═╩╦╬"
ROUNDED, STUBBY = " ╵╷│╴╯╮┤╶╰╭├─┴┬┼", " │││─┘┐┤─└┌├─┴┬┼"
# The joints by the sides that they reach, a room's width and its height.
LINES = {
    **{f"posts {w}x{h}": ("+++|++++++++-+++", w, h) for w, h in ((1, 1), (2, 1), (3, 1), (5, 2), (4, 3))},
    **{
        f"box {joints[-1]}{joints[1]}{w}": (joints, w, 1) for joints in (LIGHT, HEAVY, DOUBLE) for w in (1, 3)
    },
    "rounded": (ROUNDED, 2, 1),
    "stubby": (STUBBY, 3, 1),
    "dots": ("...|........-...", 2, 1),
    "no posts": ("   |        -   ", 3, 1),
    "compact": (LIGHT, 1, 0),
}
STYLES = [*LINES, "underscores", "wide underscores"]
SMALL = "+--+--+--+\n|S    |  |\n+--+  +  +\n|       E|\n+--+--+--+\n"


def render(exits, style, marks=None):
    """A drawing made a character at a time, with trailing spaces stripped."""
    rows, cols = exits.shape

    def above(row, col):
        return 0 <= col < cols and not (exits[row, col] & N if row < rows else exits[row - 1, col] & S)

    def left(row, col):
        return 0 <= row < rows and not (exits[row, col] & W if col < cols else exits[row, col - 1] & E)

    lines = []
    if style in LINES:
        joints, width, height = LINES[style]
        for row in range(rows + 1):
            line = ""
            for col in range(cols + 1):
                reach = (
                    N * left(row - 1, col)
                    + S * left(row, col)
                    + W * above(row, col - 1)
                    + E * above(row, col)
                )
                line += joints[reach if joints[0] == " " and "-" not in joints else 0]
                line += (joints[W + E] if above(row, col) else " ") * width
            lines.append(line)
            for inner in range(height if row < rows else 0):
                texts = [(marks or {}).get((row, col), "") * (inner == 0) for col in range(cols + 1)]
                lines.append("".join(" " + text.center(width) for text in texts))
                for col in range(cols + 1):
                    at = col * (width + 1)
                    lines[-1] = (
                        lines[-1][:at] + joints[N + S] + lines[-1][at + 1 :] if left(row, col) else lines[-1]
                    )
    else:
        width = 1 if style == "underscores" else 3
        for row in range(-1, rows):
            parts = [
                ("|" if left(row, col) else " ") + " _"[above(row + 1, col)] * width
                for col in range(cols + 1)
            ]
            lines.append("".join(parts))
    return "\n".join(line.rstrip() for line in lines) + "\n"


@st.composite
def walls(draw, least=3):
    shape = draw(st.tuples(st.integers(least, 9), st.integers(least, 9)))
    return mk.generate(shape, algorithm="kruskal", seed=draw(st.integers(0, 9999))).exits.copy()


def shows_its_lattice(exits):
    """Without posts, a room's size is known only from the walls."""
    rows, cols = (np.flatnonzero((exits & way == 0).any(axis=axis)) for way, axis in ((N, 1), (W, 0)))
    return len(rows) == exits.shape[0] and len(cols) == exits.shape[1]


@pytest.mark.parametrize("style", STYLES)
@settings(max_examples=10)
@given(exits=walls(), data=st.data())
def test_gaps_are_the_ends_in_every_style(style, exits, data):
    assume(shows_its_lattice(exits))
    rows, cols = exits.shape
    if data.draw(st.booleans()) or style == "compact":
        doors = [((row, data.draw(st.integers(0, cols - 1))), way) for row, way in ((0, N), (rows - 1, S))]
    else:
        doors = [((0, 0), W), ((data.draw(st.integers(1, rows - 1)), cols - 1), E)]
    for room, way in doors:
        exits[room] |= way
    text = render(exits, style)
    if data.draw(st.booleans()):
        text = f"A maze in C++ (no. 3)\n---------\n\n{text}\nSolved in 12 steps | by me\n"
    assert mk.parse(text) == mk.Maze(exits=exits, start=doors[0][0], goals=[doors[1][0]])


@pytest.mark.parametrize("style", [name for name in LINES if name != "compact"])
@settings(max_examples=10)
@given(exits=walls(), route=st.sampled_from("*.ov "), ends=st.sampled_from(["SE", "sg", "SF", "AB"]))
def test_marks_and_routes_in_rooms(style, exits, route, ends):
    assume(shows_its_lattice(exits))
    maze = mk.Maze(exits=exits, start=(1, 0), goals=[(0, 2)])
    marks = dict.fromkeys(map(tuple, mk.solve(maze).path.tolist()), route) | {
        (1, 0): ends[0],
        (0, 2): ends[1],
    }
    read = mk.parse(render(exits, style, marks))
    assert (read, read.source.format, read.source.warnings) == (maze, "ascii", ())


@pytest.mark.parametrize("style", [name for name in LINES if name.startswith("posts")])
@settings(max_examples=25)
@given(shape=st.tuples(st.integers(1, 6), st.integers(1, 6)), seed=st.integers(0, 999), share=st.floats(0, 1))
def test_posts_show_the_rooms_however_few_the_walls(style, shape, seed, share):
    exits = thin_walls(np.random.default_rng(seed), shape, share)
    assert np.array_equal(mk.parse(render(exits, style), start=(0, 0), goals=[]).exits, exits)


@given(
    shape=st.tuples(st.integers(1, 7), st.integers(2, 7)) | st.tuples(*[st.integers(2, 4)] * 3),
    seed=st.integers(0, 999),
)
def test_a_generated_maze_comes_back(shape, seed):
    maze = mk.generate(shape, seed=seed, braid=0.2)
    assert mk.parse(encode(maze, "ascii")) == maze


@pytest.mark.parametrize("unicode", [True, False])
@pytest.mark.parametrize("shape", [(6, 7), (3, 5, 6)])
def test_the_terminal_drawing_can_be_pasted_back(shape, unicode):
    maze = mk.generate(shape, algorithm="kruskal", seed=4)
    path = mk.solve(maze).path if maze.ndim == 2 else None
    assert mk.parse(draw_text(maze, path, screen=Screen(unicode=unicode))) == maze


@pytest.mark.parametrize(
    ("text", "start", "goal"),
    [
        ("+-+E+\n|   |\n+S+-+", (0, 0), (0, 1)),
        ("+-+-+\nE   S\n+-+-+", (0, 1), (0, 0)),
        ("+--+--+\n\n+--+--+", (0, 0), (0, 1)),
        ("    +--+--+\nE         |\n    +--+  +\n    |       <- start\n    +--+--+", (1, 1), (0, 0)),
        ("   exit\n+--+  +\n|     |\n+  +--+\n ^", (0, 0), (0, 1)),
        ("+-----+-----+\n| END  START|\n+-----+-----+", (0, 1), (0, 0)),
        ("+ - + - +\n| E   S |\n+ - + - +", (0, 1), (0, 0)),
        ("+--+--+\n|   S |\n+  +--+", (0, 1), (0, 0)),
        (".--.  .\nI     I\n:  :--:", (0, 0), (0, 1)),
        (" _____\n|  _|S|\n|E____|", (0, 2), (1, 0)),
        ("+---------+\n| My maze |\n+---------+\n\n+-+-+\n|S E|\n+-+-+", (0, 0), (0, 1)),
        ("+##+--+\n|#####|\n+--+##+\n|   ##|\n+--+##+", (0, 0), (1, 1)),
        ("#---#---#\n| S   E |\n#---#---#", (0, 0), (0, 1)),
        (" --- ---\n| S |   |\n\n|     E |\n --- ---", (0, 0), (1, 1)),
        ("╔═══════╗\n║ S │ E ║\n║   ╵   ║\n║       ║\n╚═══════╝", (0, 0), (0, 1)),
        ("╔═╤═╗\n║S│E║\n║ ╵ ║\n║   ║\n╚═══╝", (0, 0), (0, 1)),
        ("+-+-+\n|   |\n+-+-+\n\nSolved:\n+-+-+\n|S*E|\n+-+-+", (0, 0), (0, 1)),
    ],
)
def test_ends(text, start, goal):
    maze = mk.parse(text)
    assert (maze.start, maze.goals.tolist()) == (start, [list(goal)]) and mk.solve(maze)


def test_floors():
    lower, upper = "+--+--+\n|S   U|\n+--+--+\n", "+--+--+\n|E   D|\n+--+--+\n"
    for text in (f"{lower}\n{upper}", f"Floor 1\n{lower}Floor 2\n{upper}", f"{upper}\n{lower}"):
        assert mk.solve(mk.parse(text)).moves == 3
    unmarked = mk.parse(f"{lower}\n{upper}".replace("U", " ").replace("D", " "))
    assert mk.solve(unmarked).moves == 1 and "no stairs" in unmarked.source.warnings[0]


def test_what_was_assumed_is_said():
    assert "thin walls are '+-|'" in mk.parse(SMALL).source.notes[0]
    assert "line 3: wall 1 is only partly" in mk.parse(SMALL.replace("+--+  +", "+- +  +")).source.warnings[0]
    assert "'7' taken as floor" in mk.parse(SMALL.replace("S ", "S7")).source.warnings[0]
    assert "hidden" in mk.parse(" _____\n|  _|S|\n|E____|").source.warnings[0]
    assert mk.parse(SMALL, wall="+-|").shape == (5, 10)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (SMALL.replace("S    |", "S   |"), 2, "column 6 is out of line"),
        (SMALL.replace("+--+  +  +", "+-+  +  +"), 3, "out of line"),
        (SMALL.replace("+--+  +  +", "+--+  +"), 3, "7 characters, expected 10"),
        (SMALL.replace("E|", "E|  |"), 4, "out of line"),
        ("+-----+\n|S   E|\n+-----+", 2, "one room.*--wall"),
        (SMALL + "|  |  |  |\n", 6, "no bottom wall"),
        (SMALL.replace("|       E|\n", ""), 4, "out of step"),
        ("+---+---+\n| S---+ |\n+---+   +\n| E---+ |\n+---+---+", 2, "if it is a route"),
        (SMALL.replace("E", "S"), 4, "second start.*line 2"),
        (SMALL + "\n+-+\n| |\n+-+", 7, "1x1 rooms.*2x3"),
        (" _______\n| |  _  |\n|_  |  |\n| |___| |\n|_______|", 3, "out of line"),
        (SMALL.replace("S", " ").replace("E", " "), None, "--start.*--goal"),
    ],
)
def test_damage_is_named(text, line, cause):
    with pytest.raises(mk.FormatError, match=cause) as caught:
        mk.parse(text)
    assert caught.value.line == line


def test_unclear_ends_keep_the_walls():
    with pytest.raises(UnclearEndsError, match="3 gaps") as caught:
        mk.parse("+ + + +\n| | | |\n+-+-+-+")
    assert caught.value.maze.shape == (1, 3)


@given(
    style=st.sampled_from(STYLES),
    place=st.integers(0, 400),
    cut=st.integers(0, 3) | st.integers(0, 200),
    typed=st.text("+-|_ \n\tSEUDo#┼│─┏", max_size=4),
)
def test_a_damaged_drawing_never_crashes(style, place, cut, typed):
    text = render(mk.generate((3, 3), seed=1).exits, style, {(0, 0): "S", (2, 2): "E"})
    place %= len(text)
    for name in (None, "ascii", "micromouse"):
        with suppress(mk.FormatError):
            assert mk.parse(text[:place] + typed + text[place + cut :], format=name).source is not None


@pytest.mark.parametrize(
    ("text", "start", "goals"),
    [
        ("%%%%%%\n%.G P%\n%o%% %\n%   .%\n%%%%%%", (1, 4), [[1, 1], [3, 4]]),
        ("%%%%\n%P.%\n%%%%", (1, 1), [[1, 2]]),
        ("#####\n#P..#\n#..G#\n#####", (1, 1), [[2, 3]]),
        ("+----+\n|S # |\n|#  E|\n+----+", (0, 0), [[1, 3]]),
        ("+------+\n| Maze |\n+------+\n#####\n#S E#\n#####", (1, 1), [[1, 3]]),
        ("###B#\n#   #\n#A###", (2, 1), [[0, 3]]),
        ("#####\n#####\n\n#####\n#####", (2, 0), [[2, 4]]),
        ("#####\n#   #\n## ##\n\n#####", (3, 0), [[3, 4]]),
    ],
)
def test_other_legends_for_blocks(text, start, goals):
    maze = mk.parse(text)
    assert (maze.start, maze.goals.tolist()) == (start, goals)
    assert any("Pacman" in note for note in maze.source.notes) == ("%" in text)


@pytest.mark.parametrize(
    "text",
    [
        "+---+---+---+\n| S---+ |   |\n+---+ | +   +\n|     +---E |\n+---+---+---+",
        "+-+-+-+\n|S-+| |\n+-+|+ +\n|  +-E|\n+-+-+-+",
        "+---+---+\n| S |   |\n+ | +   +\n| E     |\n+---+---+",
        # Its corners alone would pass for the posts of rooms half the size.
        "+---+---+\n|       |\n| S---+ |\n|     | |\n+---+ | +\n|     | |\n| E---+ |\n|       |\n+---+---+",
    ],
)
def test_a_route_may_be_drawn_with_the_walls_own_strokes(text):
    height = (text.count("\n")) // 2
    width = text.index("+", 1)
    bare = "\n".join(
        "".join(
            " " if (col % width and symbol in "+|") or (row % height and symbol == "-") else symbol
            for col, symbol in enumerate(line)
        )
        for row, line in enumerate(text.split("\n"))
    )
    maze = mk.parse(text)
    assert maze == mk.parse(bare) and maze.shape[0] == 2
    assert "a drawn route" in maze.source.notes[0]


def test_a_slipped_wall_is_not_taken_for_part_of_a_route():
    with pytest.raises(mk.FormatError):
        mk.parse("+---+---+---+\n| S---+|    |\n+---+ | +   +\n|     +---E |\n+---+---+---+")
