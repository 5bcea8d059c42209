"""``mazekit solve``."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

import click

from mazekit.cli import console, paths
from mazekit.cli.batches import Batch, batch_options
from mazekit.cli.folders import Listing
from mazekit.cli.options import reading_options, time_limit_option
from mazekit.cli.reports import heading
from mazekit.cli.searching import search_options
from mazekit.cli.sections import Sectioned
from mazekit.cli.wildcards import file_names
from mazekit.jobs.inputs import ReadOptions
from mazekit.jobs.report import Report
from mazekit.jobs.solving import COLUMNS, solve_input
from mazekit.render.drawing import ENCODERS
from mazekit.render.terminal import Style, paint
from mazekit.search.options import SearchOptions
from mazekit.support.wording import counted

_WALLS_LISTED = 10


@click.command("solve", cls=Sectioned)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, callback=file_names)
@reading_options
@search_options()
@click.option(
    "-o",
    "--output",
    callback=file_names,
    metavar="OUT",
    help=f"Save the drawing in this file ({', '.join(ENCODERS)}), or those of several mazes in this folder.",
)
@time_limit_option
@batch_options
def command(
    files: tuple[str, ...],
    reading: ReadOptions,
    output: str | None,
    time_limit: float,
    batch: Batch,
    searching: SearchOptions,
) -> int:
    """Find the best route through each maze, and draw it.

    FILE is a maze in any format, a picture of one, a Lazors board, a folder of these, - for standard input,
    or example:NAME (see `mazekit examples`).
    The exit status is 0 if all are solved, 1 if one has no route, 2 for bad input, and 3 if time ran out.

    \b
    Examples:
      mazekit solve example:tower
      mazekit solve example:rooms --start 1,14 --goal 9,1 --diagonal
      mazekit solve example:hedge example:cube --json
      mazekit solve homework/ --csv results.csv -o drawings/
    """
    listing = Listing(files, output=output)
    outputs = paths.drawing_files(output, listing.files, listing.folders)
    job = partial(
        solve_input,
        reading=reading,
        searching=searching,
        screen=batch.screen(listing),
        time_limit=time_limit,
    )
    return batch.run(job, listing, _describe, COLUMNS, outputs=outputs, watched=True)


def _describe(report: Report, colour: bool) -> str:
    fields = report.fields
    if fields["format"] == "bff":
        from mazekit.cli.lazors_reports import describe_answer

        return describe_answer(report, colour)
    lines = [paint(heading(report), Style.HEADING, colour)]
    if report.status == "solved" and fields.get("lattice") is False:
        lines.append(f"{paint('Solved', Style.GOOD, colour)} on the picture's pixels: {_trace_text(fields)}")
    elif report.status == "solved":
        start, goal = (tuple(cell) for cell in fields["path"][[0, -1]].tolist())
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
    else:
        lines += no_route_lines(fields, colour)
    if "output" in fields:
        lines.append(f"Saved {console.printable(fields['output'])}")
    return "\n".join(lines)


def no_route_lines(fields: dict[str, Any], colour: bool) -> list[str]:
    """Why there is no route."""
    verdict, walls = paint("No route", Style.BAD, colour), fields["walls_to_remove"]
    if fields.get("lattice") is False:
        return [f"{verdict}: on the picture's pixels, walls part the start from the goal"]
    lines = [f"{verdict}: the start reaches {counted(fields['reachable'], 'cell')}, but no goal"]
    if walls is None:
        return [*lines, "The maze's list of goals is empty"]
    if any(wall["direction"] in ("up", "down") for wall in walls):
        lines.append(f"{counted(len(walls), 'change')} would open a way:")
        lines += [f"  {_change_text(**wall)}" for wall in walls[:_WALLS_LISTED]]
    else:
        lines.append(f"Removing {counted(len(walls), 'wall')} would open a way:")
        lines += [f"  {_wall_text(**wall)}" for wall in walls[:_WALLS_LISTED]]
    if len(walls) > _WALLS_LISTED:
        lines.append(f"  and {len(walls) - _WALLS_LISTED:,} more, which --json lists")
    return lines


def _wall_text(cell: tuple[int, ...], direction: str | None) -> str:
    return f"the {direction} wall of {cell}" if direction else f"the block at {cell}"


def _change_text(cell: tuple[int, ...], direction: str | None) -> str:
    """Between levels nothing is drawn that could be removed; a way has to be added."""
    if direction in ("up", "down"):
        return f"add a way {direction} at {cell}"
    return f"remove {_wall_text(cell, direction)}"


def _trace_text(fields: dict[str, Any]) -> str:
    points = [tuple(point) for point in fields["trace"].tolist()]
    length = counted(round(sum(map(math.dist, points, points[1:]))), "pixel")
    return f"the route is {length} long, from pixel {points[0]} to {points[-1]}"


def _length(route: dict[str, Any]) -> str:
    return f"{counted(route['moves'], 'move')}, cost {route['cost']:,.10g}"
