"""One slip in a text, as typing and pasting make them, and what a reader has to say about it."""

from hypothesis import strategies as st

import mazekit as mk

STRAYS = "#.-_ 012SEx?|,:"
REMARKS = ["  <- exit", " top row", " // here", " 7"]


@st.composite
def damaged(draw, text, strays=STRAYS):
    """The text with one character or one line changed, added or lost."""
    lines = text.split("\n")
    index = draw(st.sampled_from([index for index, line in enumerate(lines) if line]))
    line = lines[index]
    at = draw(st.integers(0, len(line) - 1))
    stray = draw(st.sampled_from(sorted({*strays, *text} - {"\n"})))
    slips = [
        [line[:at] + stray + line[at + 1 :]],
        [line[:at] + stray + line[at:]],
        [line + stray],
        [line[:at] + line[at + 1 :]],
        [line[:at]],
        [line[:at], line[at:]],
        [line + draw(st.sampled_from(REMARKS))],
        [line, line],
        [],
    ]
    lines[index : index + 1] = draw(st.sampled_from(slips))
    return "\n".join(lines)


def read_quietly(text, **options):
    """The maze, or None if the reader refuses the text or warns of it."""
    try:
        maze = mk.parse(text, **options)
    except mk.MazeError:
        return None
    return None if maze.source.warnings else maze
