"""Pictures as files: their kinds, modes and damage, and our own drawings."""

import io
import json
import pickle
import struct
import zlib

import numpy as np
import pytest
from formats.painting import paint, random_tiles, saved, tiles_of
from PIL import Image, ImageDraw, ImageOps
from PIL.PngImagePlugin import PngInfo

import mazekit as mk
from mazekit.formats.base import UnclearEndsError
from mazekit.render.writers import stamp

TILES = random_tiles(7, 9, seed=1)
IMAGE = paint(TILES, 14, 2)
GREY = IMAGE.convert("L")


def only_alpha(colour):
    image = Image.new("RGBA", IMAGE.size, colour)
    image.putalpha(ImageOps.invert(GREY))
    return image


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(IMAGE.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)


FILES = {
    **{kind: lambda kind=kind: saved(IMAGE, kind) for kind in ("PNG", "JPEG", "GIF", "BMP", "WEBP")},
    "one bit": lambda: saved(IMAGE.convert("1")),
    "16 bits": lambda: saved(Image.fromarray(np.asarray(GREY).astype(np.uint16) * 200 + 5000)),
    "CMYK": lambda: saved(IMAGE.convert("CMYK"), "JPEG"),
    "black in alpha": lambda: saved(only_alpha("black")),
    "white in alpha": lambda: saved(only_alpha("white")),
    "transparent colour": lambda: saved(GREY.convert("P"), "GIF", transparency=255),
    "EXIF": turned,
}


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_gives_the_same_walls(name):
    maze = mk.parse(FILES[name]())
    assert np.array_equal(tiles_of(maze), TILES[1:-1, 1:-1])
    assert maze.source.format == "picture"
    assert maze.source.picture.pixels.shape == (IMAGE.height, IMAGE.width, 3)


@pytest.mark.parametrize("side", [11_500, 100_000])  # Pillow only warns of the first
def test_a_small_png_that_claims_to_be_huge_is_refused(side):
    data = saved(IMAGE)
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(mk.FormatError, match="limit of 120,000,000 pixels"):
        mk.parse(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "WEBP"])
def test_a_picture_cut_short_is_refused(kind):
    data = saved(IMAGE, kind)
    with pytest.raises(mk.FormatError, match="damaged or cut short"):
        mk.parse(data[: len(data) // 2])


@pytest.mark.parametrize("colour", ["white", "black", "red"])
def test_a_blank_picture_holds_no_maze(colour):
    with pytest.raises(mk.FormatError, match="no maze was found"):
        mk.parse(saved(Image.new("RGB", (40, 30), colour)))


@pytest.mark.parametrize("seed", [*range(40), 333])
def test_a_scribble_raises_nothing_but_a_maze_error(seed):
    rng = np.random.default_rng(seed)
    image = Image.new("RGB", rng.choice([1, 2, 5, 13, 40, 90], 2).tolist(), "white" if seed % 3 else "black")
    pen = ImageDraw.Draw(image)
    for _ in range(rng.integers(1, 12)):
        corners = np.sort(rng.integers(0, image.size, (2, 2)), axis=0).ravel().tolist()
        shape = (pen.line, pen.rectangle, pen.ellipse)[rng.integers(3)]
        shape(corners, ("black", "white", "red", "lime", "grey", None)[rng.integers(6)])
    for ends in ({}, {"start": (0, 0), "goal": (image.height - 1, image.width // 2)}):
        try:
            maze = mk.parse(saved(image), **ends)
        except mk.MazeError:
            continue
        trace = maze.source.picture.trace(mk.solve(maze).path)
        assert ((trace >= 0) & (trace < (image.height, image.width))).all()


@pytest.mark.parametrize(
    "content", [b"###\n# #\n###", saved(paint(np.pad(TILES[1:-1], ((1, 1), (0, 0)), constant_values=1), 1))]
)
def test_unclear_ends_keep_the_walls_that_were_read(content, tmp_path):
    (tmp_path / "closed").write_bytes(content)
    with pytest.raises(UnclearEndsError, match=r"closed: .*--start") as caught:
        mk.read(tmp_path / "closed")
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error) == str(caught.value)
    assert error.maze.blocked.any()
    assert error.maze.source.file.endswith("closed")


RADII = np.hypot(*np.mgrid[-7:8, -7:8])
OWN = {
    "plain": {"shape": (9, 14)},
    "braided": {"shape": (12, 7), "braid": 1},
    "disc": {"mask": RADII < 7.4},
    "ring": {"mask": (RADII < 7.4) & (RADII > 3)},
    "blocks": {"shape": (11, 13), "algorithm": "noise", "solvable": True},
}


@pytest.mark.parametrize("name", OWN)
@pytest.mark.parametrize(
    ("cell", "title", "solved"), [(None, None, True), (2, "Tiny", True), (9, "A", False)]
)
def test_our_own_png_reads_back_as_the_same_maze(name, cell, title, solved, tmp_path):
    maze = mk.generate(seed=3, **OWN[name])
    mk.draw(mk.solve(maze) if solved else maze, tmp_path / "own.png", cell=cell, title=title)
    again = mk.read(tmp_path / "own.png")
    assert again == maze
    if cell != 2:
        picture = again.source.picture
        assert picture.pixels[tuple(picture.centres(maze.start)[0])].tolist() == [0, 158, 115]


@pytest.mark.parametrize("name", ["plain", "braided", "disc"])
@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_copy_of_our_own_png_is_read_from_its_pixels(name, kind, tmp_path):
    maze = mk.generate(seed=3, **OWN[name])
    mk.draw(mk.solve(maze), tmp_path / "own.png", title="Solved")
    with Image.open(tmp_path / "own.png") as image:
        assert mk.parse(saved(image, kind)) == maze


@pytest.mark.parametrize("cell", [8, 13, None, 50])
@pytest.mark.parametrize("solved", [False, True])
@pytest.mark.parametrize("shape", [(3, 3), (7, 10)])
def test_our_own_png_needs_no_chunk(cell, solved, shape, tmp_path):
    maze = mk.generate(shape, seed=cell or 1, algorithm="prim", braid=0.5, ends="farthest")
    mk.draw(mk.solve(maze) if solved else maze, tmp_path / "own.png", cell=cell)
    with Image.open(tmp_path / "own.png") as image:
        bare = saved(image)
    assert stamp.CHUNK not in bare
    assert mk.parse(bare) == maze


def chunk_of(maze, file):
    mk.draw(maze, file, cell=12)
    with Image.open(file) as image:
        image.load()
        return image.copy(), image.private_chunks[0][1]


def test_the_chunk_holds_nothing_that_the_picture_hides(tmp_path):
    maze = mk.generate((6, 6), seed=1)
    head, cells = zlib.decompress(chunk_of(maze, tmp_path / "own.png")[1]).split(b"\n", 1)
    assert set(json.loads(head)) == {
        "version",
        "pixels",
        "shape",
        "start",
        "exits",
        "diagonal",
        "place",
        "costed",
    }
    assert cells[:-1] == maze.exits.tobytes()[:-1]  # the last cell is the goal


@pytest.mark.parametrize(
    ("change", "cells"),
    [
        ({"shape": [10**6, 10**6]}, None),
        ({"shape": [3000, 3000]}, 3000 * 3000),
        ({"shape": [2, 3, 6]}, None),
        ({"place": [0, 0, 10**9]}, None),
        ({"place": [-5, 0, 12]}, None),
        ({"place": [0, float("inf"), 12]}, None),
        ({"start": [99, 0]}, None),
        ({"start": {"row": 0}}, None),
        ({"version": 2}, None),
        ({}, 5),
    ],
)
def test_a_false_chunk_is_passed_over_for_the_pixels(change, cells, tmp_path):
    maze = mk.generate((6, 6), seed=1)
    image, chunk = chunk_of(maze, tmp_path / "own.png")
    head, own = zlib.decompress(chunk).split(b"\n", 1)
    content = json.dumps(json.loads(head) | change).encode() + b"\n" + (bytes(cells) if cells else own)
    (info := PngInfo()).add(stamp.CHUNK, zlib.compress(content))
    again = mk.parse(saved(image, pnginfo=info))
    assert again == maze
    assert "from its pixels alone" in again.source.notes[0]


def test_a_wall_painted_into_our_own_png_counts_though_the_editor_kept_our_chunk(tmp_path):
    maze = mk.generate((6, 6), seed=1)
    mk.draw(maze, tmp_path / "own.png")
    picture = mk.read(tmp_path / "own.png").source.picture
    row, col = picture.centres(mk.solve(maze).path[4:6]).mean(axis=0)
    level = np.ptp(mk.solve(maze).path[4:6, 0])
    down, right = (1, 16) if level else (16, 1)
    with Image.open(io.BytesIO((tmp_path / "own.png").read_bytes())) as image:
        ImageDraw.Draw(image).rectangle((col - right, row - down, col + right, row + down), "black")
        (kept := PngInfo()).add(*image.private_chunks[0])
        edited = mk.parse(saved(image, pnginfo=kept))
    assert edited.shape == (6, 6)
    assert not mk.solve(edited)


def test_our_own_png_says_what_it_cannot_give_back(tmp_path):
    mk.draw(mk.generate((2, 5, 5), seed=1), tmp_path / "floors.png")
    with pytest.raises(mk.FormatError, match="several levels"):
        mk.read(tmp_path / "floors.png")
    mk.draw(mk.Maze(costs=[[1, 5], [2, 1]], start=(0, 0), goals=[(1, 1)]), tmp_path / "costs.png")
    assert "had costs" in mk.read(tmp_path / "costs.png").source.warnings[0]
