"""The command line, built with click.

To add a command, write a module that defines a click ``command``, and name it in `_GROUPS`.
"""

from __future__ import annotations

import gc
import os
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from mazekit import __version__
from mazekit.cli import console, signals, status

# Only the module of the command that runs is loaded, so --help takes its summaries from here.
_GROUPS = {
    "Solve and look": {
        "solve": "Find the best route through each maze, and draw it.",
        "gui": "Draw, paste, solve and play in your browser.",
        "info": "Measure each maze, and explain one that has no route.",
        "draw": "Save a picture of each maze, or an animation of its search.",
        "examples": "List the examples, or print one.",
    },
    "Publish and teach": {
        "generate": "Make a maze, or one for each pupil, and draw or save it.",
        "book": "Make a printable book of mazes, with answers.",
        "check": "Mark answers to a maze as optimal, valid or invalid.",
    },
    "Program and train models": {
        "convert": "Write a maze in another format.",
        "dataset": "Write many solved mazes, no two alike, as Parquet files.",
        "scenarios": "Run Moving AI benchmark queries, and check their lengths.",
        "classic": "Stand in for four older maze programs, with their exact output.",
    },
    "Mice, wires and lasers": {
        "mouse": "Time, check, make and explore micromouse mazes.",
        "route": "Lay wires for many nets, or solve a Flow puzzle.",
        "lazors": "Solve, count, check and make Lazors boards.",
    },
}
COMMANDS = [name for group in _GROUPS.values() for name in group]


class LazyGroup(click.Group):
    """A click group that imports a command's module only when it is needed, to keep start-up fast."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = import_module(f"mazekit.cli.{cmd_name}").command
            return command
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        from difflib import get_close_matches

        guesses = [f"solve {cmd_name}"] if os.path.isfile(cmd_name) else get_close_matches(cmd_name, COMMANDS)
        ctx.fail(
            f"no such command {cmd_name!r}" + (f"; did you mean `mazekit {guesses[0]}`?" if guesses else "")
        )

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for heading, group in _GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), summary) for name, summary in group.items()])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with status.quiet_stops():  # --help and --version print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with status.quiet_stops():  # click would end both with status 1, which means "no route"
            return super().invoke(ctx)


def _show_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from mazekit.kernels import compiled

        console.out(f"mazekit {__version__} ({'compiled' if compiled() else 'interpreted'})")
        ctx.exit()


@click.group(
    cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether the searches are compiled.",
)
def program() -> None:
    """Solve, check, generate and draw mazes in 2D and 3D. A file's format is found from its content.

    \b
    Examples:
      mazekit solve example:tower
      mazekit generate 20x30 -o maze.pdf
      mazekit solve --help
    """


def run(arguments: list[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    with console.plain_warnings():
        return status.of_call(
            lambda: program.main(arguments, "mazekit", standalone_mode=False, windows_expand_args=False)
        )


def main() -> NoReturn:
    # No command multiplies matrices, and starting a thread for each core delays NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with signals.clean_termination(), console.guarded_streams():
        code = run()
    gc.freeze()  # spares a last collection on the way out
    sys.exit(code)
