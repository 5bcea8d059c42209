"""One slip in a maze of blocks gives the same maze, a warning, a refusal, or the maze that is now drawn."""

import re

import numpy as np
from formats.damage import damaged, read_quietly
from formats.test_typed_styles import STYLES, WALLED_STYLES, digits, page, spaces, spelt
from hypothesis import given, settings
from hypothesis import strategies as st

import mazekit as mk
from mazekit.formats import encode

ANY_MAZE = STYLES | {
    "plain": lambda rows: page("{}", rows),
    "titled": lambda rows: "My maze\n```\n" + page("{}", rows) + "```\nGood luck!",
    "spaced": lambda rows: page("{}", rows, " "),
    "dashes": lambda rows: page("{}", spelt(rows, *"#-SE"), " "),
    "sheet": lambda rows: page("{}", rows, ","),
    "matrix": lambda rows: page("{}", digits(rows), " "),
    "packed matrix": lambda rows: page("{}", digits(rows)),
    "matrix sheet": lambda rows: page("{}", digits(rows), ","),
    "java": lambda rows: "int[][] maze = {\n" + page("  {{{}}},", digits(rows), ", ") + "};",
}
WALLED = WALLED_STYLES | {
    "spaces": lambda rows: page("{}", spaces(rows)),
    "a to b": lambda rows: page("{}", spelt(rows, *"# AB")),
    "pacman": lambda rows: page("{}", spelt(rows, *"% P.")),
}
ALL = ANY_MAZE | WALLED
# The symbols that mean the same, whichever a style uses. Any other is punctuation or a label.
MEANINGS = {"#": "#%1█■⬛🧱", ".": ".-_0□⬜", "S": "SsPA2🟢", "E": "EeGgFfB3🏁"}
MEANING = {symbol: meaning for meaning, symbols in MEANINGS.items() for symbol in symbols}


@st.composite
def drawings(draw):
    """A style's name, and rows that it can hold."""
    name = draw(st.sampled_from(sorted(ALL)))
    height, width = draw(st.integers(4, 6)), draw(st.integers(4, 7))
    rng = draw(st.randoms(use_true_random=True))
    cells = [*"SE###...", *rng.choices("#..", k=height * width - 8)]
    rng.shuffle(cells)
    rows = ["".join(cells[at : at + width]) for at in range(0, len(cells), width)]
    if name in WALLED or name == "markdown with empty cells" or draw(st.booleans()):
        rows = ["#" * (width + 2), *(f"#{row}#" for row in rows), "#" * (width + 2)]
    return name, rows


def rows_of(maze):
    cells = np.where(maze.blocked, "#", ".")
    if maze.goals is not None:
        cells[tuple(maze.goals.T)] = "E"
    if maze.start is not None:
        cells[maze.start] = "S"
    return ["".join(row) for row in cells.reshape(-1, maze.shape[-1])]


def meant(text):
    """The cells of each line, however they are spelt, without the code and comments round them."""
    text = re.sub(r"(?m)(?:maze|li|new|vec|\.toC)[\w.]*|,  # .*|^[-+:| ]*(?:---|\+-|-\+)[-+:| ]*$", "", text)
    lines = ("".join(MEANING.get(mark, "") for mark in line) for line in text.split("\n"))
    return [line for line in lines if line]


def draws(text, maze, name):
    """Whether the text is this maze in its style or a plain one, where a space may be floor."""
    if name == "pacman":
        text = re.sub("[1-4G]", " ", text)  # players and ghosts
    rows = rows_of(maze)
    if "S" not in "".join(meant(text)):  # the ends are gaps
        rows = [re.sub("[SE]", ".", row) for row in rows]
    return any(
        meant(text.replace(" ", gap)) == meant(ALL[style](rows).replace(" ", gap))
        for style in (name, "spaces")
        for gap in ("", ".")
    )


def differs_by_a_row(slipped, text, maze, name, rows):
    """Whether a whole row was lost or repeated, and the maze with it; labels and rules need not follow."""
    read = rows_of(maze)
    if "empty header" in name and read[-len(rows) :] == rows:
        return True  # the header or its rule is now a row
    edits = [rows[:at] + [row] * times + rows[at + 1 :] for at, row in enumerate(rows) for times in (0, 2)]
    changed = "".join(set(slipped.split("\n")) - set(text.split("\n")))
    if re.search("numbered|lettered|labels", name):
        changed = re.sub(r"^\W*\w", "", changed)
    return read in edits and not meant(changed)


@given(drawings(), st.data())
@settings(max_examples=300)
def test_a_slip_in_a_drawing_or_matrix_is_never_misread_in_silence(drawing, data):
    name, rows = drawing
    text = ALL[name](rows)
    clean = read_quietly(text)
    assert clean is not None
    assert rows_of(clean) == rows
    slipped = data.draw(damaged(text))
    maze = read_quietly(slipped)
    if maze is not None and maze != clean:
        assert draws(slipped, maze, name) or differs_by_a_row(slipped, text, maze, name, rows)


def cube(blocked):
    blocked[0, 0, 0] = blocked[-1, -1, -1] = False
    return mk.Maze(blocked=blocked)


SIZED = {
    "cube": cube,
    "levels": lambda blocked: cube(blocked).replace(start=(0, 0, 0)),
    "movingai": lambda blocked: mk.Maze(blocked=blocked[0], diagonal=True),
    "movingai voxels": lambda blocked: mk.Maze(blocked=blocked[:2, :3], diagonal=True),
}


def content(text, name):
    """What a file in a format says, whatever its spacing, order of voxels, separators and synonyms."""
    if name == "movingai voxels":
        return {tuple(map(int, line.split()[-3:])) for line in text.split("\n") if line.strip()}
    if name == "levels":
        text = re.sub(r"\b0(?=[0-9])", "", text)
        text = "\n".join(line for line in text.split("\n") if "-" not in line).replace("#", "!")
    return "".join(mark for mark in text if mark not in " \n,|").translate(str.maketrans("SgwtoT", "...@@@"))


@given(st.sampled_from(sorted(SIZED)), st.sampled_from([(5, 5, 5), (2, 4, 6)]), st.integers(0, 99), st.data())
@settings(max_examples=100)
def test_a_slip_in_a_format_with_a_size_is_never_misread_in_silence(name, shape, seed, data):
    format = name.split()[0]
    text = encode(SIZED[name](np.random.default_rng(seed).random(shape) < 0.4), format, lossy=True).decode()
    clean = read_quietly(text)
    assert clean is not None
    slipped = data.draw(damaged(text))
    maze = read_quietly(slipped)
    if maze is not None and maze != clean:
        assert content(
            encode(maze.replace(exits=None) if maze.diagonal else maze, format).decode(), name
        ) == content(slipped, name)
