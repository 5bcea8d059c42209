"""``mazekit solve``."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

import click

from mazekit.cli import console, paths
from mazekit.cli.batches import Batch, batch_options
from mazekit.cli.folders import Listing
from mazekit.cli.no_route import no_route_lines
from mazekit.cli.options import reading_options, time_limit_option
from mazekit.cli.reports import heading
from mazekit.cli.searching import explored_option, search_options
from mazekit.cli.sections import Sectioned
from mazekit.cli.wildcards import file_names
from mazekit.coordinates import cell_text
from mazekit.jobs.inputs import ReadOptions
from mazekit.jobs.report import Report
from mazekit.jobs.routes import GEOJSON
from mazekit.jobs.solving import COLUMNS, solve_input
from mazekit.render import fabrication
from mazekit.render.drawing import ENCODERS
from mazekit.render.terminal import Style, paint
from mazekit.search.options import SearchOptions
from mazekit.support.files import suffix_of
from mazekit.support.wording import counted

_WAYPOINTS_LISTED = 8

_DRAWINGS = [suffix for suffix in ENCODERS if suffix not in fabrication.SUFFIXES]


@click.command("solve", cls=Sectioned)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, callback=file_names)
@reading_options
@search_options()
@click.option(
    "-o",
    "--output",
    callback=file_names,
    metavar="OUT",
    help=f"Save the drawing in this file ({', '.join(_DRAWINGS)}), or those of several mazes in this folder. "
    f"A {GEOJSON} file gets a raster's route.",
)
@explored_option
@click.option("--directions", is_flag=True, help="Also print the moves as letters, such as RRDD.")
@time_limit_option
@batch_options
def command(
    files: tuple[str, ...],
    reading: ReadOptions,
    output: str | None,
    directions: bool,
    explored: bool,
    time_limit: float,
    batch: Batch,
    searching: SearchOptions,
) -> int:
    """Find the best route through each maze, and draw it.

    FILE is a maze in any format, a picture of one, a Lazors board, a folder of these, - for standard input,
    or example:NAME (see `mazekit examples`).
    The exit status is 0 if all are solved, 1 if one has no route, 2 for bad input, and 3 if one is undecided.

    \b
    Examples:
      mazekit solve example:tower
      mazekit solve example:rooms --start 1,14 --goal 9,1 --diagonal
      mazekit solve example:marsh --turn-cost 2 --max-cost 40
      mazekit solve map.yaml --start-xy 0,0 --goal-xy 4,-1.5 --radius 0.3m --any-angle
      mazekit solve example:hedge example:cube --json
      mazekit solve homework/ --csv results.csv -o drawings/
    """
    if explored and (output is None or suffix_of(output) == GEOJSON):
        raise click.UsageError("--explored shades a picture; add -o with a name such as explored.png")
    listing = Listing(files, output=output)
    outputs = paths.drawing_files(output, listing.files, listing.folders, [*_DRAWINGS, GEOJSON])
    job = partial(
        solve_input,
        reading=reading,
        searching=searching,
        screen=batch.screen(listing),
        time_limit=time_limit,
        explored=explored,
    )
    describe = partial(_describe, directions=directions, any_angle=searching.any_angle)
    return batch.run(job, listing, describe, COLUMNS, outputs=outputs, watched=True)


def _describe(report: Report, colour: bool, *, directions: bool, any_angle: bool) -> str:
    fields = report.fields
    if fields["format"] == "bff":
        from mazekit.cli.lazors_reports import describe_answer

        return describe_answer(report, colour)
    lines = [paint(heading(report), Style.HEADING, colour)]
    if report.status == "solved" and fields.get("lattice") is False:
        lines.append(f"{paint('Solved', Style.GOOD, colour)} on the picture's pixels: {_trace_text(fields)}")
    elif report.status == "solved":
        start, goal = (_cell_text(cell, fields) for cell in fields["path"][[0, -1]].tolist())
        promise = "the cheapest route" if fields["optimal"] else "a cheaper route may exist"
        lines.append(
            f"{paint('Solved', Style.GOOD, colour)} in {_length(fields)}, "
            f"from {start} to {goal} ({fields['algorithm']}: {promise})"
        )
        if "trace" in fields:
            lines.append(f"In the picture, {_trace_text(fields)}")
        if fields.get("worst"):
            trials = counted(fields["trials"], "trial")
            lines.append(
                f"Best of {trials} with --seed {fields['seed']}; the worst took {_length(fields['worst'])}"
            )
    elif report.status == "unknown":
        lines.append(
            f"{paint('Undecided', Style.BAD, colour)}: the wall follower came back to where it began. "
            "A route may still exist; --algorithm tremaux can tell"
        )
    else:
        lines += no_route_lines(fields, colour)
    if not fields.get("nearest"):  # that route took further searches
        lines.append(f"Explored {counted(fields['explored'], 'corner' if any_angle else 'cell')}")
    if route := fields if report.status == "solved" else fields.get("nearest"):
        if route is not fields:
            lines.append(f"The nearest it gets is {_cell_text(route['cell'], fields)}, in {_length(route)}")
        lines += _route_lines(route, directions, saved="output" in fields)
    if "output" in fields:
        lines.append(f"Saved {console.printable(fields['output'])}")
    return "\n".join(lines)


def _cell_text(cell: list[int], fields: dict[str, Any]) -> str:
    return cell_text(tuple(cell), fields.get("tiling", "square"))


def _trace_text(fields: dict[str, Any]) -> str:
    points = [tuple(point) for point in fields["trace"].tolist()]
    length = counted(round(sum(map(math.dist, points, points[1:]))), "pixel")
    return f"the route is {length} long, from pixel {points[0]} to {points[-1]}"


def _route_lines(route: dict[str, Any], directions: bool, *, saved: bool) -> list[str]:
    lines = []
    if "waypoints" in route:
        points = [f"({', '.join(f'{part:.10g}' for part in point)})" for point in route["waypoints"].tolist()]
        more = len(points) - _WAYPOINTS_LISTED
        rest = f" and {more:,} more, which --json lists" if more > 0 else ""
        lines.append(f"Waypoints: {' '.join(points[:_WAYPOINTS_LISTED])}{rest}")
    if "map_length" in route:
        unit = console.printable(route["unit"] or "map units")
        where = "; --json has its poses" if "poses" in route else f"; -o FILE{GEOJSON} saves it for a GIS"
        lines.append(f"On the map it is {route['map_length']:,.6g} {unit} long{'' if saved else where}")
    if directions:
        lines.append(f"Directions: {route['directions'] or 'none'}")
    return lines


def _length(route: dict[str, Any]) -> str:
    if "waypoints" in route:
        return f"{counted(len(route['waypoints']) - 1, 'straight line')}, cost {route['cost']:,.10g}"
    return f"{counted(route['moves'], 'move')}, cost {route['cost']:,.10g}"
