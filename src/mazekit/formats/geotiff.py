"""The `geotiff` format, which is only read: a cost raster in a TIFF, by way of the optional rasterio."""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np

from mazekit.errors import FormatError, MazeError
from mazekit.formats.base import NO, SURE, Reading
from mazekit.formats.picture.loading import kind
from mazekit.formats.picture.pages import chosen_page
from mazekit.formats.picture.tiff_tags import is_raster
from mazekit.formats.rasters import raster_maze
from mazekit.frames import Frame
from mazekit.maze import Maze
from mazekit.support.limits import check_shape
from mazekit.support.wording import option
from mazekit.text import Document


def sniff(document: Document, reading: Reading) -> int:
    return SURE if is_raster(document.data) else NO


def read(document: Document, reading: Reading) -> Maze:
    if kind(document.data) != "TIFF":
        raise FormatError("this is not a TIFF file")
    try:
        import rasterio
    except ImportError:
        raise FormatError(
            "reading a GeoTIFF needs rasterio: pip install 'mazekit[geo]'; "
            "if this is a picture of a maze, choose picture with " + option("format")
        ) from None
    try:
        # In memory and with one driver, GDAL can open no other file.
        with (
            warnings.catch_warnings(action="ignore"),
            rasterio.MemoryFile(document.data) as file,
            file.open(driver="GTiff") as raster,
        ):
            check_shape(raster.shape)
            return _maze(raster, reading)
    except (MazeError, MemoryError):
        raise
    except Exception:  # GDAL's errors have no common base
        raise FormatError("this GeoTIFF is damaged or cut short; download or save it again") from None


def _maze(raster: Any, reading: Reading) -> Maze:
    bands = [index for index, colour in enumerate(raster.colorinterp) if colour.name != "alpha"]
    band = bands[chosen_page(len(bands), "band", reading)]
    if "complex" in raster.dtypes[band]:
        raise FormatError("the raster holds complex numbers, which are not costs")
    if raster.colorinterp[band].name == "palette":
        reading.warnings.append(
            "the raster has a palette, so its numbers may be classes; they were read as costs"
        )
    frame = _frame(raster, reading)
    values = raster.read(band + 1)
    if (raster.scales[band], raster.offsets[band]) != (1, 0):
        values = values.astype(np.float64) * raster.scales[band] + raster.offsets[band]
    return raster_maze(values, raster.read_masks(band + 1) == 0, frame, reading)


def _frame(raster: Any, reading: Reading) -> Frame:
    place, crs = raster.transform, raster.crs
    unit = None
    if place.is_identity:
        reading.warnings.append("the raster does not give the size of its cells, which was taken as 1")
    if abs(place.a * place.b + place.d * place.e) > 1e-6 * abs(place.determinant):
        raise FormatError("the raster's cells are skewed; resample it to an upright grid, as gdalwarp does")
    if crs and crs.is_geographic:
        unit = "degree"
        reading.warnings.append(
            "lengths are in degrees, which are shorter east to west than north to south; "
            "for true least-cost routes, project the raster first"
        )
    elif crs:
        unit = {"metre": "m", "unknown": None}.get(crs.linear_units, crs.linear_units)
    origin = place.c + place.b * raster.height, place.f + place.e * raster.height
    name = crs.to_string() if crs else None
    return Frame(raster.shape, origin, (place.a, place.d), (0.0 - place.b, -place.e), unit, name)
