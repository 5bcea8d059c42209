"""The reason that a maze has no route, as the fields of a report."""

from __future__ import annotations

from typing import Any

import numpy as np

from mazekit.analysis.explanation import Explanation, Wall


def wall_fields(walls: tuple[Wall, ...] | None) -> list[dict[str, Any]] | None:
    if walls is None:
        return None
    return [{"cell": cell, "direction": way and str(way.name).lower()} for cell, way in walls]


def explanation_fields(why: Explanation) -> dict[str, Any]:
    fields = {
        "reachable": int(np.count_nonzero(why.reached)) or None,
        "walls_to_remove": wall_fields(why.walls),
    }
    return fields | {
        "stopped_by": why.stopped_by,
        "radius_limit": why.radius_limit,
        "best_cost": why.best_cost,
    }
