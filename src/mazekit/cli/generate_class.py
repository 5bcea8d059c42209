"""``mazekit generate`` for a class, and its ranges of moves and difficulty."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import reduce
from typing import Any

import click

from mazekit.cli import console, paths, status
from mazekit.cli.options import Between
from mazekit.cli.progress import progress
from mazekit.cli.reports import failure_as_json
from mazekit.cli.wildcards import file_names
from mazekit.formats.table import FORMATS
from mazekit.jobs.generating import size_of
from mazekit.render.drawing import ENCODERS
from mazekit.render.look import Look
from mazekit.support.files import suffix_of
from mazekit.support.limits import MAX_PUPILS
from mazekit.support.wording import counted

_OPTIONS = (
    click.option("--min-moves", type=Between(0), help="The shortest route has at least this many moves."),
    click.option("--max-moves", type=Between(0), help="It has at most this many moves."),
    click.option(
        "--min-difficulty", type=float, metavar="X", help="The least difficulty, as `info` gives it."
    ),
    click.option("--max-difficulty", type=float, metavar="X", help="The greatest difficulty."),
    click.option(
        "--count",
        type=Between(1, MAX_PUPILS),
        help="Save this many different mazes in the new folder OUT, with PDFs of sheets and keys.",
    ),
    click.option(
        "--names",
        callback=file_names,
        metavar="ROSTER",
        help="The same, with a maze for each name in a file.",
    ),
)


def class_options(function: Callable[..., int]) -> Callable[..., int]:
    return reduce(lambda command, option: option(command), reversed(_OPTIONS), function)


def generate_class(
    count: int | None,
    roster: str | None,
    options: dict[str, Any],
    folder: str | None,
    *,
    to: str | None,
    blocks: bool,
    look: Look,
    as_json: bool,
) -> int:
    from mazekit.teaching.names import numbered
    from mazekit.teaching.roster import read_roster
    from mazekit.teaching.setting import set_class

    if count and roster:
        raise click.UsageError("give --count or --names, not both")
    if folder is None or folder == "-" or _names_a_file(folder):
        raise click.UsageError("a class is saved as a folder; name a new one, as in -o class/")
    with failure_as_json(as_json):
        if roster is None:
            names = numbered(count or 0)
        else:
            names = read_roster(paths.inputs([roster])[0].content(), roster)
        with progress() as show:
            report = set_class(names, options, folder, to=to, blocks=blocks, look=look, progress=show)
    console.out(report.to_json() if as_json else _describe(report.fields))
    for warning in report.warnings:
        console.tell("warning", warning)
    return status.DONE


def _names_a_file(output: str) -> bool:
    suffixes = {*ENCODERS, *(suffix for format in FORMATS.values() for suffix in format.suffixes)}
    return suffix_of(output) in suffixes and not os.path.isdir(output)


def _describe(fields: dict[str, Any]) -> str:
    mazes, size = fields["mazes"], size_of(fields["shape"], fields.get("tiling", "square"))
    lines = [
        f"{size} {fields['algorithm']}, seed {fields['seed']}",
        *(f"{it['file']}: {counted(it['moves'], 'move')}, difficulty {it['difficulty']:g}" for it in mazes),
        f"Saved {counted(len(mazes), 'maze')}, {fields['sheets']} and {fields['keys']}",
    ]
    return "\n".join(map(console.printable, lines))
