"""``mazekit classic``."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import click

from mazekit.cli import console, status
from mazekit.cli.wildcards import file_names
from mazekit.errors import FormatError, MazeError
from mazekit.support.wording import has_advice

if TYPE_CHECKING:
    from mazekit.maze import Maze

FAILED = 1  # the older programs have no other status for a failure, and none for an unsolvable maze


class OlderStatuses(click.Group):
    """A click group that exits with 1 on bad input, as the older programs did, where mazekit uses 2."""

    def invoke(self, ctx: click.Context) -> Any:
        def run() -> Any:
            with status.quiet_stops():
                return click.Group.invoke(self, ctx)

        code = status.of_call(run)
        return FAILED if code == status.BAD_INPUT else code


@click.group("classic", cls=OlderStatuses)
def command() -> None:
    """Stand in for four older maze programs, with their exact output.

    The status is 0 for any result, even an unsolvable maze, and 1 for bad input or usage.
    A file can be - for standard input.

    \b
    Examples:
      mazekit classic walls print example:tolls
      mazekit classic levels example:tower --trials 10000
    """


@command.command()
@click.argument("name", metavar="COMMAND")
@click.argument("file", callback=file_names)
@click.option("--edition", type=click.Choice(["2010", "2019"]), help="The course's edition.  [default: 2010]")
def walls(name: str, file: str, edition: str | None) -> None:
    """Run a command of the thin-walled maze course.

    \b
    2010: closed, open, room, paths, print, solve, parse
    2019: open, bridge, sortcells, distance, paths, print, solve, parse
    """
    from mazekit.classic.walls import COMMANDS
    from mazekit.classic.walls_parse import to_simple
    from mazekit.text import decode

    known = COMMANDS[edition or "2010"]
    if name == "parse":
        _answer(file, lambda data: _text(to_simple(data, edition)))
    elif name in known:
        _answer(file, lambda data: _text(known[name](_maze(data, "walls"))) if decode(data).strip() else "")
    else:
        cures = [f"it needs --edition {other}" for other in COMMANDS if name in COMMANDS[other]]
        cure = cures[0] if cures else f"choose from {', '.join(known)}, parse"
        raise click.UsageError(f"the {edition or 2010} edition has no command {name!r}; {cure}")


@command.command()
@click.argument("script", callback=file_names)
@click.option("--seed", type=int, metavar="N", help="Make the same random mazes each time.")
def cube(script: str, seed: int | None) -> None:
    """Replay a driver script of the Pathfinder lab.

    The mazes that it names are looked for from the current folder.
    """
    from mazekit.classic.cube import replay
    from mazekit.text import decode

    _answer(script, lambda data: replay(decode(data), seed))


@command.command()
@click.argument("file", callback=file_names)
@click.option("--trials", type=int, metavar="N", help="Keep the best of this many walks.  [default: 1000]")
@click.option("--seed", type=int, metavar="N", help="Take the same walks each time.")
@click.option("--simple", is_flag=True, help="Print just the map of one walk in a fixed order.")
def levels(file: str, trials: int | None, seed: int | None, simple: bool) -> None:
    """Solve a trampoline maze as its console did."""
    from mazekit.classic.levels import random_solve, simple_solve

    def solve(data: bytes) -> str:
        maze = _maze(data, "levels")
        return simple_solve(maze) if simple else random_solve(maze, trials, seed)

    if simple and (trials, seed) != (None, None):
        raise click.UsageError("--simple takes one fixed walk; leave out --trials and --seed")
    _answer(file, solve)


@command.command()
@click.argument("file", callback=file_names)
def lee(file: str) -> None:
    """Draw the shortest path through a 0/1/2/3 matrix."""
    from mazekit.classic.lee import report

    _answer(file, lambda data: report(_maze(data, "matrix")))


def _answer(file: str, work: Callable[[bytes], str]) -> None:
    """Print what ``work`` makes of a file's content, or nothing if it fails."""
    data = _content(file)
    try:
        text = work(data)
    except FormatError as error:
        # The readers' cures name options that the older programs never had.
        cure = " to `mazekit solve`" if has_advice(error.message) else ""
        raise FormatError(error.message + cure, error.line, file) from None
    console.out_bytes(text.encode())


def _content(file: str) -> bytes:
    from mazekit.examples import PREFIX, example_bytes
    from mazekit.support.files import load

    if file.startswith(PREFIX):
        return example_bytes(file.removeprefix(PREFIX))
    if file == "-" and sys.stdin is None:
        raise MazeError("standard input is closed; name a file")
    return load(sys.stdin.buffer if file == "-" else file)[0]


def _maze(data: bytes, format: str) -> Maze:
    from mazekit.formats import parse

    maze = parse(data, format=format)
    for warning in maze.source.warnings if maze.source else ():
        console.tell("warning", warning)
    return maze


def _text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
