import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import thin_walls

import mazekit as mk
from mazekit.cli import run
from mazekit.formats import encode

CENTRE = [(7, 7), (7, 8), (8, 7), (8, 8)]
CONTEST = mk.generate((16, 16), seed=3).replace(start=(15, 0), goals=CENTRE)


def cells(exits):
    """x, y, and whether there is a wall to the north, east, south and west."""
    rows, cols = exits.shape
    for x in range(cols):
        for y in range(rows):
            yield x, y, *(int(not exits[rows - 1 - y, x] & way) for way in (1, 8, 2, 4))


def numbers(exits):
    return "".join(" ".join(map(str, cell)) + "\n" for cell in cells(exits))


def binary(exits):
    return bytes(north + 2 * east + 4 * south + 8 * west for _, _, north, east, south, west in cells(exits))


@given(shape=st.tuples(st.integers(2, 9), st.integers(1, 9)), seed=st.integers(0, 999))
def test_numbers_in_any_order(shape, seed):
    exits = thin_walls(np.random.default_rng(seed), shape)
    lines = numbers(exits).splitlines()
    random.Random(seed).shuffle(lines)
    maze = mk.parse("\n".join(lines))
    assert (maze.source.format, maze.start) == ("micromouse", (shape[0] - 1, 0))
    assert np.array_equal(maze.exits, exits)
    assert len(maze.goals) == (2 - shape[0] % 2) * (2 - shape[1] % 2)
    assert encode(maze, "micromouse", path="a.num").decode() == numbers(exits)


@given(side=st.sampled_from([16, 32]), seed=st.integers(0, 999), flags=st.sampled_from([0, 0x10, 0xF0]))
def test_bytes(side, seed, flags):
    exits = thin_walls(np.random.default_rng(seed), (side, side))
    maze = mk.parse(bytes(byte | flags for byte in binary(exits)))
    assert np.array_equal(maze.exits, exits) and "assumed" in maze.source.warnings[0]
    assert encode(maze, "micromouse", path="a.maz") == binary(exits)


def test_text_of_256_bytes_is_still_text():
    assert mk.parse(b"S.#\n#.E\n".ljust(256, b"\n")).source.format == "ascii"
    with pytest.raises(mk.FormatError, match="empty"):
        mk.parse(b"\n" * 256)


def test_a_matrix_six_wide_is_still_a_matrix():
    assert mk.parse("2 0 1 0 0 0\n0 0 0 1 1 1\n1 3 0 0 0 1").source.format == "matrix"


@pytest.mark.parametrize("post", "o+")
def test_drawings(post):
    marked = encode(CONTEST, "micromouse").decode().replace("o", post)
    for text, warnings in ((marked, 0), (marked.replace("S", " ").replace("G", " "), 1)):
        maze = mk.parse(text)
        assert (maze, maze.source.format, len(maze.source.warnings)) == (CONTEST, "micromouse", warnings)


def test_plus_posts_imply_ends_only_at_a_contest_size():
    bare = encode(mk.generate((5, 5), seed=1).replace(start=None, goals=None), "micromouse")
    assert mk.parse(bare).goals.tolist() == [[2, 2]]
    with pytest.raises(mk.FormatError, match="--start"):
        mk.parse(bare.replace(b"o", b"+"))


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        ("0 0 1 0 1 1\n1 0 1 1 1 1", 2, "lines 1 and 2 disagree about their wall: the cell x=1, y=0 has it"),
        (numbers(CONTEST.exits) + "0 1 1 1 1 1", 257, "second line.*line 2"),
        (numbers(CONTEST.exits).replace("\n9 9 ", "\n9 9 7 "), 154, "expected 'X Y N E S W'"),
        (numbers(CONTEST.exits)[:-14], None, "no line for the cell x=15, y=15"),
        (numbers(CONTEST.exits) + "99999999 99999999 1 1 1 1", 257, "limit"),
        (bytes([binary(CONTEST.exits)[0] ^ 2]) + binary(CONTEST.exits)[1:], None, "bytes 0 and 16 disagree"),
    ],
    ids=range(6),
)
def test_damage_is_named(data, line, cause):
    with pytest.raises(mk.FormatError, match=cause) as caught:
        mk.parse(data)
    assert caught.value.line == line


@pytest.mark.parametrize("name", ["a.maz", "a.num"])
def test_files_without_marks_refuse_to_move_the_ends(tmp_path, name):
    path = tmp_path / name
    with pytest.raises(mk.MazeError, match="lose this maze's start"):
        mk.write(CONTEST.replace(start=(0, 0)), path)
    mk.write(CONTEST, path)
    assert mk.read(path) == CONTEST
    assert run(["generate", "16x16", "--seed", "3", "-o", str(path)]) == 0
    assert mk.read(path) == CONTEST


def test_a_maze_file_is_not_written_under_a_pictures_name(tmp_path, capsys):
    assert run(["generate", "4x4", "--to", "walls", "-o", str(tmp_path / "a.png")]) == 2
    assert "picture's name" in capsys.readouterr().err
    with pytest.raises(mk.MazeError, match="picture's name"):
        mk.write(CONTEST, tmp_path / "a.PDF", format="json")
    assert not list(tmp_path.iterdir())


def test_a_small_cube_six_cells_wide_is_no_list_of_cells():
    cube = "2 6 1\n\n0 0 1 0 1 1\n0 1 1 1 1 1\n"
    assert mk.parse(cube, start=(0, 0, 2), goal=(0, 1, 5)).source.format == "cube"
