"""The options for paper and ink, which every command that prints shares."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from mazekit.cli.wildcards import file_names
from mazekit.render.printing.settings import INKS

_OPTIONS = {
    "paper": click.option(
        "--paper",
        metavar="SIZE",
        help="a4 (the default), a3, letter... or a size such as 8x10in or 148x210mm.",
    ),
    "margin": click.option("--margin", metavar="LENGTH", help="The blank edge, such as 10mm or 0.5in."),
    "bleed": click.option(
        "--bleed", metavar="LENGTH", help="Extra paper to be trimmed off, such as 0.125in."
    ),
    "wall_width": click.option(
        "--wall-width",
        metavar="LENGTH",
        help="The width of thin walls, such as 2pt. Otherwise it suits the cells.",
    ),
    "ink": click.option(
        "--ink",
        type=click.Choice(INKS, case_sensitive=False),
        help="black uses no colour or grey, and dashes the route.",
    ),
    "font": click.option(
        "--font", callback=file_names, metavar="FILE.ttf", help="A TrueType font for all text."
    ),
    "credit": click.option(
        "--credit/--no-credit", default=None, help="Print mazekit's name (the default), or not."
    ),
}

answer_key_option = click.option("--answer-key", is_flag=True, help="Add a second page, with the route.")


def paper_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """The command gets ``printing``: a dict of the options that were given, as `Print.of` takes them."""

    @wraps(function)
    def command(**options: Any) -> Any:
        printing = {name: value for name in _OPTIONS if (value := options.pop(name)) is not None}
        return function(printing=printing, **options)

    for option in reversed(_OPTIONS.values()):
        command = option(command)
    return command
