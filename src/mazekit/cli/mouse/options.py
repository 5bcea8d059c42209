"""Options that the mouse's commands share."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import click

from mazekit.cli.reports import failure_as_json
from mazekit.mouse.model import Model

_FIGURES = {
    "cell": ("METRES", "The side of a cell; 0.09 in a half-size maze."),
    "turn_speed": ("M/S", "The speed at both ends of every straight."),
    "top_speed": ("M/S", "The highest speed on a straight."),
    "acceleration": ("M/S2", "For speeding up and for braking."),
    "turn_seconds": ("SECONDS", "The time that each 45 degrees of turning adds."),
}

diagonal_option = click.option(
    "--diagonal/--no-diagonal", default=True, help="Allow diagonals (the default), or turn only at centres."
)


def model_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """A decorator that adds a mouse's figures, which the command receives as one `Model` called ``model``."""

    @functools.wraps(command)
    def gather(**given: Any) -> Any:
        with failure_as_json(click.get_current_context().params.get("as_json", False)):
            model = Model(**{name: given.pop(name) for name in _FIGURES})
        return command(model=model, **given)

    for name, (unit, text) in reversed(_FIGURES.items()):
        flag, default = "--" + name.replace("_", "-"), getattr(Model, name)
        click.option(flag, type=float, default=default, show_default=True, metavar=unit, help=text)(gather)
    return gather
