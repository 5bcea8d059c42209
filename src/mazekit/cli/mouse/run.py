"""``mazekit mouse run``."""

from __future__ import annotations

from functools import partial
from math import isclose

import click

from mazekit.cli import console, paths
from mazekit.cli.batches import FEW, Batch, batch_options
from mazekit.cli.folders import Listing
from mazekit.cli.mouse.options import diagonal_option, model_options
from mazekit.cli.options import thin_wall_reading_options
from mazekit.cli.reports import failure_as_json, heading
from mazekit.cli.sections import SectionedMouse
from mazekit.cli.wildcards import file_names
from mazekit.jobs.inputs import ReadOptions
from mazekit.jobs.racing import COLUMNS, race_input
from mazekit.jobs.report import Report
from mazekit.mouse.model import Model
from mazekit.render.terminal import Style, paint


@click.command("run", cls=SectionedMouse)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, callback=file_names)
@click.option(
    "-o",
    "--output",
    callback=file_names,
    metavar="OUT",
    help="Draw the run in this file (.png, .svg, .pdf, .gif, .txt), or many runs in this folder.",
)
@diagonal_option
@model_options
@thin_wall_reading_options
@batch_options
def command(
    files: tuple[str, ...],
    output: str | None,
    diagonal: bool,
    model: Model,
    reading: ReadOptions,
    batch: Batch,
) -> int:
    """Find the fastest run through each maze, and its commands.

    FILE is a maze of thin walls, a folder of them, - for standard input, or example:NAME. With more than ten
    mazes, only --json and --csv give the commands.

    Fn is n half cells along a row or column, Dn is n diagonal steps, and L45, R45, L90 and R90 turn.
    The exit status is 1 if a maze has no route, and 2 for bad input.

    \b
    Examples:
      mazekit mouse run example:contest -o run.png
      mazekit mouse run example:contest --top-speed 3 --no-diagonal
      mazekit mouse run mazes/ --csv times.csv
    """
    listing = Listing(files, output=output)
    with failure_as_json(batch.as_json):
        if output is not None and len(files) == 1 and not listing.folders and not paths.is_folder(output):
            from mazekit.mouse.drawing import check_suffix

            check_suffix(output)
        outputs = paths.drawing_files(output, listing.files, listing.folders)
    job = partial(race_input, reading=reading, model=model, diagonal=diagonal, screen=batch.screen(listing))
    describe = partial(_describe, brief=len(listing.files) > FEW)
    return batch.run(job, listing, describe, COLUMNS, outputs=outputs)


def _describe(report: Report, colour: bool, *, brief: bool) -> str:
    fields = report.fields
    if fields["seconds"] is None:
        lines = [f"{heading(report)}: {paint('no route', Style.BAD, colour)}"]
        lines += [] if brief else ["  `mazekit info` shows what cuts the goal off"]
    else:
        seconds = paint(f"{fields['seconds']:.3f} s", Style.GOOD, colour)
        lines = [f"{heading(report)}: {seconds} over {fields['metres']:.2f} m"]
        shortest = f"{fields['shortest_seconds']:.3f} s over {fields['shortest_metres']:.2f} m"
        rows = {
            "Shortest route": "as fast"
            if isclose(fields["seconds"], fields["shortest_seconds"])
            else shortest,
            "Commands": fields["commands"] or "none; it starts in the goal",
            "By name": fields["named_commands"],
        }
        lines += [f"  {label:<16}{value}" for label, value in rows.items() if value and not brief]
    if "output" in fields:
        lines.append(f"Saved {console.printable(fields['output'])}")
    return "\n".join(lines)
