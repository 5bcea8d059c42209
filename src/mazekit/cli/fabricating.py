"""The options for cutting and 3D printing, which `generate` and `draw` share."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import click

from mazekit.render.fabrication import BASE_MM, CELL_MM, HEIGHT_MM, Fabrication

_LENGTHS = {
    "--cell-mm": f"From one cell's centre to the next.  [default: {CELL_MM:g}]",
    "--width-mm": "The whole maze's width, instead of --cell-mm.",
    "--wall-mm": "A wall's thickness.  [default: a fifth of a cell]",
    "--height-mm": f"In an STL, the walls' height above the base.  [default: {HEIGHT_MM:g}]",
    "--base-mm": f"In an STL, the base's thickness.  [default: {BASE_MM:g}]",
}


def fabricating_options(function: Callable[..., int]) -> Callable[..., int]:
    """Pass the options on as one ``fabrication``, which is None unless ``output`` is a file to make from."""

    @functools.wraps(function)
    def gathered(**options: Any) -> int:
        chosen = Fabrication(*(options.pop(name) for name in Fabrication._fields))
        return function(fabrication=chosen.for_file(options["output"] or ""), **options)

    command: Callable[..., int] = gathered
    for flag, words in reversed(_LENGTHS.items()):
        command = click.option(flag, type=float, metavar="MM", help=words)(command)
    return click.option("--cut", is_flag=True, help="Make an .svg of the walls' outlines, to cut.")(command)
