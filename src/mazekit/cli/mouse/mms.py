"""``mazekit mouse mms``."""

from __future__ import annotations

import sys
from functools import partial

import click

from mazekit.cli import console, status
from mazekit.cli.mouse.options import diagonal_option, model_options
from mazekit.cli.options import Numbers
from mazekit.cli.sections import SectionedMouse
from mazekit.coordinates import Cell
from mazekit.errors import MazeError
from mazekit.formats.micromouse import contest_ends
from mazekit.mouse.mms import Driver, Simulator
from mazekit.mouse.model import Model

_LONGEST_ANSWER = 1000  # bytes


@click.command("mms", cls=SectionedMouse)
@click.option(
    "--goal",
    "goals",
    type=Numbers("R,C", ",", "4,7 (row, column)"),
    multiple=True,
    help="End here, not in the centre: row,column from the top left. Repeat it, and any one will do.",
)
@click.option(
    "--goal-xy",
    "goals_xy",
    type=Numbers("X,Y", ",", "7,8"),
    multiple=True,
    help="The same, as mms counts: x,y from the bottom left.",
)
@model_options
@diagonal_option
def command(goals: tuple[Cell, ...], goals_xy: tuple[Cell, ...], model: Model, diagonal: bool) -> int:
    """Be the mouse in the mms simulator.

    The mouse explores until its best run is proved, and then makes that run. After a reset or a crash it goes
    on from the start, and remembers the walls.

    Give this command to mms as a mouse's run command. It speaks the protocol on standard input and output,
    and logs to standard error. The exit status is 0 after the speed run, 1 if no goal can be reached, or 2
    for bad input.

    \b
    Examples:
      mazekit mouse mms
      mazekit mouse mms --goal-xy 6,6 --goal-xy 6,7 --no-diagonal
    """
    if any(len(cell) != 2 for cell in (*goals, *goals_xy)):
        raise click.UsageError("a goal is two whole numbers, since a mouse's maze has one level")
    if sys.stdin is not None and sys.stdin.isatty():
        console.tell("note", "this command is for mms to start; it now waits for the simulator's answers")
    simulator = Simulator(console.out, _line)
    shape = simulator.shape()
    wanted = _within(shape, goals, goals_xy) or contest_ends(shape)[1]
    tell = partial(console.tell, "note")
    if Driver(simulator, shape, wanted, model, diagonal, tell).drive():
        return status.DONE
    tell("no goal can be reached")
    return status.NO_SOLUTION


def _line() -> bytes:
    return b"" if sys.stdin is None else sys.stdin.buffer.readline(_LONGEST_ANSWER)


def _within(shape: tuple[int, int], goals: tuple[Cell, ...], goals_xy: tuple[Cell, ...]) -> list[Cell]:
    rows, cols = shape
    for flag, cells, sides in (("--goal", goals, shape), ("--goal-xy", goals_xy, (cols, rows))):
        for first, second in cells:
            if not (0 <= first < sides[0] and 0 <= second < sides[1]):
                raise MazeError(
                    f"{flag} {first},{second} is outside the simulator's maze, "
                    f"which runs from 0,0 to {sides[0] - 1},{sides[1] - 1}"
                )
    return [*goals, *((rows - 1 - y, x) for x, y in goals_xy)]
