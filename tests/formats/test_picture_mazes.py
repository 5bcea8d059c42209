"""Finding the walls, the ends and the route in pictures that the tests paint themselves."""

import pickle
import re
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from formats import painting
from formats.painting import from_text, paint, random_tiles, saved, tiles_of
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage

import mazekit as mk
from mazekit.formats.base import UnclearEndsError

TILES = random_tiles(9, 12, seed=2)
CLOSED = np.pad(TILES[1:-1, 1:-1], 1, constant_values=True)
COLOURS = [
    ("black", "white"),
    ("white", "black"),
    ("navy", "#ffffcc"),
    ("#207020", "#e8d8b0"),
    ("grey", "white"),
]


def moves(tiles):
    """From the top gap to the bottom gap, tile by tile."""
    graph = nx.grid_2d_graph(*tiles.shape)
    graph.remove_nodes_from(map(tuple, np.argwhere(tiles)))
    return nx.shortest_path_length(graph, (0, tiles[0].argmin()), (len(tiles) - 1, tiles[-1].argmin()))


def traced(maze):
    return maze.source.picture.trace(mk.solve(maze).path)


def length(line):
    return np.hypot(*np.diff(line, axis=0).T).sum()


def along(line):
    points = [np.linspace(a, b, 2 * np.abs(b - a).max() + 1) for a, b in pairwise(line)]
    return tuple(np.concatenate(points).round().astype(int).T)


def spotted(image, **spots):
    for colour, (row, col) in spots.items():
        ImageDraw.Draw(image).circle((col, row), 5, colour)
    return image


@settings(max_examples=60)
@given(
    size=st.tuples(st.integers(4, 14), st.integers(4, 14)),
    seed=st.integers(0, 999),
    pitch=st.floats(11, 30),
    share=st.none() | st.floats(0.08, 0.35),
    margin=st.integers(0, 40),
    colours=st.sampled_from(COLOURS),
    blur=st.floats(0, 1),
    quality=st.none() | st.integers(50, 95),
)
def test_random_mazes_read_back_as_the_same_walls(size, seed, pitch, share, margin, colours, blur, quality):
    tiles = random_tiles(*size, seed)
    wall = share and max(1.5, share * pitch)
    image = paint(tiles, pitch if wall else pitch / 2, wall, margin=margin, ink=colours[0], paper=colours[1])
    maze = mk.parse(saved(image, "JPEG" if quality else "PNG", blur=blur, quality=quality))
    assert np.array_equal(tiles_of(maze), tiles[1:-1, 1:-1])
    assert mk.solve(maze).moves == (moves(tiles) // 2 - 1 if wall else moves(tiles))


def test_a_jpeg_has_a_route():
    image = paint(from_text("#.###/#...#/###.#"), 12, margin=0)
    found = mk.solve(mk.parse(saved(image, "JPEG", blur=1, quality=40)))
    assert found.path.tolist() == [[0, 1], [1, 1], [1, 2], [1, 3], [2, 3]]


@pytest.mark.parametrize("ends", [{}, {"start": (5, 25), "goal": (5, 45)}])
def test_the_route_does_not_go_round_the_outside(ends):
    maze = mk.parse(saved(paint(from_text("#.#.#/#.#.#/#...#/#####"), 10)), **ends)
    assert mk.solve(maze).moves == 6
    assert traced(maze).tolist() == [[15, 25], [35, 25], [35, 45], [15, 45]]


@pytest.mark.parametrize("angle", [0, 7])
def test_the_route_does_not_cross_a_bay_in_the_outline(angle):
    arm, base = "#.#.....#.#", "#.#######.#/#.........#/###########"
    tiles = from_text("/".join(["###.....###", "#.........#", *[arm] * 6, base]))
    maze = mk.parse(saved(paint(tiles, 12, margin=20).rotate(angle, expand=True, fillcolor="white")))
    assert maze.source.picture.lattice == (angle == 0)
    assert length(traced(maze)) > 20 * 12


@pytest.mark.parametrize("margin", [0, 3])
def test_each_pixel_of_a_small_picture_is_a_cell(margin):
    maze = mk.parse(saved(Image.fromarray(~np.pad(TILES, margin))))
    assert np.array_equal(maze.blocked, np.pad(TILES, margin, constant_values=True))
    assert mk.solve(maze).moves == moves(TILES)


@pytest.mark.parametrize("factor", [2.2, 2.5, 3.5, 7.5])
@pytest.mark.parametrize("way", ["NEAREST", "BICUBIC", "LANCZOS"])
def test_pixels_enlarged_by_any_factor_are_tiles(factor, way):
    image = ImageOps.scale(Image.fromarray(~np.pad(TILES, 2)).convert("L"), factor, Image.Resampling[way])
    assert np.array_equal(mk.parse(saved(image)).blocked, TILES)


@pytest.mark.parametrize(
    ("pitch", "wall", "read", "other"), [(5, 2, (19, 25), (9, 12)), (3, 1, (9, 12), (19, 25))]
)
def test_a_shape_chooses_between_rooms_and_tiles(pitch, wall, read, other):
    data = saved(paint(TILES, pitch, wall))
    maze, again = mk.parse(data), mk.parse(data, shape=other)
    assert (maze.shape, again.shape) == (read, other)
    assert re.search(f"{other[0]}x{other[1]} .*--shape", maze.source.notes[1])
    assert np.array_equal(tiles_of(again), TILES[1:-1, 1:-1])
    assert np.abs(traced(maze) - traced(again)).max() <= 1
    with pytest.raises(mk.FormatError, match="--shape"):
        mk.parse(data, shape=(10, 12))


@pytest.mark.parametrize(("rooms", "tile"), [(4, 1), (5, 2), (10, 1)])
def test_a_very_small_maze_is_found_in_a_window(rooms, tile):
    tiles = random_tiles(rooms, rooms, seed=1)
    maze = mk.parse(saved(painting.in_window(paint(tiles, tile, margin=30))))
    assert mk.solve(maze).moves == moves(tiles)
    assert "very small maze was found, at pixel (140, 220)" in maze.source.warnings[0]


@pytest.mark.parametrize("tile", [1, 9])
def test_a_maze_with_no_route_is_not_read_some_other_way(tile):
    assert not mk.solve(mk.parse(saved(paint(from_text("#.###/#.#.#/###.#"), tile, margin=0))))


SURROUNDINGS = {
    "title": painting.captioned,
    "frame": lambda image: painting.captioned(image, frame=True),
    "window": painting.in_window,
    "dark margin": lambda image: ImageOps.expand(ImageOps.crop(image, 10), 30, "black"),
    "uneven light": lambda image: painting.photographed(image, 0),
    "stretched": lambda image: image.resize((image.width * 3 // 2, image.height)),
    "enlarged": lambda image: image.resize((image.width * 8, image.height * 8)),
}


@pytest.mark.parametrize("name", SURROUNDINGS)
def test_the_maze_is_found_among_other_things(name):
    maze = mk.parse(saved(SURROUNDINGS[name](paint(TILES, 22, 3)), compress_level=1))
    assert np.array_equal(tiles_of(maze), TILES[1:-1, 1:-1])
    assert mk.solve(maze).moves == moves(TILES) // 2 - 1


@pytest.mark.parametrize("colours", COLOURS[:2])
def test_walls_may_be_wider_than_corridors(colours):
    tiles = random_tiles(12, 12, seed=3)
    maze = mk.parse(saved(paint(tiles, 24, 17, margin=20, ink=colours[0], paper=colours[1])))
    assert np.array_equal(tiles_of(maze), tiles[1:-1, 1:-1])


def test_pale_walls_are_not_lost_beside_a_black_title():
    image = painting.captioned(paint(TILES, 22, 1.2, ink="#999"), frame=True)
    assert np.array_equal(tiles_of(mk.parse(saved(image, blur=0.6))), TILES[1:-1, 1:-1])


def test_the_corners_of_thin_green_walls_are_no_marks():
    maze = mk.parse(saved(paint(TILES, 29, 1, ink="#207020", paper="#e8d8b0"), blur=0.5))
    assert np.array_equal(tiles_of(maze), TILES[1:-1, 1:-1])


def test_walls_of_several_colours_are_all_walls():
    pixels = np.array(paint(TILES, 20, 2))
    pixels[:, 90:, 0] = 255
    pixels[100:, 170:, 1] = 255
    assert np.array_equal(tiles_of(mk.parse(saved(Image.fromarray(pixels)))), TILES[1:-1, 1:-1])


def test_ruled_lines_on_the_floor_are_not_walls():
    pixels = np.array(paint(TILES, 14, margin=0))
    pixels[::14] = np.minimum(pixels[::14], 185)
    pixels[:, ::14] = np.minimum(pixels[:, ::14], 185)
    assert np.array_equal(mk.parse(saved(Image.fromarray(pixels))).blocked, TILES)


def test_a_wall_off_the_lattice_is_not_overlooked():
    image = paint(TILES, 20, 2)
    row, col = traced(mk.parse(saved(image)))[3]
    ImageDraw.Draw(image).line((col - 10, row - 10, col + 10, row + 10), "black", 2)
    ImageDraw.Draw(image).line((col - 10, row + 10, col + 10, row - 10), "black", 2)
    maze = mk.parse(saved(image))
    assert not maze.source.picture.lattice
    assert not mk.solve(maze)


@pytest.mark.parametrize("kind", ["hexagons", "triangles", "rings"])
def test_other_shapes_are_traced_down_the_middle(kind):
    image, route = painting.paint_polygons(painting.polygons(kind, 9), 22, seed=4)
    maze = pickle.loads(pickle.dumps(mk.parse(saved(image, "JPEG", quality=70))))
    line = traced(maze)
    room = ndimage.distance_transform_edt(np.asarray(image.convert("L")) > 128)[along(line)]
    assert not maze.source.picture.lattice
    assert room.min() >= 2
    assert np.median(room) > 6
    assert 0.8 < length(line) / length(route) < 1.2
    assert np.hypot(*(line[[0, -1]] - route[[0, -1]]).T).max() < 22


def test_a_photograph_taken_askew_is_solved():
    maze = mk.parse(saved(painting.photographed(paint(TILES, 24, 3, margin=30)), "JPEG"))
    assert 0.8 < length(traced(maze)) / (12 * moves(TILES)) < 1.05


def test_marks_are_the_ends():
    maze = mk.parse(saved(spotted(paint(CLOSED, 20, 2), green=(181, 21), red=(61, 101)), "JPEG"))
    assert (maze.start, maze.goals.tolist()) == ((8, 0), [[2, 4]])


def test_a_mark_outside_a_gap_says_which_gap_is_the_start():
    maze = mk.parse(saved(spotted(paint(TILES, 20, 2, margin=30), green=(225, 31 + 10 * TILES[-1].argmin()))))
    assert (maze.start[0], maze.goals[0, 0]) == (8, 0)


def test_a_field_of_blocks_reaches_as_far_as_its_marks():
    blocked = np.random.default_rng(5).random((10, 12)) < 0.3
    blocked[0] = blocked[-1, -1] = False
    maze = mk.parse(saved(spotted(paint(blocked, 16), green=(18, 18), red=(162, 194))))
    assert np.array_equal(maze.blocked, blocked)
    assert "no outer wall" in maze.source.warnings[0]


def test_many_gaps_are_listed_and_not_chosen_from():
    tiles = TILES.copy()
    tiles[5, 0] = False
    with pytest.raises(UnclearEndsError, match=r"3 gaps in the outer wall \(at .* 61,1[01] .*--start"):
        mk.parse(saved(paint(tiles, 20, 2)))


def test_given_ends_are_pixels():
    data = saved(paint(CLOSED, 20, 2, margin=80))
    maze = mk.parse(data, start=(95, 130), goals=[(250, 310), (80, 90)])
    assert (maze.start, maze.goals.tolist()) == ((0, 2), [[0, 0], [8, 11]])
    assert "goal was moved from pixel (80, 90)" in maze.source.notes[-1]
    with pytest.raises(mk.FormatError, match="not on or near the maze's floor"):
        mk.parse(data, start=(0, 0), goal=(95, 130))
    with pytest.raises(mk.FormatError, match="not a pixel of this picture"):
        mk.parse(data, start=(95, 130), goal=(5, 900))
