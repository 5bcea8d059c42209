"""The paper options of `generate` and `draw`."""

from pathlib import Path

import pytest
from pdf_measures import assert_printable, measure

PAGE = [
    "--paper",
    "8x10in",
    "--bleed",
    "9pt",
    "--ink",
    "black",
    "--no-credit",
    "--title",
    "Hi",
    "--answer-key",
]


def test_generate_and_draw_print_the_same_pages(mazekit):
    assert mazekit("generate", "9x7", "--seed", "1", "-o", "made.pdf", *PAGE).status == 0
    mazekit("generate", "9x7", "--seed", "1", "-o", "maze.json")
    assert mazekit("draw", "maze.json", "-o", "drawn.pdf", *PAGE).status == 0
    assert Path("made.pdf").read_bytes() == Path("drawn.pdf").read_bytes()
    found = measure("made.pdf")
    assert found.sizes == [(594, 738)] * 2
    assert found.colours == {"#000000", "#ffffff"}
    assert found.texts[0] == "Hi"


def test_a_generated_pdf_is_an_a4_page(mazekit):
    mazekit("generate", "20x30", "--seed", "1", "-o", "maze.pdf")
    found = measure("maze.pdf")
    assert sorted(found.sizes[0]) == pytest.approx([595.28, 841.89], abs=0.01)
    assert_printable(found)


def test_a_maze_too_large_for_a4_is_refused_only_if_paper_was_asked_for(mazekit):
    asked = mazekit("generate", "3x400", "--paper", "a4", "-o", "maze.pdf")
    assert (asked.status, "does not fit" in asked.err, Path("maze.pdf").exists()) == (2, True, False)
    unasked = mazekit("generate", "3x400", "-o", "maze.pdf")
    assert (unasked.status, "too large for A4" in unasked.err) == (0, True)
    assert measure("maze.pdf").sizes[0][0] > 1000


@pytest.mark.parametrize(
    "line",
    [
        "generate 5x5 --paper a4",
        "generate 5x5 --ink black -o maze.png",
        "generate 5x5 --title Hi -o maze.json",
        "draw open.txt --answer-key -o maze.gif",
    ],
)
def test_an_option_that_would_do_nothing_is_refused(mazekit, line):
    result = mazekit(*line.split())
    assert (result.status, "ends in .pdf" in result.err) == (2, True)
