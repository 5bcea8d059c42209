"""``mazekit mouse generate``."""

from __future__ import annotations

import click

from mazekit.cli import console, paths
from mazekit.cli.reports import failure_as_json, print_reports
from mazekit.cli.wildcards import file_names
from mazekit.jobs.contests import generate_contest
from mazekit.jobs.report import Report
from mazekit.support.wording import size_text

_SIZES = dict.fromkeys(("classic", "16x16", "16"), "classic")
_SIZES |= dict.fromkeys(("half-size", "halfsize", "half", "32x32", "32"), "half-size")


def _size(ctx: click.Context, param: click.Parameter, text: str) -> str:
    if text.lower() not in _SIZES:
        raise click.UsageError(
            f"a contest maze is classic (16x16) or half-size (32x32), not {text!r:.40}; "
            "`mazekit generate` makes other sizes"
        )
    return _SIZES[text.lower()]


@click.command("generate")
@click.argument("size", default="classic", callback=_size)
@click.option(
    "--seed", type=int, metavar="N", help="Make the same maze again. Otherwise one is chosen and shown."
)
@click.option("--centre", is_flag=True, help="Make the goal the central 2x2, in a half-size maze too.")
@click.option(
    "-o",
    "--output",
    callback=file_names,
    metavar="OUT",
    help="Save a maze file (.txt, .map, .maz, .num, .json) or a picture; - prints the .txt.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the seed, ends and output as a line of JSON.")
def command(size: str, seed: int | None, centre: bool, output: str | None, as_json: bool) -> int:
    """Make a legal contest maze, with loops and diagonals.

    SIZE is classic (16x16, the default) or half-size (32x32). No wall follower solves the maze.

    \b
    Examples:
      mazekit mouse generate --seed 1
      mazekit mouse generate half-size -o practice.txt
    """
    if paths.is_standard_output(output):
        output = "-"
    if output == "-" and as_json:
        raise click.UsageError("writing to standard output cannot go with --json")
    with failure_as_json(as_json):
        screen = None if as_json else console.screen()
        report = generate_contest(size, output, seed=seed, centre=centre, screen=screen)
    del report.fields["file"]  # there is no input for the JSON or the notes to name
    notes, report.notes = report.notes, []
    status = print_reports([report], _describe, as_json=as_json)
    for note in [_summary(report)] if output == "-" else notes:
        console.tell("note", note)
    return status


def _summary(report: Report) -> str:
    fields = report.fields
    return f"{size_text(fields['shape'])} {fields['size']} maze, seed {fields['seed']}"


def _describe(report: Report) -> str:
    output = report.fields["output"]
    return _summary(report) + (f"\nSaved {console.printable(output)}" if output else "")
