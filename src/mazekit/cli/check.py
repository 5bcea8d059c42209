"""``mazekit check``."""

from __future__ import annotations

import os
from functools import partial

import click

from mazekit.cli import console
from mazekit.cli.batches import Batch, batch_options
from mazekit.cli.folders import Listing
from mazekit.cli.options import reading_options
from mazekit.cli.reports import print_reports
from mazekit.cli.searching import RULES, only_for_solve, search_options
from mazekit.cli.sections import Sectioned
from mazekit.cli.wildcards import file_names
from mazekit.formats.parquet.names import several_rows
from mazekit.jobs.checking import COLUMNS, check_input, prepare_marker
from mazekit.jobs.inputs import ReadOptions
from mazekit.jobs.report import Report
from mazekit.render.terminal import Style, paint
from mazekit.search.options import SearchOptions


@click.command("check", cls=Sectioned)
@click.argument("maze", callback=file_names)
@click.argument("answers", metavar="ANSWER...", nargs=-1, required=True, callback=file_names)
@reading_options
@search_options(*RULES)
@only_for_solve("--nearest", "--any-angle")
@click.option("--no-revisits", is_flag=True, help="Reject a route that enters a cell twice.")
@click.option("--axes", metavar="ORDER", help="The order of a cell's numbers, such as x,y or row,col,level.")
@click.option("--blocks", is_flag=True, help="For a data set: the answers are to its mazes in blocks.")
@batch_options
def command(
    maze: str,
    answers: tuple[str, ...],
    reading: ReadOptions,
    searching: SearchOptions,
    no_revisits: bool,
    axes: str | None,
    blocks: bool,
    batch: Batch,
) -> int:
    """Mark answers to a maze as optimal, valid or invalid.

    ANSWER is a file, a folder of them, or - for standard input. It holds cells (`row col` lines), moves
    (UDLR or NSEW, with A and B for the levels above and below), or the words `no solution`.
    Hexagons take NW NE W E SW SE, and rings take IN OUT OUT2 CW CCW.

    If MAZE is a folder, each answer is marked against the maze of the same name. If it is a data set, or
    a part of one such as mazes:test, ANSWER is JSON Lines or CSV with the fields index and answer.

    The exit status is 1 if an answer is invalid or missing, and 2 if one cannot be read or has no maze.

    \b
    Examples:
      mazekit check maze.txt answer.txt
      mazekit check maze.txt answers/ --csv marks.csv
      mazekit check class/ answers/
      mazekit check mazes:test answers.jsonl
      echo RRDD | mazekit check maze.txt -
    """
    rules = {"revisits": not no_revisits, "axes": axes}
    if rows := several_rows(maze):
        from mazekit.cli.check_rows import check_rows

        return check_rows(
            rows, answers, batch, _describe, reading, searching=searching, blocks=blocks, **rules
        )
    if blocks:
        raise click.UsageError(
            "--blocks is for a data set; for one maze, use `mazekit convert --blocks` first"
        )
    if maze != "-" and os.path.isdir(maze):
        from mazekit.cli.check_class import check_class

        return check_class(maze, answers, batch, _describe, reading=reading, searching=searching, **rules)
    marker, about_maze = prepare_marker(batch.puzzle(maze, answers), reading, searching, **rules)
    if marker is None:
        return print_reports([about_maze], str, as_json=batch.as_json)
    for warning in about_maze.warnings:
        console.tell("warning", f"{maze}: {warning}")
    listing = Listing(answers, maze=maze)
    return batch.run(partial(check_input, marker=marker), listing, _describe, COLUMNS, noun="answer")


def _describe(report: Report, colour: bool) -> str:
    fields = report.fields
    verdict = paint(fields["verdict"], Style.BAD if fields["verdict"] == "invalid" else Style.GOOD, colour)
    lines = [f"{console.printable(fields['file'])}: {verdict}: {fields['message']}"]
    if fields["axes"] not in (None, "row,col"):
        lines[0] += f" (read as {fields['axes']})"
        if fields["step"] is not None and fields["axes"] != "level,row,col":
            lines.append(f"  cells are shown as {'level,' if 'level' in fields['axes'] else ''}row,col")
    if fields["hint"]:
        lines.append(f"  {fields['hint']}")
    return "\n".join(lines)
