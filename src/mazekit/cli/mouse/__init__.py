"""``mazekit mouse``. Each subcommand is a module that defines a click ``command``."""

from __future__ import annotations

from importlib import import_module

import click

SUBCOMMANDS = [
    "run",
    "check",
    "generate",
    "explore",
    "mms",
]


class _Subcommands(click.Group):
    """Imports only the subcommand that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return SUBCOMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in SUBCOMMANDS else None


@click.group("mouse", cls=_Subcommands)
def command() -> None:
    """Time, check, make and explore micromouse mazes.

    A mouse starts facing north, which is towards row 0, and stops at the centre of any goal.

    \b
    Examples:
      mazekit mouse run example:contest
      mazekit mouse explore example:contest -o mouse.gif
      mazekit mouse generate --seed 1 -o practice.txt
    """
