"""The options of a search, which the commands that find or judge a route share."""

from __future__ import annotations

from collections.abc import Callable
from math import inf, nan
from typing import Any

import click

from mazekit.cli.options import Between, diagonal_option, with_options
from mazekit.jobs.searching import Metres
from mazekit.search import ALGORITHMS
from mazekit.search.options import SearchOptions


class Quantity(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    """A number, 0 or more. If ``metres``, an m may follow it."""

    name = "N"

    def __init__(self, *, metres: bool = False, endless: bool = False) -> None:
        self._metres, self._endless = metres, endless

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        text = str(value).strip()
        try:
            number = Metres(text[:-1]) if self._metres and text.endswith("m") else float(text)
        except ValueError:
            number = nan
        if not (0 <= number < inf or (self._endless and number == inf)):
            such = "1.5 (cells) or 0.3m (metres)" if self._metres else "2.5"
            self.fail(f"give a number, 0 or more, such as {such}; not {text!r:.40}", param, ctx)
        return number


_OPTIONS = {
    "diagonal": diagonal_option,
    "radius": click.option(
        "--radius",
        type=Quantity(metres=True),
        default=0,
        help="Keep more than N cells from every wall. On a map, 0.3m is in metres.",
    ),
    "turn_cost": click.option(
        "--turn-cost",
        type=Quantity(),
        default=0,
        help="Add N to the cost for each quarter turn, in proportion to the angle.",
    ),
    "max_cost": click.option(
        "--max-cost", type=Quantity(endless=True), help="A route that costs more than N is no route."
    ),
    "nearest": click.option(
        "--nearest", is_flag=True, help="If there is no route, go as near to the goal as can be."
    ),
    "any_angle": click.option(
        "--any-angle", is_flag=True, help="Go in straight lines at any angle, not from cell to cell."
    ),
    "algorithm": click.option(
        "--algorithm",
        type=click.Choice(list(ALGORITHMS), case_sensitive=False),
        default="auto",
        metavar="NAME",
        help=f"One of {', '.join(ALGORITHMS)}. The default, auto, finds the cheapest route.",
    ),
    "trials": click.option("--trials", type=Between(1), help="How many walks `random` tries."),
    "seed": click.option(
        "--seed", type=int, metavar="N", help="Repeat the same `random` walks, or vary a Lazors solution."
    ),
}
RULES = ("diagonal", "radius", "turn_cost", "max_cost")  # what makes a route legal, and what it costs

explored_option = click.option(
    "--explored", is_flag=True, help="Shade the cells that the search explored, in a still picture."
)


def search_options(*names: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Add the named options, or all. The command receives them as ``searching``."""
    return with_options("searching", SearchOptions, *(_OPTIONS[name] for name in names or _OPTIONS))


def only_for_solve(*flags: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Refuse these flags with the reason, where click would suggest an unrelated one."""

    def refuse(ctx: click.Context, param: click.Parameter, wanted: bool) -> None:
        if wanted:
            ctx.fail(
                f"{param.opts[0]} has no meaning for `{ctx.info_name}`, which judges moves from cell to cell "
                "that end at a goal; `solve` takes it"
            )

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for flag in flags:
            click.option(flag, is_flag=True, hidden=True, expose_value=False, callback=refuse)(command)
        return command

    return decorate
