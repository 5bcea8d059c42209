"""``mazekit mouse check``."""

from __future__ import annotations

import os
import re
from functools import partial

import click

from mazekit.cli.batches import Batch, batch_options
from mazekit.cli.folders import Listing
from mazekit.cli.mouse.options import diagonal_option, model_options
from mazekit.cli.options import thin_wall_reading_options
from mazekit.cli.reports import failure_as_json, heading
from mazekit.cli.sections import SectionedMouse
from mazekit.cli.wildcards import file_names
from mazekit.errors import FormatError
from mazekit.jobs.contests import COMMAND_COLUMNS, RULE_COLUMNS, inspect_input
from mazekit.jobs.inputs import ReadOptions
from mazekit.jobs.report import Report
from mazekit.mouse.model import Model
from mazekit.mouse.scripts import read_commands
from mazekit.render.terminal import Style, paint
from mazekit.support.wording import counted

_TYPED = re.compile(r"\W*([FDLR] ?[0-9]|FWD[0-9]|move|turn)[^/\\]*(?<!\.[a-z]{3})(?<!\.json)", re.IGNORECASE)


@click.command("check", cls=SectionedMouse)
@click.argument("files", metavar="FILE... [COMMANDS]", nargs=-1, required=True, callback=file_names)
@click.option(
    "--commands",
    metavar="TEXT|FILE",
    help="Commands to play, such as 'F2 R90 F4', or a file of them; - reads standard input.",
)
@diagonal_option
@model_options
@thin_wall_reading_options
@batch_options
def command(
    files: tuple[str, ...],
    commands: str | None,
    diagonal: bool,
    model: Model,
    reading: ReadOptions,
    batch: Batch,
) -> int:
    """Name the contest rules that a maze breaks, or where commands crash.

    FILE is a maze of thin walls, a folder of them, - for standard input, or example:NAME. The exit status is
    1 if a rule is broken. With commands it is 1 only if they do not reach a goal.

    \b
    Examples:
      mazekit mouse check example:contest
      mazekit mouse check mazes/ --csv rules.csv
      mazekit mouse check maze.txt "F2 R90 F4"
      mazekit mouse check maze.txt --commands run.txt
    """
    typed = next((at for at, word in enumerate(files) if at and _is_typed(word)), len(files))
    files, words = files[:typed], files[typed:]
    if words and commands is not None and not _is_typed(commands):
        raise click.UsageError("give the commands after the maze or with --commands, not both")
    with failure_as_json(batch.as_json):
        if words:  # unquoted, only the first may have gone to --commands
            commands = read_commands(" ".join([commands or "", *words]))
        elif commands is not None:
            commands = _read(commands, files, batch)
    if commands is None and (model != Model() or not diagonal):
        raise click.UsageError("a mouse's figures and --no-diagonal are for playing commands; give some")
    job = partial(inspect_input, reading=reading, commands=commands, model=model, diagonal=diagonal)
    listing = Listing(files)
    describe = partial(_describe, every_rule=commands is None and len(listing.files) == 1)
    return batch.run(job, listing, describe, RULE_COLUMNS if commands is None else COMMAND_COLUMNS)


def _is_typed(word: str) -> bool:
    """Whether it is commands, and no file's name."""
    return _TYPED.fullmatch(word) is not None and not os.path.lexists(word)


def _read(given: str, files: tuple[str, ...], batch: Batch) -> str:
    is_file = given == "-" or os.path.lexists(given) or re.fullmatch(r"\S*\.[A-Za-z]\w*", given)
    if not is_file:
        return read_commands(given)
    try:
        return read_commands(batch.puzzle(given, files).content())
    except FormatError as error:
        raise FormatError(error.message, error.line, "standard input" if given == "-" else given) from None


def _describe(report: Report, colour: bool, *, every_rule: bool) -> str:
    fields = report.fields
    outcome = "legal" if fields["legal"] else f"breaks {counted(len(fields['broken']), 'rule')}"
    lines = [f"{heading(report)}: {paint(outcome, Style.GOOD if fields['legal'] else Style.BAD, colour)}"]
    for rule in fields["rules"]:
        if not rule["kept"]:
            lines.append(f"  {paint('broken', Style.BAD, colour)}  {rule['name']}: {rule['message']}")
        elif every_rule:
            lines.append(f"  kept    {rule['name']}: {rule['message']}")
    if "commands" in fields:
        verdict = paint(fields["verdict"], Style.GOOD if fields["arrived"] else Style.BAD, colour)
        lines.append(f"{verdict}: {fields['message']}")
    return "\n".join(lines)
