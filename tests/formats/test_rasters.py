"""Cost rasters: ESRI ASCII grids and GeoTIFFs."""

import sys

import numpy as np
import pytest
import rasterio
from rasterio.transform import Affine

import mazekit as mk
from mazekit.formats import encode

HEADER = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\n"
ASC = HEADER + "1 2.5 3\n4 -9999 6\n"
VALUES = np.float32([[1, 2.5, 3], [4, -9999, 6]])
PLACE = Affine(10, 0, 100, 0, -10, 220)


def geotiff(*bands, **options):
    bands = np.array(bands or [VALUES])
    count, height, width = bands.shape
    options = {"transform": PLACE, "crs": "EPSG:32633", "nodata": -9999} | options
    with rasterio.MemoryFile() as file:
        with file.open("GTiff", width, height, count, dtype=bands.dtype, **options) as raster:
            raster.write(bands)
        return file.read()


def test_a_move_costs_its_length_times_the_mean_and_cuts_no_corner():
    assert mk.solve(mk.parse(ASC), (1, 0), (1, 2)).cost == 10 * (2.5 + 1.75 + 2.75 + 4.5)


@pytest.mark.parametrize(
    "text",
    [
        ASC.upper().replace("\n", "\r\n").encode("utf-16"),
        ASC.replace("3\n4", "3\t4").replace(" 6", "\n\n6"),
        ASC.replace("2.5", "2,5").replace("-9999", "-9999.000"),
        ASC.replace("-9999", "nan"),
        "nodata_value 0\n" + ASC.replace("-9999", "0"),
        "nodata_value -3.4028235e+38\n" + ASC.replace("-9999", "-3.40282e+38"),
        ASC.replace("corner 100", "center 105").replace("corner 200", "center 205"),
        ASC.replace("cellsize 10", "dx 10\ndy 10"),
    ],
)
def test_spellings_of_one_grid(text):
    maze, plain = mk.parse(text), mk.parse(ASC)
    assert (maze, maze.source) == (plain, plain.source)


def test_a_long_grid_is_read_and_written_as_gdal_reads_it(tmp_path):
    costs = np.random.default_rng(1).integers(1, 4000, (200, 300)) / 4
    costs[::7, ::5] = np.inf
    maze = mk.Maze(costs=costs, diagonal=True, mean_costs=True, spacing=(2, 3))
    mk.write(maze, tmp_path / "a.asc")
    back = mk.read(tmp_path / "a.asc")
    with rasterio.open(tmp_path / "a.asc") as raster:
        assert np.array_equal(raster.read(1, masked=True).filled(np.inf), costs)
        assert back.source.frame.to_map((5, 9)) == pytest.approx(raster.xy(5, 9))
        assert back.source.frame.to_cell((30, 40)) == raster.index(30, 40)
    assert np.array_equal(np.where(back.blocked, np.inf, back.costs), costs)


def test_a_negative_cost_is_doubted_until_it_is_named_a_wall():
    text = ASC.replace("-9999", "-1")
    assert "-1 at cell (1, 1)" in mk.parse(text).source.warnings[0]
    assert mk.parse(text, wall="-1") == mk.parse(ASC)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (ASC[:-3], None, "need 6 numbers, but the raster has 5; is the file cut short"),
        (HEADER, None, "the raster has 0"),
        (ASC + "7", None, "has 7; correct nrows"),
        (ASC.replace("4", "x"), 7, "'x' is not a number"),
        (ASC.replace("cellsize 10\n", ""), None, "no cellsize"),
        (ASC.replace("cellsize 10", "cellsize -1"), 5, "above 0"),
        (ASC.replace("nrows 2", "nrows 2.5"), 2, "whole number"),
        (ASC.replace("nrows 2", "nrows 9999999999"), None, "limit"),
        (ASC.replace("100", "nan"), None, "out of range"),
        ("nrows 2\n" + ASC, 3, "twice"),
        ("xllcenter 2\n" + ASC, None, "both"),
    ],
)
def test_a_bad_grid_names_its_line_and_cause(text, line, cause):
    with pytest.raises(mk.FormatError, match=cause) as caught:
        mk.parse(text)
    assert caught.value.line == line


@pytest.mark.parametrize("options", [{}, {"bigtiff": "yes"}, {"endianness": "big"}, {"compress": "lzw"}])
def test_a_geotiff_reads_as_the_same_grid(options):
    maze, plain = mk.parse(geotiff(**options)), mk.parse(ASC)
    assert maze == plain and not maze.source.warnings
    assert maze.source.frame == plain.source.frame._replace(unit="m", crs="EPSG:32633")


@pytest.mark.parametrize("place", [Affine(6, 8, 100, 8, -6, 220), Affine(10, 0, 100, 0, 5, 220)])
def test_a_turned_or_flipped_geotiff_keeps_its_place(place):
    frame = mk.parse(geotiff(transform=place)).source.frame
    for cell in np.ndindex(2, 3):
        point = rasterio.transform.xy(place, *cell)
        assert frame.to_map(cell) == pytest.approx(point) and frame.to_cell(point) == cell


def test_bands_and_degrees_are_doubted():
    assert "band" in mk.parse(geotiff(VALUES, VALUES)).source.warnings[0]
    assert mk.parse(geotiff(VALUES * 0, VALUES), page=2) == mk.parse(ASC)
    assert "degrees" in mk.parse(geotiff(crs="EPSG:4326")).source.warnings[0]


def test_a_bad_geotiff_says_why(monkeypatch):
    with pytest.raises(mk.FormatError, match="skewed"):
        mk.parse(geotiff(transform=Affine(10, 3, 0, 0, -10, 0)))
    with pytest.raises(mk.FormatError, match="cut short"):
        mk.parse((whole := geotiff())[:-9])
    monkeypatch.setitem(sys.modules, "rasterio", None)
    with pytest.raises(mk.FormatError, match="needs rasterio"):
        mk.parse(whole)


def test_a_grid_has_no_room_for_a_coordinate_system():
    maze = mk.parse(geotiff())
    with pytest.raises(mk.MazeError, match="map coordinates"):
        encode(maze, "asc")
    assert mk.parse(encode(maze, "asc", lossy=True)).source.frame == mk.parse(ASC).source.frame
