"""ROS occupancy maps."""

import io
import math

import numpy as np
import pytest
from PIL import Image

import mazekit as mk

KEYS = {
    "image": "map.png",
    "resolution": "0.05",
    "origin": "[-1, 2, 0]",
    "negate": "0",
    "occupied_thresh": "0.65",
    "free_thresh": "0.196",
}
GREYS = np.arange(256, dtype=np.uint8).reshape(16, 16)


def yaml(**changes):
    return "".join(f"{key}: {value}\n" for key, value in (KEYS | changes).items() if value is not None)


def saved(pixels, format="PNG"):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, format)
    return file.getvalue()


def parsed(pixels=GREYS, **changes):
    return mk.parse(yaml(**changes), picture=saved(pixels))


@pytest.mark.parametrize(
    ("changes", "free", "warning"),
    [
        ({}, range(206, 256), None),
        ({"negate": "true"}, range(50), None),
        ({"free_thresh": 0.25}, range(192, 256), "grey 205"),
        ({"mode": "Scale"}, range(90, 256), "1 to 99"),
        ({"mode": "raw", "negate": 1}, range(100), "1 to 99"),
    ],
)
def test_the_greys_that_are_free(changes, free, warning):
    maze = parsed(**changes)
    assert GREYS[~maze.blocked].tolist() == list(free)
    assert maze.diagonal and maze.source.format == "ros"
    assert warning in " ".join(maze.source.warnings) if warning else not maze.source.warnings


def test_every_kind_of_picture_reads_alike():
    pictures = [saved(GREYS, "PPM"), saved(GREYS, "BMP"), saved(np.dstack([GREYS] * 3))]
    for picture in (*pictures, saved(GREYS.astype(np.uint16) * 257)):
        assert mk.parse(yaml(), picture=picture) == parsed()


def test_a_pixel_that_is_not_opaque_is_unknown_except_in_raw_mode():
    assert parsed(np.uint8([[(255, 255), (255, 254)]])).blocked.tolist() == [[False, True]]
    assert not parsed(np.uint8([[(0, 255), (0, 0)]]), mode="raw").blocked.any()


@pytest.mark.parametrize("yaw", [0, 0.7, -math.pi / 2])
def test_cells_lie_where_ros_puts_them(yaw):
    maze = parsed(GREYS[:5], origin=[-1, 2, yaw], resolution="5e-2")
    for row, col in np.ndindex(maze.shape):
        point = complex(-1, 2) + 0.05 * complex(col + 0.5, 5 - row - 0.5) * np.exp(1j * yaw)
        assert maze.source.frame.to_map((row, col)) == pytest.approx((point.real, point.imag))
        assert maze.source.frame.to_cell((point.real, point.imag)) == (row, col)
    assert ("yaw" in " ".join(maze.source.warnings)) == bool(yaw)


@pytest.mark.parametrize("point", [(-1.01, 2), (0, 9), (math.nan, 2), (math.inf, 2)])
def test_a_point_off_the_map_is_told_its_extent(point):
    with pytest.raises(mk.MazeError, match=r"covers x -1 to -0\.2 and y 2 to 2\.8"):
        parsed().source.frame.to_cell(point)


def test_the_picture_is_opened_only_for_a_map_read_by_its_path(tmp_path):
    (tmp_path / "map.png").write_bytes(saved(GREYS))
    for image in ("map.png", tmp_path / "map.png"):
        (tmp_path / "map.yaml").write_text(yaml(image=image))
        assert mk.read(tmp_path / "map.yaml") == parsed()
        with pytest.raises(mk.FormatError, match="needs its picture"):
            mk.parse(yaml(image=image))
        with (
            open(tmp_path / "map.yaml", "rb") as file,
            pytest.raises(mk.FormatError, match="needs its picture"),
        ):
            mk.read(file)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        *((yaml(**{key: None}), None, f"has no {key}; add a line") for key in KEYS),
        (yaml(image="gone.pgm"), 1, "gone.pgm.*no such file"),
        (yaml(image="."), 1, "no such file"),
        (yaml(image="map.yaml"), 1, "not a PGM"),
        (yaml(image="cut.pgm"), 1, "cut short"),
        (yaml(image=""), 1, "name of the map's picture"),
        (yaml(resolution=0), 2, "above 0"),
        (yaml(resolution=".nan"), 2, "above 0"),
        (yaml(resolution="!!python/name:math.pi ''"), 2, "above 0"),
        (yaml(resolution="1e300"), None, "out of range"),
        (yaml(origin="[0, 0]"), 3, "three numbers"),
        (yaml(origin="[0, 0"), 3, "not valid YAML"),
        (yaml(negate="maybe"), 4, "0 or 1"),
        (yaml(occupied_thresh=65), 5, "from 0 to 1"),
        (yaml(free_thresh=0.9), 6, "to occupied_thresh"),
        (yaml(mode="binary"), 7, "trinary, scale or raw"),
        (yaml() + "negate: 1", 7, "twice"),
        (yaml(note="a" * 50_000), None, "limit"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_map_names_its_file_line_and_cause(tmp_path, text, line, cause):
    (tmp_path / "map.png").write_bytes(saved(GREYS))
    (tmp_path / "cut.pgm").write_bytes(saved(GREYS, "PPM")[:-9])
    (tmp_path / "map.yaml").write_text(text)
    with pytest.raises(mk.FormatError, match=cause) as caught:
        mk.read(tmp_path / "map.yaml")
    assert caught.value.line == line and caught.value.file.endswith("map.yaml")
