"""A search's result as the fields of a report, and as a GeoJSON file."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mazekit.errors import MazeError
from mazekit.jobs.mapping import map_fields

if TYPE_CHECKING:
    from mazekit.frames import Frame
    from mazekit.search import Solution
    from mazekit.search.options import SearchOptions

GEOJSON = ".geojson"


def route_fields(found: Solution, searching: SearchOptions, frame: Frame | None) -> dict[str, Any]:
    """The route in the forms that are ready to use, beyond its cells."""
    fields: dict[str, Any] = {"directions": found.directions}
    if searching.any_angle:
        fields |= {"waypoints": found.waypoints, "length": found.length}
    if frame:
        fields |= map_fields(frame, found)
    if searching.nearest:
        fields["nearest"] = None
        if near := found.nearest:
            own = {"cell": near.path[-1].tolist(), "moves": near.moves, "cost": near.cost, "path": near.path}
            fields["nearest"] = own | route_fields(near, searching._replace(nearest=False), frame)
    return fields


def require_raster(frame: Frame | None) -> None:
    if frame is None or frame.robot:
        other = "poses" if frame else "cells"
        raise MazeError(f"GeoJSON is for rasters, and this is none; --json lists the {other}")


def geojson_bytes(fields: dict[str, Any]) -> bytes:
    """A feature is written even with no route, so that an older file is not taken for this route."""
    import json

    route = fields.get("nearest") or fields
    feature = route["geojson"] or {"type": "Feature", "properties": {}, "geometry": None}
    properties = feature["properties"] | {"solved": fields["status"] == "solved"}
    return f"{json.dumps(feature | {'properties': properties}, allow_nan=False)}\n".encode()
