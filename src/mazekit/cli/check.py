"""``mazekit check``."""

from __future__ import annotations

from collections import Counter
from contextlib import nullcontext
from typing import Any

import click

from mazekit.cli import console, paths, status
from mazekit.cli.options import json_option, reading_options
from mazekit.cli.reports import counted, print_reports
from mazekit.jobs.checking import COLUMNS, check_input, prepare_marker
from mazekit.jobs.inputs import Reading
from mazekit.jobs.report import Report
from mazekit.jobs.sheets import sheet
from mazekit.render.terminal import Ink, paint


@click.command("check")
@click.argument("maze")
@click.argument("answers", metavar="ANSWER...", nargs=-1, required=True)
@reading_options
@click.option("--diagonal/--no-diagonal", default=None, help="Allow or forbid diagonal moves in the answers.")
@click.option("--no-revisits", is_flag=True, help="Reject a route that enters a cell twice.")
@click.option("--axes", metavar="ORDER", help="The order of a cell's numbers, such as x,y or row,col,level.")
@click.option("--csv", "sheet_file", metavar="OUT", help="Also save the marks as a sheet, a row an answer.")
@json_option
def command(
    maze: str,
    answers: tuple[str, ...],
    reading: Reading,
    no_revisits: bool,
    sheet_file: str | None,
    as_json: bool,
    **rules: Any,
) -> int:
    """Mark answers to a maze as optimal, valid or invalid.

    ANSWER is a file, or - for standard input. It holds cells (`row col` lines), moves (UDLR or NSEW,
    with A and B for the floors above and below), or the words `no solution`.
    The exit status is 1 if an answer is invalid, and 2 if one cannot be read.

    \b
    Examples:
      mazekit check maze.txt answer.txt
      mazekit check maze.txt answers/*.txt --csv marks.csv
      echo RRDD | mazekit check maze.txt -
    """
    if sheet_file == "-":
        raise click.UsageError("--csv needs the name of a file")
    if sheet_file is not None:
        paths.protect_inputs(sheet_file, (maze, *answers))
        if not sheet_file.lower().endswith(".csv"):  # `--csv answers/*` would replace the first answer
            raise click.UsageError(f"--csv needs a name that ends in .csv, not {sheet_file!r}")
    puzzle, *sources = paths.inputs((maze, *answers))
    marker, about_maze = prepare_marker(puzzle, reading, revisits=not no_revisits, **rules)
    if marker is None:
        return print_reports([about_maze], str, as_json=as_json)
    for warning in about_maze.warnings:
        console.tell("warning", f"{maze}: {warning}")
    colour, tally = console.screen().colour, Counter[str]()

    def count(report: Report) -> Report:
        tally[report.fields.get("verdict", "unreadable")] += 1
        return report

    with nullcontext(lambda report: report) if sheet_file is None else sheet(sheet_file, COLUMNS) as add:
        reports = (add(count(check_input(source, marker=marker))) for source in sources)
        outcome = print_reports(reports, lambda report: _describe(report, colour), as_json=as_json)
    if len(sources) > 1 and not as_json:
        kinds = [kind for kind in ("optimal", "valid", "invalid", "unreadable") if tally[kind]]
        console.out(f"{counted(len(sources), 'answer')}: {', '.join(f'{tally[k]:,} {k}' for k in kinds)}")
    return status.gravest([outcome, status.NO_SOLUTION if tally["invalid"] else status.DONE])


def _describe(report: Report, colour: bool) -> str:
    fields = report.fields
    verdict = paint(fields["verdict"], Ink.BAD if fields["verdict"] == "invalid" else Ink.GOOD, colour)
    lines = [f"{console.printable(fields['file'])}: {verdict}: {fields['message']}"]
    if fields["axes"] not in (None, "row,col"):
        lines[0] += f" (read as {fields['axes']})"
        if fields["step"] is not None and fields["axes"] != "level,row,col":
            lines.append(f"  cells are shown as {'level,' if 'level' in fields['axes'] else ''}row,col")
    if fields["hint"]:
        lines.append(f"  {fields['hint']}")
    return "\n".join(lines)
