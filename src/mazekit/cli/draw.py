"""The ``mazekit draw`` command, which saves a picture of each maze."""

from __future__ import annotations

from functools import partial
from typing import Any

import click

from mazekit.cli import console, paths
from mazekit.cli.batches import Batch, batch_options
from mazekit.cli.fabricating import fabricating_options
from mazekit.cli.folders import Listing
from mazekit.cli.options import Between, reading_options
from mazekit.cli.paper import answer_key_option, paper_options
from mazekit.cli.reports import heading
from mazekit.cli.searching import RULES, explored_option, search_options
from mazekit.cli.sections import Sectioned
from mazekit.cli.wildcards import file_names
from mazekit.jobs.drawing import COLUMNS, draw_input
from mazekit.jobs.inputs import ReadOptions
from mazekit.jobs.report import Report
from mazekit.render.drawing import ENCODERS, printing_for
from mazekit.render.look import Look
from mazekit.search import ALGORITHMS
from mazekit.search.options import SearchOptions


def _algorithms(ctx: click.Context, param: click.Parameter, lists: tuple[str, ...]) -> list[str]:
    known = click.Choice(list(ALGORITHMS), case_sensitive=False)
    names = (known.convert(name.strip(), param, ctx) for names in lists for name in names.split(","))
    return list(dict.fromkeys(names))


@click.command("draw", cls=Sectioned)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, callback=file_names)
@click.option(
    "-o",
    "--output",
    callback=file_names,
    metavar="OUT",
    required=True,
    help=f"The file to make ({', '.join(ENCODERS)}), or a folder for the PNGs of several mazes.",
)
@click.option("--solution", is_flag=True, help="Draw the cheapest route too.")
@click.option(
    "--algorithm",
    "algorithms",
    multiple=True,
    callback=_algorithms,
    metavar="NAME,...",
    help=f"Draw this search's route; several go side by side, and race in a GIF: {', '.join(ALGORITHMS)}.",
)
@explored_option
@click.option("--flow", is_flag=True, help="Draw an arrow in each cell, along the cheapest way to the goal.")
@click.option("--heat", is_flag=True, help="Colour each cell by its distance from the start.")
@click.option("--isometric", is_flag=True, help="Stack the levels, instead of laying them side by side.")
@click.option("--title", metavar="TEXT", help="A heading above the maze.")
@click.option("--cell", type=Between(1, 1000), help="A cell's side, in pixels or points.")
@click.option("--legend/--no-legend", default=True, help="Explain links, costs and shading (the default).")
@fabricating_options
@paper_options
@answer_key_option
@reading_options
@search_options(*RULES, "nearest", "any_angle")
@batch_options
def command(
    files: tuple[str, ...],
    output: str,
    reading: ReadOptions,
    batch: Batch,
    solution: bool,
    flow: bool,
    algorithms: list[str],
    searching: SearchOptions,
    **look: Any,
) -> int:
    """Save a picture of each maze. A .gif shows the search spreading and the route appearing.

    FILE is a maze in any format, a folder of mazes, - for standard input, or example:NAME.
    A maze that was read from a picture is drawn afresh; with --solution the route goes on the picture
    itself, unless --cell, --heat or --isometric is given.

    \b
    Examples:
      mazekit draw example:hedge -o hedge.pdf --title "The hedge" --paper letter --answer-key
      mazekit draw example:tower -o tower.svg --solution --isometric
      mazekit draw example:rooms -o rooms.png --heat
      mazekit draw example:rooms -o race.gif --algorithm bfs,astar
      mazekit draw example:marsh -o marsh.svg --flow --max-cost 12
    """
    look["printing"] = printing_for(output, look["printing"], look["answer_key"])
    listing = Listing(files, output=output)
    outputs = paths.drawing_files(output, listing.files, listing.folders)
    job = partial(
        draw_input,
        reading=reading,
        searching=searching,
        solution=solution,
        flow=flow,
        algorithms=algorithms,
        look=Look(**look),
    )
    return batch.run(job, listing, _describe, COLUMNS, outputs=outputs)


def _describe(report: Report, colour: bool) -> str:
    return f"{heading(report)}\nSaved {console.printable(report.fields['output'])}"
