"""``mazekit solve``."""

from __future__ import annotations

import math
from typing import Any

import click

from mazekit.cli import console, paths
from mazekit.cli.options import json_option, reading_options
from mazekit.cli.progress import seconds_bar
from mazekit.cli.reports import counted, heading, print_reports
from mazekit.jobs.inputs import Reading
from mazekit.jobs.report import Report
from mazekit.jobs.solving import Searching, solve_input
from mazekit.render.saving import ENCODERS
from mazekit.render.terminal import Ink, paint
from mazekit.search import ALGORITHMS

_WALLS_LISTED = 10

diagonal_option = click.option(
    "--diagonal/--no-diagonal", default=None, help="Allow or forbid diagonal moves. Corners are never cut."
)


@click.command("solve")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@reading_options
@click.option(
    "--algorithm",
    type=click.Choice(list(ALGORITHMS), case_sensitive=False),
    default="auto",
    metavar="NAME",
    help=f"One of {', '.join(ALGORITHMS)}. The default, auto, finds the cheapest route.",
)
@click.option("--trials", type=click.IntRange(min=1), metavar="N", help="How many walks `random` tries.")
@click.option("--seed", type=int, metavar="N", help="Makes `random` repeat the same walks.")
@diagonal_option
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    help=f"Save the drawing in this file ({', '.join(ENCODERS)}), or those of several mazes in this folder.",
)
@json_option
def command(
    files: tuple[str, ...], reading: Reading, output: str | None, as_json: bool, **search: Any
) -> int:
    """Find the best route through each maze, and draw it.

    FILE is a maze in any format, a picture of one, a Lazors board, - for standard input, or example:NAME (see
    `mazekit examples`).
    The exit status is 0 if every maze is solved, 1 if one has no route, and 2 for bad input.

    \b
    Examples:
      mazekit solve example:tower
      mazekit solve example:rooms --start 1,14 --goal 9,1 --diagonal
      mazekit solve example:hedge example:cube --json
    """
    searching, screen = Searching(**search), console.screen()
    outputs = paths.drawing_files(output, files)
    reports = (
        solve_input(
            source,
            file,
            reading=reading,
            searching=searching,
            screen=None if as_json else screen,
            watch=seconds_bar,
        )
        for source, file in zip(paths.inputs(files), outputs, strict=True)
    )
    return print_reports(reports, lambda report: _describe(report, screen.colour), as_json=as_json)


def _describe(report: Report, colour: bool) -> str:
    fields = report.fields
    if fields["format"] == "bff":
        from mazekit.cli.lazors_reports import describe_answer

        return describe_answer(report, colour)
    lines = [paint(heading(report), Ink.HEADING, colour)]
    if report.status == "solved" and fields.get("lattice") is False:
        lines.append(f"{paint('Solved', Ink.GOOD, colour)} on the picture's pixels: {_trace_text(fields)}")
    elif report.status == "solved":
        start, goal = (tuple(cell) for cell in fields["path"][[0, -1]].tolist())
        promise = "the cheapest route" if fields["optimal"] else "a cheaper route may exist"
        lines.append(
            f"{paint('Solved', Ink.GOOD, colour)} in {_length(fields)}, "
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
    verdict, walls = paint("No route", Ink.BAD, colour), fields["walls_to_remove"]
    if fields.get("lattice") is False:
        return [f"{verdict}: on the picture's pixels, walls part the start from the goal"]
    lines = [f"{verdict}: the start reaches {counted(fields['reachable'], 'cell')}, but no goal"]
    if walls is None:
        return [*lines, "The maze's list of goals is empty"]
    lines.append(f"Removing {counted(len(walls), 'wall')} would open a way:")
    lines += [f"  {_wall_text(**wall)}" for wall in walls[:_WALLS_LISTED]]
    if len(walls) > _WALLS_LISTED:
        lines.append(f"  and {len(walls) - _WALLS_LISTED:,} more, which --json lists")
    return lines


def _wall_text(cell: tuple[int, ...], direction: str | None) -> str:
    if direction is None:
        return f"the block at {cell}"
    side = {"up": "ceiling", "down": "floor"}.get(direction, f"{direction} wall")
    return f"the {side} of {cell}"


def _trace_text(fields: dict[str, Any]) -> str:
    points = [tuple(point) for point in fields["trace"].tolist()]
    length = counted(round(sum(map(math.dist, points, points[1:]))), "pixel")
    return f"the route is {length} long, from pixel {points[0]} to {points[-1]}"


def _length(route: dict[str, Any]) -> str:
    return f"{counted(route['moves'], 'move')}, cost {route['cost']:,.10g}"
