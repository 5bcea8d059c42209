"""``mazekit draw``."""

from __future__ import annotations

from typing import Any

import click

from mazekit.cli import console, paths
from mazekit.cli.options import json_option, reading_options
from mazekit.cli.reports import heading, print_reports
from mazekit.jobs.drawing import draw_input
from mazekit.jobs.inputs import Reading
from mazekit.jobs.report import Report
from mazekit.render.saving import ENCODERS


@click.command("draw")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    required=True,
    help=f"The file to make ({', '.join(ENCODERS)}), or a folder for the PNGs of several mazes.",
)
@click.option("--solution", is_flag=True, help="Draw the cheapest route too.")
@click.option("--heat", is_flag=True, help="Colour each cell by its distance from the start.")
@click.option("--isometric", is_flag=True, help="Stack the floors, instead of laying them side by side.")
@click.option("--title", metavar="TEXT", help="A heading above the maze.")
@click.option("--cell", type=click.IntRange(1, 1000), metavar="N", help="A cell's side, in pixels or points.")
@click.option("--legend/--no-legend", default=True, help="Explain links, costs and shading (the default).")
@reading_options
@json_option
def command(files: tuple[str, ...], output: str, reading: Reading, as_json: bool, **look: Any) -> int:
    """Save a picture of each maze. A .gif shows the search spreading and the route appearing.

    A maze that was read from a picture is drawn afresh; with --solution the route goes on the picture
    itself, unless --cell, --heat or --isometric is given.

    \b
    Examples:
      mazekit draw example:hedge -o hedge.pdf --title "The hedge"
      mazekit draw example:tower -o tower.svg --solution --isometric
      mazekit draw example:rooms -o rooms.png --heat
    """
    outputs = paths.drawing_files(output, files)
    reports = (
        draw_input(source, str(file), reading=reading, **look)
        for source, file in zip(paths.inputs(files), outputs, strict=True)
    )
    return print_reports(reports, _describe, as_json=as_json)


def _describe(report: Report) -> str:
    return f"{heading(report)}\nSaved {console.printable(report.fields['output'])}"
