"""What the commands say and make when the maze is a picture, or its ends are unclear."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from rings import SIDE, draw_rings

import mazekit as mk

ENDS = ("--start", "200,200", "--goal", "200,350")


def test_a_lattice_is_solved_in_cells_and_traced_in_pixels(mazekit):
    maze = mk.generate((9, 12), seed=2)
    mk.draw(maze, "scan.png")
    (report,) = mazekit("solve", "scan.png", "--json", "-o", "solved.png").reports
    assert (report["lattice"], report["moves"]) == (True, mk.solve(maze).moves)
    solved = np.asarray(Image.open("solved.png"))
    assert solved.shape == np.shape(Image.open("scan.png"))
    halfway = np.add(report["trace"][1:-2], report["trace"][2:-1]) // 2
    assert (solved[tuple(halfway.T)] == (0x2F, 0x80, 0xDE)).all(axis=1).mean() > 0.8
    assert "from pixel" in mazekit("solve", "scan.png").out


def test_pixels_are_called_pixels(mazekit):
    draw_rings("rings.png")
    result = mazekit("solve", "rings.png", *ENDS)
    assert result.status == 0
    assert "on the picture's pixels" in result.out
    assert "moves" not in result.out
    assert "-o FILE.png" in result.err
    assert "count pixels" in mazekit("info", "rings.png", *ENDS).err


def test_no_route_on_pixels_lists_no_walls(mazekit):
    draw_rings("rings.png", shut=True)
    result = mazekit("solve", "rings.png", *ENDS, "-o", "why.png")
    assert result.status == 1
    assert [line.split()[0] for line in result.out.splitlines()] == ["rings.png:", "No", "Explored", "Saved"]
    assert "wall in the way is at pixel" in result.err
    assert Image.open("why.png").width == SIDE


@pytest.mark.parametrize("name", ["rings.png", "bare.txt"])
def test_only_a_search_needs_the_ends(mazekit, name):
    draw_rings("rings.png")
    Path("bare.txt").write_text("#####\n#...#\n#.#.#\n#####\n")
    for command in (["convert", name, "out.json"], ["draw", name, "-o", "out.png"], ["info", name]):
        (report,) = mazekit(*command, "--json").reports
        assert report["status"] == "ok"
        assert any("--start" in warning for warning in report["warnings"])
    assert mk.read("out.json").start is None
    for command in (["solve", name], ["draw", name, "--solution", "-o", "no.png"]):
        result = mazekit(*command)
        assert result.status == 2
        assert "--start" in result.err
