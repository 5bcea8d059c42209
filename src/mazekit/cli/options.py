"""Options that several commands share."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import Any

import click

from mazekit.formats import FORMAT_NAMES
from mazekit.jobs.inputs import ReadOptions


class Numbers(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    """A click parameter type for two or three whole numbers, such as a cell or a shape."""

    def __init__(self, name: str, separator: str, example: str, *, or_one: bool = False) -> None:
        self.name, self.separator, self.example = name, separator, example
        self._counts = (1, 2, 3) if or_one else (2, 3)

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, ...]:
        parts = re.split(self.separator, value.strip("()[] "))
        if len(parts) not in self._counts or not all(
            re.fullmatch(r"\s*-?[0-9]{1,18}\s*", part) for part in parts
        ):
            wanted = "a size" if 1 in self._counts else "two or three whole numbers"
            self.fail(f"{value!r} is not {wanted}, such as {self.example}", param, ctx)
        return tuple(map(int, parts))


class Decimals(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    """Numbers with commas between them, each finite and ``above`` a floor. ``counts`` says how many."""

    def __init__(self, name: str, counts: range, above: float, wanted: str) -> None:
        self.name, self._counts, self._above, self._wanted = name, counts, above, wanted

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[float, ...]:
        with suppress(ValueError):
            numbers = tuple(map(float, value.strip("()[] ").split(",")))
            if len(numbers) in self._counts and all(self._above < number < inf for number in numbers):
                return numbers
        self.fail(f"{value!r:.40} is not {self._wanted}", param, ctx)


class Between(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    """A whole number in a range. Unlike ``click.IntRange``, it words its error and leaves --help plain."""

    name = "N"

    def __init__(self, least: int, most: int | None = None) -> None:
        self._range = click.IntRange(least, most)
        self._wanted = f"of {least} or more" if most is None else f"from {least} to {most:,}"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with suppress(click.BadParameter):
            return int(self._range.convert(value, param, ctx))
        self.fail(f"{value!r:.40} is not a whole number {self._wanted}", param, ctx)


CELL = Numbers("[L,]R,C", ",", "4,7 (row, column) or 0,4,7 (level, row, column)")
SHAPE = Numbers("[Lx]RxC", "[xX×,]", "20x30 (rows, columns) or 3x20x30 (levels, rows, columns)")
SIZE = Numbers("SIZE", SHAPE.separator, f"{SHAPE.example} or 12 (rings)", or_one=True)
POINT = Decimals("X,Y", range(2, 3), -inf, "two numbers, x and y, such as 1.5,-2")
SPACING = Decimals(
    "N[,N]", range(1, 4), 0, "a number above 0, such as 30, or one for each axis, such as 20,30"
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each input.")
diagonal_option = click.option(
    "--diagonal/--no-diagonal", default=None, help="Allow or forbid diagonal moves. Corners are never cut."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Work on this Dask cluster, not on this computer."
)
blocks_option = click.option(
    "--blocks", is_flag=True, help="Turn thin walls into blocks: n cells a side become 2n+1."
)


def jobs_option(work: str) -> Callable[[Any], Any]:
    return click.option("--jobs", type=Between(1, 1024), help=f"{work} The default uses every core.")


_ENDS = (
    click.option(
        "--start",
        type=CELL,
        help="Start here instead: [level,]row,column, counted from 0. In a picture, a pixel's row,column.",
    ),
    click.option(
        "--goal",
        "goals",
        type=CELL,
        multiple=True,
        help="End here instead; in a picture, a pixel. Repeat it, and any one will do.",
    ),
)
_MAPS_AND_COSTS = (
    click.option("--start-xy", type=POINT, help="Start at this point of a robot's map or a raster."),
    click.option(
        "--goal-xy", "goals_xy", type=POINT, multiple=True, help="End at such a point. It may be repeated."
    ),
    click.option(
        "--mean-costs/--no-mean-costs",
        default=None,
        help="A move costs the mean of its two cells, or only the one that it enters.",
    ),
    click.option(
        "--spacing",
        type=SPACING,
        help="The distance between cells, which scales costs: one number, or [level,]row,column.",
    ),
)
_WALL = click.option("--wall", metavar="CHARS", help="The characters that are walls, such as 1 or '#*'.")
_FILE = (
    click.option(
        "--format",
        type=click.Choice([*FORMAT_NAMES, "bff"], case_sensitive=False),
        metavar="NAME",
        help=f"Read as this format, instead of detecting one: {', '.join(FORMAT_NAMES)}.",
    ),
    click.option("--shape", type=SHAPE, help="The maze's size, for a file that does not give it."),
    click.option("--page", type=Between(1), help="The page of a PDF or TIFF, or an animation's frame."),
)


def with_options(
    name: str, record: Any, *options: Callable[[Any], Any]
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """A decorator that adds ``options``, which the command receives as one named tuple called ``name``."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(command)
        def gather(**given: Any) -> Any:
            gathered = record(**{field: given.pop(field) for field in record._fields if field in given})
            return command(**{name: gathered}, **given)

        return functools.reduce(lambda function, option: option(function), reversed(options), gather)

    return decorate


reading_options = with_options("reading", ReadOptions, *_ENDS, *_MAPS_AND_COSTS, *_FILE, _WALL)
thin_wall_reading_options = with_options("reading", ReadOptions, *_ENDS, *_FILE)


def positive_seconds(ctx: click.Context, param: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not seconds > 0:
        raise click.BadParameter("give a number of seconds above 0")
    return seconds


time_limit_option = click.option(
    "--time-limit",
    type=float,
    default=60,
    show_default=True,
    callback=positive_seconds,
    metavar="SECONDS",
    help="Give up on a Lazors board after this long.",
)


def refuse_reading_options(reading: ReadOptions) -> None:
    """For a command that takes a data set as one input."""
    for name, value in reading._asdict().items():
        if value not in (None, ()):
            flag = name.replace("goals", "goal").replace("_", "-")
            raise click.UsageError(f"--{flag} is for one maze, not for many rows of a data set; leave it out")
