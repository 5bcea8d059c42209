"""``mazekit mouse explore``."""

from __future__ import annotations

from functools import partial
from math import prod

import click

from mazekit.cli import console, paths
from mazekit.cli.batches import Batch, batch_options
from mazekit.cli.folders import Listing
from mazekit.cli.mouse.options import diagonal_option, model_options
from mazekit.cli.options import thin_wall_reading_options
from mazekit.cli.reports import failure_as_json, heading
from mazekit.cli.sections import SectionedMouse
from mazekit.cli.wildcards import file_names
from mazekit.errors import MazeError
from mazekit.jobs.exploring import COLUMNS, explore_input
from mazekit.jobs.inputs import ReadOptions
from mazekit.jobs.report import Report
from mazekit.mouse.drawing import PICTURES
from mazekit.mouse.model import Model
from mazekit.render.terminal import Style, paint
from mazekit.support.files import suffix_of
from mazekit.support.wording import counted


@click.command("explore", cls=SectionedMouse)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, callback=file_names)
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    callback=file_names,
    help="Save the mouse's way as a .gif, or what it saw as .png, .svg or .pdf. For many mazes, a folder.",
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
    """Let a flood-fill mouse explore until it has proved its best run.

    The mouse knows only the walls that it has seen. It finds a goal, looks at whatever might hide a faster
    run, and goes home. FILE is a maze, a folder of them, - for standard input, or example:NAME.
    The exit status is 0, 1 if a maze has no route, or 2 for bad input.

    \b
    Examples:
      mazekit mouse explore example:contest -o mouse.gif
      mazekit mouse explore mazes/ --no-diagonal --csv explored.csv
    """
    listing = Listing(files, output=output)
    with failure_as_json(batch.as_json):
        single = output and len(listing.files) == 1 and not listing.folders and not paths.is_folder(output)
        if output and single and suffix_of(output) not in PICTURES:
            raise MazeError(
                f"cannot draw an exploration to {output}; the name must end in {', '.join(PICTURES)}"
            )
        outputs = paths.drawing_files(output, listing.files, listing.folders)
    job = partial(explore_input, reading=reading, model=model, diagonal=diagonal)
    return batch.run(job, listing, _describe, COLUMNS, outputs=outputs)


def _describe(report: Report, colour: bool) -> str:
    fields = report.fields
    cells, visited = prod(fields["shape"]), fields["cells_visited"]
    proof = counted(fields["moves_to_proof"], "move")
    lines = [
        paint(heading(report), Style.HEADING, colour),
        f"Visited {visited:,} of {counted(cells, 'cell')} ({visited / cells:.0%})",
    ]
    if report.status == "solved":
        lines += [
            f"Reached a goal after {counted(fields['moves_to_goal'], 'move')}, "
            f"had its proof after {fields['moves_to_proof']:,}, and was home after {fields['moves']:,}",
            f"{paint('Proved fastest', Style.GOOD, colour)}: {fields['seconds']:.3f} s",
            f"Commands: {fields['commands'] or 'none'}",
        ]
    else:
        lines.append(
            f"{paint('No route', Style.BAD, colour)}: after {proof} it had seen walls cut off every goal"
        )
    if "output" in fields:
        lines.append(f"Saved {console.printable(fields['output'])}")
    return "\n".join(lines)
