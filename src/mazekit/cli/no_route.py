"""Say why there is no route, for `solve` and `info`."""

from __future__ import annotations

from math import floor
from typing import Any

from mazekit.coordinates import cell_text
from mazekit.render.terminal import Style, paint
from mazekit.support.wording import counted

_WALLS_LISTED = 10


def no_route_lines(fields: dict[str, Any], colour: bool) -> list[str]:
    verdict = paint("No route", Style.BAD, colour)
    if fields["stopped_by"] == "max_cost":
        budget, best = fields["max_cost"], fields["best_cost"]
        # Ten digits, unless it takes more to tell the two apart.
        cost = f"{best:,.10g}" if float(f"{best:.10g}") > budget else repr(best)
        return [f"{verdict} within the budget of {budget:,.15g}: the cheapest costs {cost}"]
    if "radius" in fields:
        return _radius_lines(verdict, fields)
    if fields.get("lattice") is False:
        return [f"{verdict}: on the picture's pixels, walls part the start from the goal"]
    at_any_cost = " at any cost" if "max_cost" in fields else ""
    reach = f"{verdict}{at_any_cost}: the start reaches {counted(fields['reachable'], 'cell')}, but no goal"
    return [reach, *_wall_lines(fields["walls_to_remove"], fields.get("tiling", "square"))]


def _radius_lines(verdict: str, fields: dict[str, Any]) -> list[str]:
    reach = f"the start reaches {counted(fields['reachable'], 'cell')}, but no goal"
    if limit := fields["radius_limit"]:
        aside = ", whatever it costs" if "max_cost" in fields else ""
        cure = f"Any radius under {_radius_text(limit, fields)} gets through{aside}"
    else:
        cure = "No smaller radius gets through either; without --radius, the walls in the way are listed"
    return [f"{verdict} for a radius of {_radius_text(fields['radius'], fields)}: {reach}", cure]


def _radius_text(cells: float, fields: dict[str, Any]) -> str:
    """In metres on a map that has them. Rounded down, so that every radius under a limit does get through."""
    size, unit = (fields["cell_size"], "m") if fields.get("unit") == "m" else (1, "")
    return f"{floor(round(min(cells * size, 1e100) * 10_000, 5)) / 10_000:.10g}{unit}"


def _wall_lines(walls: list[dict[str, Any]] | None, tiling: str) -> list[str]:
    if walls is None:
        return ["The maze's list of goals is empty"]
    if any(wall["direction"] in ("up", "down") for wall in walls):
        lines = [f"{counted(len(walls), 'change')} would open a way:"]
        lines += [f"  {_change_text(**wall)}" for wall in walls[:_WALLS_LISTED]]
    else:
        lines = [f"Removing {counted(len(walls), 'wall')} would open a way:"]
        lines += [f"  {_wall_text(**wall, tiling=tiling)}" for wall in walls[:_WALLS_LISTED]]
    if len(walls) > _WALLS_LISTED:
        lines.append(f"  and {len(walls) - _WALLS_LISTED:,} more, which --json lists")
    return lines


def _wall_text(cell: tuple[int, ...], direction: str | None, tiling: str = "square") -> str:
    place = cell_text(cell, tiling)
    if direction is None:
        return f"the block at {place}"
    return f"the {direction.replace('second inward', 'inward')} wall of {place}"  # a cell has only one


def _change_text(cell: tuple[int, ...], direction: str | None) -> str:
    """Between levels nothing is drawn that could be removed; a way has to be added."""
    if direction in ("up", "down"):
        return f"add a way {direction} at {cell}"
    return f"remove {_wall_text(cell, direction)}"
