"""``mazekit info``."""

from __future__ import annotations

from functools import partial
from typing import Any

import click

from mazekit.cli import console
from mazekit.cli.batches import Batch, batch_options
from mazekit.cli.folders import Listing
from mazekit.cli.no_route import no_route_lines
from mazekit.cli.options import reading_options
from mazekit.cli.reports import heading
from mazekit.cli.searching import RULES, only_for_solve, search_options
from mazekit.cli.sections import Sectioned
from mazekit.cli.wildcards import file_names
from mazekit.jobs.analysing import COLUMNS, analyse_input
from mazekit.jobs.inputs import ReadOptions
from mazekit.jobs.report import Report
from mazekit.render.terminal import Style, paint
from mazekit.search.options import SearchOptions
from mazekit.support.wording import counted

_LONGEST_COUNT = 60  # digits; a longer count is rounded for a person


@click.command("info", cls=Sectioned)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, callback=file_names)
@reading_options
@search_options(*RULES)
@only_for_solve("--nearest", "--any-angle")
@batch_options
def command(files: tuple[str, ...], reading: ReadOptions, searching: SearchOptions, batch: Batch) -> int:
    """Measure each maze: dead ends, loops, shortest routes, difficulty, and why it has no route.

    FILE is a maze in any format, a folder of mazes, - for standard input, or example:NAME (see
    `mazekit examples`).
    The exit status is 0, even for a maze with no route, or 2 for bad input.

    \b
    Examples:
      mazekit info example:hedge
      mazekit info example:tower example:cube --json
      mazekit info homework/ --csv figures.csv
    """
    listing = Listing(files)
    job = partial(analyse_input, reading=reading, searching=searching, screen=batch.screen(listing))
    return batch.run(job, listing, _describe, COLUMNS)


def _describe(report: Report, colour: bool) -> str:
    fields = report.fields
    rows = _layout_rows(fields) | _route_rows(fields)
    lines = [paint(heading(report), Style.HEADING, colour)]
    lines += [f"  {label:<17}{value}" for label, value in rows.items()]
    if fields["paths"]:
        lines.append("Named paths, cheapest first:")
        lines += [f"  {console.printable(path['name'])}: {_path_text(path)}" for path in fields["paths"]]
    if fields["solvable"] is False:
        lines += no_route_lines(fields, colour)
    return "\n".join(lines)


def _layout_rows(fields: dict[str, Any]) -> dict[str, str]:
    rows = {
        "Cells": f"{fields['open_cells']:,} open ({fields['closed_cells']:,} with no way out), "
        f"{fields['blocked_cells']:,} blocked",
        "Openings": ", ".join(f"{count:,} {way}" for way, count in fields["openings"].items()),
    }
    if fields["one_way_passages"]:
        rows["One-way"] = counted(fields["one_way_passages"], "passage")
    if fields["largest_room"] is not None:
        rows["Largest room"] = counted(fields["largest_room"], "cell")
    for name in ("regions", "dead_ends", "junctions", "loops"):
        rows[name.replace("_", " ").capitalize()] = f"{fields[name]:,}"
    return rows | {"Perfect": "yes" if fields["perfect"] else "no"}


def _route_rows(fields: dict[str, Any]) -> dict[str, str]:
    rows = {}
    if fields["reachable"] is not None:
        rows["Reachable"] = counted(fields["reachable"], "cell")
    if fields["solvable"]:
        cost = "" if fields["cost"] is None else f", cost {fields['cost']:,.10g}"
        turns = "" if fields["turns"] is None else f", {counted(fields['turns'], 'turn')}"
        rows |= {
            "Trapped": counted(fields["trapped"], "cell"),
            "Shortest route": f"{counted(fields['moves'], 'move')}{turns}{cost}",
            "Shortest routes": _count_text(fields["shortest_routes"]),
            "Difficulty": f"{fields['difficulty']:,.2f}",
        }
    return rows


def _count_text(count: int | None) -> str:
    if count is None:
        return "not counted"
    if count < 10**_LONGEST_COUNT:
        return f"{count:,}"
    from decimal import Decimal

    return f"about {Decimal(count):.5e} (--json has every digit)"


def _path_text(path: dict[str, Any]) -> str:
    if path["cost"] is None:
        return "not a legal walk"
    return f"{counted(path['moves'], 'move')}, cost {path['cost']:,.10g}"
