"""``mazekit convert``."""

from __future__ import annotations

import click

from mazekit.cli import console, paths
from mazekit.cli.options import blocks_option, json_option, reading_options, refuse_reading_options
from mazekit.cli.reports import heading, print_reports
from mazekit.cli.sections import Sectioned
from mazekit.cli.wildcards import file_names
from mazekit.formats import WRITABLE_NAMES
from mazekit.formats.parquet.names import selection_named
from mazekit.jobs.converting import convert_input
from mazekit.jobs.inputs import ReadOptions
from mazekit.jobs.report import Report


@click.command("convert", cls=Sectioned)
@click.argument("file", metavar="IN", callback=file_names)
@click.argument("output", metavar="OUT", callback=file_names)
@click.option(
    "--to",
    type=click.Choice(WRITABLE_NAMES, case_sensitive=False),
    metavar="NAME",
    help=f"Write this format: {', '.join(WRITABLE_NAMES)}. Otherwise OUT's suffix decides.",
)
@click.option("--lossy", is_flag=True, help="Write even if the format cannot hold all of the maze.")
@blocks_option
@reading_options
@json_option
def command(
    file: str, output: str, to: str | None, lossy: bool, blocks: bool, reading: ReadOptions, as_json: bool
) -> int:
    """Write a maze in another format.

    Nothing is written if walls, costs or goals would be lost; json holds every maze.
    IN can be - for standard input, and OUT - for standard output.

    A data set becomes JSON Lines for a language model: each row's maze as text, and its route.

    \b
    Examples:
      mazekit convert example:tower tower.json
      mazekit convert example:rooms - --to ascii
      mazekit convert mazes:train train.jsonl
    """
    rows = selection_named(file)
    if rows and (rows.row is None or output.lower().endswith(".jsonl")):
        from mazekit.cli.convert_rows import convert_rows

        refuse_reading_options(reading)
        if as_json and output == "-":
            raise click.UsageError("writing to standard output (-) cannot go with --json")
        return convert_rows(file, rows, output, as_json, format=to, lossy=lossy, blocks=blocks)
    if output != "-":
        paths.protect_inputs(output, [file])
    elif as_json or not to:
        raise click.UsageError("writing to standard output (-) needs --to, and cannot go with --json")
    if to and not as_json and paths.is_standard_output(output):
        output = "-"  # so that no summary follows the maze
    report = convert_input(
        paths.inputs([file])[0], output, reading=reading, to=to, lossy=lossy, blocks=blocks
    )
    return print_reports([report], _describe, as_json=as_json)


def _describe(report: Report) -> str:
    output = console.printable(report.fields["output"])
    return f"{heading(report)}\nSaved {output} in {report.fields['to']} format"
