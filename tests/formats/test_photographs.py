"""Photographs taken askew, pale walls, and the check of a reading against the picture's strokes."""

import pickle

import numpy as np
import pytest
from formats.painting import in_window, paint, photographed, random_tiles, saved, tiles_of
from PIL import Image, ImageDraw, ImageFilter

import mazekit as mk
from mazekit.formats.picture import checking, choosing, strokes
from mazekit.gui import pictures

TILES = random_tiles(9, 11, seed=4)
PITCH, WALL, MARGIN = 24, 3, 60
# Pillow's terms, from (x, y) in the photograph to the page
CAMERAS = {
    "turned": (0.94, 0.34, -95, -0.34, 0.94, 60, 0, 0),
    "tilted": (1.05, 0.2, -40, 0, 1.35, -30, 0, 0.0008),
    "both": (1.15, -0.15, -5, 0.25, 1.1, -80, 0.0006, -0.0002),
}


def page(**colours):
    return paint(TILES, PITCH, WALL, margin=MARGIN, **colours)


def shot(image, camera="both"):
    seen = image.transform((480, 440), Image.PERSPECTIVE, CAMERAS[camera], Image.BICUBIC, fillcolor="#60452c")
    return saved(photographed(seen, 0), "JPEG", quality=80)


def on_page(cell):
    """The (x, y) of a cell's middle."""
    return MARGIN + WALL / 2 + PITCH * (np.array(cell[::-1]) + 0.5)


def in_shot(cell, camera="both"):
    x, y, scale = np.linalg.solve(np.reshape([*CAMERAS[camera], 1], (3, 3)), [*on_page(cell), 1])
    return int(y / scale), int(x / scale)


def assert_exact(maze):
    assert np.array_equal(tiles_of(maze), TILES[1:-1, 1:-1])
    assert not maze.source.warnings


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.parametrize("ink", ["black", "#a0a0a0"])
def test_a_photograph_gives_its_grid_and_a_line_on_the_original(camera, ink):
    maze = mk.parse(shot(page(ink=ink), camera))
    assert_exact(maze)
    picture, route = maze.source.picture, mk.solve(maze).path
    assert np.abs(picture.centres(route) - [in_shot(cell, camera) for cell in route]).max() <= 2
    gaps = [(-0.5, TILES[0].argmin() // 2), (8.5, TILES[-1].argmin() // 2)]
    ends = sorted(picture.trace(route)[[0, -1]].tolist())
    assert np.abs(np.subtract(ends, [in_shot(gap, camera) for gap in gaps])).max() <= 3


def test_given_ends_are_pixels_of_the_original():
    maze = mk.parse(shot(page()), start=in_shot((8, 0)), goal=in_shot((1, 10)))
    assert (maze.start, maze.goals.tolist()) == ((8, 0), [[1, 10]])


def test_marks_are_found_in_a_photograph():
    image = page()
    for cell, colour in (((7, 1), "#10b030"), ((2, 9), "#f01010")):
        ImageDraw.Draw(image).circle(on_page(cell).tolist(), 7, colour)
    maze = mk.parse(shot(image))
    assert_exact(maze)
    assert (maze.start, maze.goals.tolist()) == ((7, 1), [[2, 9]])


def test_the_route_is_drawn_on_the_original(tmp_path):
    solution = mk.solve(mk.parse(shot(page())))
    mk.draw(solution, tmp_path / "solved.png")
    with Image.open(tmp_path / "solved.png") as image:
        drawn = np.asarray(image.convert("RGB"), int)
    assert drawn.shape[:2] == (440, 480)
    for cell in solution.path[1:-1]:
        row, col = in_shot(cell)
        near = drawn[row - 4 : row + 5, col - 4 : col + 5]
        assert (near[..., 2] - near[..., 0]).max() > 80


def test_the_page_gets_the_photograph_straightened():
    picture = mk.parse(shot(page())).source.picture
    upright = pictures._straightened(picture)
    grey = upright.pixels.mean(axis=2)
    along = np.arange(upright.row_edges[0], upright.row_edges[-1]).astype(int)
    wall, floor = (grey[along, int(upright.col_edges[0] + aside)] for aside in (0, -8))
    assert (wall < 0.7 * floor).mean() > 0.95


def test_a_pickle_keeps_the_homography_and_may_lack_one():
    askew = mk.parse(shot(page())).source.picture
    assert pickle.loads(pickle.dumps(askew)).cell_at(in_shot((8, 0))) == (8, 0)
    stored = mk.parse(saved(page())).source.picture
    del stored.homography
    assert pickle.loads(pickle.dumps(stored)).cell_at(on_page((3, 4))[::-1]) == (3, 4)


def pale_within():
    pixels = np.array(page(ink="#e4e4e4"))
    outer = TILES.copy()
    outer[1:-1, 1:-1] = False
    return Image.fromarray(np.minimum(pixels, paint(outer, PITCH, WALL, margin=MARGIN)))


def fading():
    depth = 255.0 - np.asarray(page())
    return Image.fromarray(
        (255 - depth * np.geomspace(1.6, 0.04, depth.shape[1]).clip(0, 1)[:, None]).astype(np.uint8)
    )


@pytest.mark.parametrize("angle", [0, 3])
@pytest.mark.parametrize("drawn", [pale_within, fading])
def test_pale_walls_stay_walls(drawn, angle):
    assert_exact(mk.parse(saved(drawn().rotate(angle, Image.BICUBIC, fillcolor="white"))))


def test_a_short_pale_hairline_that_joins_a_bold_wall_stays_a_wall():
    outer = TILES.copy()
    outer[1:-1, 1:-1] = False
    inner = paint(TILES, 12, 1, margin=21, ink="#d8d8d8")
    bold = paint(outer, 12, 1, margin=21).filter(ImageFilter.MinFilter(3))
    image = Image.fromarray(np.minimum(inner, bold)).rotate(2, Image.BICUBIC, fillcolor="white")
    assert_exact(mk.parse(saved(image)))


def test_a_faint_stroke_across_a_corridor_is_doubted():
    row, col = next(
        (r, c) for r in range(3, 8) for c in range(3, 9) if TILES[2 * r : 2 * r + 3 : 2, 2 * c + 1].all()
    )
    image, (x, y) = page(), on_page((row, col))
    ImageDraw.Draw(image).line((x, y - 10, x, y + 10), "#e8e8e8", 2)
    (warning,) = mk.parse(saved(image)).source.warnings
    assert "a faint stroke across a corridor" in warning


def test_a_reading_that_leaves_out_much_ink_is_doubted():
    pixels = np.asarray(page())
    part = pixels.copy()
    part[:, MARGIN + 7 * PITCH + WALL :] = 255
    part[MARGIN : MARGIN + 9 * PITCH, MARGIN + 7 * PITCH : MARGIN + 7 * PITCH + WALL] = 0
    found = strokes.find_strokes(pixels)
    assert not checking.doubts(choosing.survey(pixels), pixels, found, 1)
    assert "were left out" in checking.doubts(choosing.survey(part), pixels, found, 1)[-1]


def test_a_windows_buttons_are_no_marks():
    assert_exact(mk.parse(saved(in_window(page()))))
