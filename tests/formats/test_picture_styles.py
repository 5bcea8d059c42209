"""Ways of drawing a maze, and things drawn beside it, that could pass for walls or frames."""

import re

import numpy as np
import pytest
from formats import painting
from formats.painting import paint, random_tiles, saved, tiles_of
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage

import mazekit as mk

TILES = random_tiles(8, 10, seed=6)
ENTRY, EXIT = int(TILES[0].argmin()), int(TILES[-1].argmin())


def assert_is_read(image, kind="PNG", **options):
    maze = mk.parse(saved(image, kind, **options))
    assert np.array_equal(tiles_of(maze), TILES[1:-1, 1:-1])
    assert mk.solve(maze)
    assert not maze.source.warnings


@pytest.mark.parametrize(
    ("lines", "floor", "wall", "width"),
    [
        ("black", "white", "black", 1),
        ("black", "white", "black", 4),
        ("white", "white", "black", 1),
        ("grey", "white", "#333", 1),
        ("black", "#222", "#39f", 2),
    ],
)
def test_lines_between_tiles_are_not_walls(lines, floor, wall, width):
    image = Image.new("RGB", [20 * side + width for side in TILES.shape[::-1]], lines)
    for (row, col), solid in np.ndenumerate(TILES):
        box = (20 * col + width, 20 * row + width, 20 * col + 19, 20 * row + 19)
        ImageDraw.Draw(image).rectangle(box, wall if solid else floor)
    assert_is_read(image)


def test_a_thin_wall_among_tiles_is_not_taken_for_ruling():
    image = paint(TILES, 16, margin=0)
    ImageDraw.Draw(image).line((0, 16 * 8, image.width, 16 * 8), "black")
    ends = {"start": (8, 16 * ENTRY + 8), "goal": (image.height - 8, 16 * EXIT + 8)}
    assert not mk.solve(mk.parse(saved(image), **ends))


def test_walls_may_be_outlines():
    solid = np.asarray(paint(TILES, 30, 10).convert("L")) < 128
    assert_is_read(Image.fromarray(~solid | ndimage.binary_erosion(solid, np.ones((5, 5)))))


@pytest.mark.parametrize("stretch", [2, 2.4, 3])
def test_cells_may_be_oblong(stretch):
    image = paint(TILES, 12, 2)
    assert_is_read(image.resize((int(stretch * image.width), image.height)))


def test_a_face_beside_the_maze_is_not_its_frame():
    image = paint(TILES, 20, 2, margin=80)
    pen = ImageDraw.Draw(image)
    pen.circle((40, 40), 30, None, "black", 2)
    for eye in (30, 50):
        pen.circle((eye, 35), 3, "black")
    assert_is_read(image)


def test_an_arrow_in_a_gap_does_not_shut_it():
    image = paint(TILES, 24, 2, margin=40)
    pen, middle = ImageDraw.Draw(image), 41 + 12 * ENTRY
    pen.line((middle, 10, middle, 40), "black", 4)
    pen.polygon([(middle - 8, 38), (middle + 8, 38), (middle, 54)], "black")
    assert_is_read(image)


@pytest.mark.parametrize("quality", [60, 75, 90])
def test_jpeg_may_smear_the_colour_of_hairlines(quality):
    assert_is_read(paint(TILES, 20, 1, margin=50, ink="yellow", paper="navy"), "JPEG", quality=quality)


@pytest.mark.parametrize(
    ("ink", "paper", "wall"), [("#840", "#fed", 3), ("black", "white", 7), ("white", "black", None)]
)
@pytest.mark.parametrize("seed", range(3))
def test_marks_in_a_jpeg_leave_the_walls_beside_them_whole(ink, paper, wall, seed):
    tiles = np.pad(random_tiles(6, 9, seed)[1:-1, 1:-1], 1, constant_values=True)
    image = paint(tiles, 26 if wall else 13, wall, margin=0, ink=ink, paper=paper)
    for (row, col), colour in (((1, 3), "#0b0"), ((11, 15), "red")):
        ImageDraw.Draw(image).circle([13 * at + (wall or 13) / 2 for at in (col, row)], 5, colour)
    maze = mk.parse(saved(image, "JPEG", quality=70))
    assert np.array_equal(tiles_of(maze), tiles[1:-1, 1:-1])
    assert maze.start == ((0, 1) if wall else (1, 3))


@pytest.mark.parametrize("seed", range(6))
def test_light_walls_with_no_way_through_are_not_taken_for_corridors(seed):
    tiles = random_tiles(4, 12, seed)
    tiles[4] = True
    assert not mk.solve(mk.parse(saved(paint(tiles, 19, 6, margin=0, ink="white", paper="black"))))


@pytest.mark.parametrize("margin", [25, 60])
def test_a_maze_of_pixels_may_stand_in_a_black_margin(margin):
    maze = mk.parse(saved(Image.fromarray(np.pad(~TILES, margin))))
    assert np.array_equal(maze.blocked[margin:-margin, margin:-margin], TILES)
    assert mk.solve(maze)


def test_a_route_may_fill_corridors_one_pixel_wide():
    pixels = np.array(Image.fromarray(~TILES).convert("RGB"))
    pixels[tuple(mk.solve(mk.parse(saved(Image.fromarray(pixels)))).path.T)] = 255, 0, 0
    assert_is_read(Image.fromarray(pixels))


def test_a_route_drawn_across_open_spaces_is_floor():
    image, route = painting.paint_polygons(painting.polygons("rings", 9), 30, seed=9)
    plain = mk.solve(mk.parse(saved(image))).moves
    ImageDraw.Draw(image).line(route[:, ::-1].ravel().tolist(), "red", 2)
    assert mk.solve(mk.parse(saved(image))).moves == pytest.approx(plain, rel=0.02)


def test_a_ring_that_no_wall_touches_may_be_the_outer_wall():
    image = Image.new("RGB", (400, 400), "white")
    for radius, first, last in ((180, 0, 360), (120, 194, 530), (60, 70, 380)):
        ImageDraw.Draw(image).arc([200 - radius] * 2 + [200 + radius] * 2, first, last, "black", 5)
    maze = mk.parse(saved(image), start=(200, 200), goal=(200, 350))
    trace = maze.source.picture.trace(mk.solve(maze).path)
    assert trace[[0, -1]].tolist() == [[200, 200], [200, 350]]
    assert trace[:, 1].min() < 80  # out through the middle ring's gap


@pytest.mark.parametrize("angle", [0, 4])
def test_a_given_end_is_not_moved_through_a_wall(angle):
    image = ImageOps.expand(paint(TILES, 20, 2, margin=0), 40, "white").rotate(angle, fillcolor="white")
    with pytest.raises(mk.FormatError, match="not on or near the maze's floor"):
        mk.parse(saved(image), start=(121, 33), goal=(121, 141))


def recoloured(tiles, extra, colour, *size):
    """The maze with some more of its tiles walled, in another colour."""
    walled = tiles.copy()
    walled[extra] = True
    plain, black, coloured = (
        np.array(paint(each, *size, ink=ink))
        for each, ink in ((tiles, "black"), (walled, "black"), (walled, colour))
    )
    return Image.fromarray(np.where((plain != black).any(axis=2, keepdims=True), coloured, plain))


ROUTE = mk.solve(mk.Maze(blocked=TILES), (0, ENTRY), (len(TILES) - 1, EXIT)).path
HALFWAY = tuple(ROUTE[len(ROUTE) // 4 * 2])  # between two rooms


@pytest.mark.parametrize(
    ("colour", "wall", "kind"),
    [("red", 2, "PNG"), ("#0a0", 3, "JPEG"), ("red", 8, "PNG"), ("blue", 5, "JPEG")],
)
def test_a_lone_wall_of_another_colour_is_a_wall(colour, wall, kind):
    maze = mk.parse(saved(recoloured(TILES, HALFWAY, colour, 24, wall), kind))
    assert np.argwhere(tiles_of(maze) != TILES[1:-1, 1:-1]).tolist() == [[HALFWAY[0] - 1, HALFWAY[1] - 1]]
    assert not mk.solve(maze)


def test_the_outer_wall_may_have_a_colour_of_its_own():
    inner = np.pad(TILES[1:-1, 1:-1], 1)
    assert_is_read(recoloured(inner, TILES, "red", 24, 3))


@pytest.mark.parametrize("size", [(20, 3), (10,)])
@pytest.mark.parametrize("part", [slice(None), [0, -1]], ids=["route", "gaps"])
def test_colour_that_fills_the_route_or_bars_the_gaps_is_floor(size, part):
    assert_is_read(recoloured(TILES, tuple(ROUTE[part].T), "#48f", *size))


def test_coloured_ruling_between_all_the_rooms_is_floor():
    closed, ruled = np.pad(TILES[1:-1, 1:-1], 1, constant_values=True), np.ones_like(TILES)
    ruled[1::2, 1::2] = False
    image = recoloured(closed, ruled, "#48f", 24, 2)
    maze = mk.parse(saved(image), start=(22, 22), goal=(190, 238))
    assert np.array_equal(tiles_of(maze), TILES[1:-1, 1:-1])


@pytest.mark.parametrize("tile", [1, 12])
def test_a_coloured_tile_in_a_corridor_is_warned_of(tile):
    (warning,) = mk.parse(saved(recoloured(TILES, HALFWAY, "red", tile))).source.warnings
    row, col = map(int, re.search(r"across a corridor at pixel \((\d+), (\d+)\)", warning).groups())
    assert ((row - 10) // tile, (col - 10) // tile) == HALFWAY


def test_a_coloured_wall_off_a_lattice_is_warned_of():
    image, route = painting.paint_polygons(painting.polygons("hexagons", 7), 24, seed=0)
    here, there = route[len(route) // 2 :][:2, ::-1]
    middle, half = (here + there) / 2, (there - here)[::-1] * (0.27, -0.27)
    ImageDraw.Draw(image).line([*(middle - half), *(middle + half)], "red", 2)
    assert "across a corridor" in mk.parse(saved(image)).source.warnings[0]


@pytest.mark.parametrize(
    ("colour", "width", "kind"),
    [("black", 2, "PNG"), ("grey", 3, "PNG"), ("green", 2, "JPEG"), ("#ff5", 14, "PNG")],
)
def test_a_route_in_pen_or_highlighter_is_floor(colour, width, kind):
    image = paint(TILES, 24, 3)
    ImageDraw.Draw(image).line((11.5 + 12 * ROUTE[:, ::-1]).ravel().tolist(), colour, width)
    assert_is_read(image, kind)


def test_a_wall_between_two_routes_is_no_route():
    tiles = painting.from_text("###.###/#.....#/#.###.#/#.#...#/#.###.#/#.....#/###.###")
    assert np.array_equal(tiles_of(mk.parse(saved(paint(tiles, 20, 2)))), tiles[1:-1, 1:-1])
