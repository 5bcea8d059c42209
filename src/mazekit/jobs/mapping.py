"""A route in a map's own coordinates: poses for a robot, GeoJSON for a raster."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.frames import Frame
    from mazekit.search import Solution

_DIGITS = 9  # finer than any map, even one in degrees; it spares readers 0.30000000000000004


def map_fields(frame: Frame, found: Solution) -> dict[str, Any]:
    """The fields that a map adds to the report of a search. With no route they are null, but for ``unit``."""
    name = "poses" if frame.robot else "geojson"
    if not found:
        return {"unit": frame.unit, "map_length": None, name: None}
    points = frame.to_map(found.path if found.waypoints is None else found.waypoints)
    legs = np.diff(points, axis=0)
    length = round(float(np.hypot(*legs.T).sum()), _DIGITS)
    facts = {"cost": found.cost, "length": length, "unit": frame.unit}
    route = _poses(points, legs) if frame.robot else _feature(points, facts, frame.crs)
    return {"unit": frame.unit, "map_length": length, name: route}


def _poses(points: NDArray[np.float64], legs: NDArray[np.float64]) -> Any:
    """Each pose faces the next, and the last faces as it arrived."""
    yaws = np.arctan2(legs[:, 1], legs[:, 0])
    return _rounded(np.column_stack([points, np.append(yaws, yaws[-1] if len(yaws) else 0)]))


def _feature(points: NDArray[np.float64], properties: dict[str, Any], crs: str | None) -> dict[str, Any]:
    line = _rounded(points) * (2 if len(points) == 1 else 1)  # a LineString needs two positions
    feature: dict[str, Any] = {"type": "Feature"}
    if crs not in (None, "EPSG:4326"):  # without this, readers take x and y for longitude and latitude
        feature["crs"] = {"type": "name", "properties": {"name": crs}}
    return feature | {"properties": properties, "geometry": {"type": "LineString", "coordinates": line}}


def _rounded(numbers: NDArray[np.float64]) -> Any:
    return (numbers.round(_DIGITS) + 0.0).tolist()  # adding zero turns -0.0 into 0.0
