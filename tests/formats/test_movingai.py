import numpy as np
import pytest
from hypothesis import given
from strategies import mazes

import mazekit as mk
from mazekit.formats import encode

HEAD = "type octile\nheight 2\nwidth 3\nmap\n"


@pytest.mark.parametrize("text", ["{}", "My map\n\n{}\nDrawn by me\n", "\ufeff{}\n\n"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_symbols_and_axes(text, ending):
    flat = mk.parse(text.format(HEAD + ".GS\n@OT").replace("\n", ending))
    assert flat == mk.Maze(blocked=[[0, 0, 0], [1, 1, 1]], diagonal=True)
    deep = mk.parse(text.format("voxel 4 3 2\n3 2 0\n0 1 1").replace("\n", ending))
    assert (deep.shape, deep.diagonal, deep.source.format) == ((2, 3, 4), True, "movingai")
    assert np.argwhere(deep.blocked).tolist() == [[0, 2, 3], [1, 1, 0]]


def test_water_cannot_be_entered_from_land():
    maze = mk.parse(HEAD + ".WW\n..W")
    assert mk.solve(maze, (1, 2), (0, 0))
    assert mk.solve(maze, (1, 2), (0, 1))
    assert not mk.solve(maze, (0, 0), (0, 1))
    with pytest.raises(mk.MazeError, match="one-way"):
        encode(maze, "movingai")


@given(maze=mazes(walls=["none"], costs=["none"], diagonal=[True]))
def test_round_trip(maze):
    bare = mk.Maze(blocked=maze.blocked, diagonal=True)
    assert mk.parse(encode(bare, "movingai")) == bare


def test_a_maze_does_not_quietly_gain_diagonal_moves():
    with pytest.raises(mk.MazeError, match="diagonal"):
        encode(mk.Maze(blocked=[[0, 0], [0, 0]]), "movingai")


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (HEAD + "...\n..", 6, "2 cells, expected 3"),
        (HEAD + "...", 5, "height 2"),
        (HEAD + "...\n...\nTTT", 7, "height 2"),
        (HEAD + "...\n.x.", 6, "unknown symbol 'x'"),
        (HEAD.replace("octile", "hex") + "...\n...", 1, "type octile"),
        ("type octile\nheight 2\nmap\n...", 3, "width N"),
        ("type octile\nheight 99999\nwidth 99999\nmap\n", 3, "limit"),
        ("type octile\nheight 2", 2, "ends before"),
        ("voxel 2 2\n", 1, "X Y Z"),
        ("voxel 9999 9999 9999\n", 1, "limit"),
        ("voxel 2 2 3\n0 0 2\n2 0 0", 3, "outside"),
        ("voxel 2 2 2\n0 0 -1", 2, "x y z"),
        ("voxel 2 2 2\n0 0 1\n1 0", 3, "x y z"),
        ("version 1\n0\ta.map\t3\t2\t0\t0\t1\t1\t1.41421", None, "mazekit scenarios"),
    ],
)
def test_faults_name_their_line(text, line, message):
    with pytest.raises(mk.FormatError, match=message) as caught:
        mk.parse(text)
    assert caught.value.line == line
