"""A maze of any tiling comes back as it was stored, or is refused: it never turns square."""

import copy
import io
import json
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, PngImagePlugin
from tiled_mazes import NAMES, tiled_maze

import mazekit as mk
from mazekit.formats import encode
from mazekit.formats.table import WRITABLE_NAMES
from mazekit.maze import tiling_of
from mazekit.render.writers.stamp import CHUNK, Stamp

every_tiling = pytest.mark.parametrize("name", NAMES)
CELL, MARGIN = 10, 7


def furnished(name, size, seed):
    """With loops, blocks, one-way passages and several goals."""
    maze, rng = tiled_maze(name, size, seed, braid=0.3), np.random.default_rng(seed)
    blocked, exits = maze.blocked | (rng.random(maze.shape) < 0.1), maze.exits.copy()
    blocked[maze.start] = False
    exits.flat[1] = 0
    return maze.replace(blocked=blocked, exits=exits, goals=rng.permutation(np.argwhere(~blocked))[:3])


def stamped(maze):
    """A blank PNG with the record that a drawing has."""
    height, width = (int(side * CELL) + 2 * MARGIN for side in tiling_of(maze).extent)
    image, notes, file = Image.new("RGB", (width, height), "white"), PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add(CHUNK, Stamp(maze, MARGIN, MARGIN, CELL, False).encode(image))
    image.save(file, "png", pnginfo=notes)
    return file.getvalue()


@every_tiling
@settings(max_examples=6)
@given(size=st.tuples(st.integers(2, 7), st.integers(2, 7)), seed=st.integers(0, 999))
def test_round_trips(name, size, seed):
    maze = furnished(name, size, seed)
    back = mk.parse(stamped(maze))
    assert back.replace(goals=maze.goals) == maze and sorted(back.goals.tolist()) == sorted(
        maze.goals.tolist()
    )
    maze = maze.replace(costs=np.random.default_rng(seed).integers(1, 9, maze.shape) / 2)
    for back in (mk.parse(encode(maze, "json")), pickle.loads(pickle.dumps(maze)), copy.deepcopy(maze)):
        assert back == maze and back.tiling == name
        assert (back.to_graph() != maze.to_graph()).nnz == 0


def test_only_another_tiling_needs_json_version_2():
    square, hexagonal = (
        json.loads(encode(mk.Maze(shape=(2, 2), tiling=t), "json")) for t in ("square", "hex")
    )
    assert square["version"] == 1 and "tiling" not in square
    assert (hexagonal["version"], hexagonal["tiling"]) == (2, "hex")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"tiling": "octagon"}, "hex, triangle"),
        ({"tiling": ["hex"]}, "tiling"),
        ({"tiling": "round"}, "a row for each"),
        ({"tiling": "weave"}, "2 x rows x cols"),
        ({"version": 1}, "tiling"),
        ({"diagonal": True}, "square cells"),
    ],
)
def test_json_that_misdescribes_its_tiling_is_refused(change, cause):
    fields = json.loads(encode(mk.Maze(shape=(3, 3), tiling="hex", start=(0, 0), goals=[(2, 2)]), "json"))
    with pytest.raises(mk.FormatError, match=cause):
        mk.parse(json.dumps(fields | change))


@every_tiling
def test_ends_given_for_a_png_are_pixels(name):
    maze = tiled_maze(name, 5, 1)
    cell = tuple(np.argwhere(~maze.blocked)[6].tolist())
    pixel = tuple((maze.centres()[cell] * CELL + MARGIN).astype(int).tolist())
    assert mk.parse(stamped(maze), start=pixel).start == cell


@every_tiling
def test_other_formats_and_blocks_refuse_even_a_lossy_write(name, tmp_path):
    maze = tiled_maze(name, 4, 1)
    for format in set(WRITABLE_NAMES) - {"json"}:
        with pytest.raises(mk.MazeError, match=r"only square cells.*write json"):
            mk.write(maze, tmp_path / "maze", format=format, lossy=True)
    for file in ("maze.txt", "maze.csv", "maze.maz", "maze.npy"):
        with pytest.raises(mk.MazeError, match="only square cells"):
            mk.write(maze, tmp_path / file, lossy=True)
    with pytest.raises(mk.MazeError, match="blocks are square"):
        mk.write(maze, tmp_path / "maze.json", blocks=True, lossy=True)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("format", ["walls", "levels", "matrix"])
def test_the_readers_of_the_classic_commands_refuse(format):
    maze = mk.Maze(blocked=[[0, 1], [0, 0]], tiling="hex", start=(0, 0), goals=[(1, 1)])
    for data in (encode(maze, "json"), stamped(maze)):
        with pytest.raises(mk.FormatError):
            mk.parse(data, format=format)
