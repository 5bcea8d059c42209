"""The ``mazekit book`` command, which makes a PDF book of mazes."""

from __future__ import annotations

from typing import Any

import click

from mazekit.books.layout import GRIDS, PAPERS
from mazekit.cli import console
from mazekit.cli.options import SHAPE
from mazekit.cli.progress import progress
from mazekit.cli.reports import failure_as_json
from mazekit.cli.wildcards import file_names
from mazekit.generators.table import PERFECT_ALGORITHMS
from mazekit.jobs.report import Report
from mazekit.support.checks import settle_seed
from mazekit.support.wording import counted


@click.command("book")
@click.option(
    "-o", "--output", callback=file_names, required=True, metavar="OUT.pdf", help="The file to write."
)
@click.option("--count", default=20, show_default=True, metavar="N", help="How many mazes.")
@click.option(
    "--title", default="A Book of Mazes", show_default=True, help="For the title page and the footers."
)
@click.option(
    "--per-page", type=click.Choice(list(GRIDS)), default=1, show_default=True, help="Mazes on a page."
)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of the pages.",
)
@click.option("--size", type=SHAPE, metavar="RxC", help="One size for every maze. Otherwise they grow.")
@click.option(
    "--algorithm",
    type=click.Choice(PERFECT_ALGORITHMS, case_sensitive=False),
    default=PERFECT_ALGORITHMS[0],
    metavar="NAME",
    help=f"How the mazes are made: {', '.join(PERFECT_ALGORITHMS)}. The first is the default.",
)
@click.option(
    "--seed", type=int, metavar="N", help="Make the same book again. Otherwise one is chosen and shown."
)
@click.option("--json", "as_json", is_flag=True, help="Print the summary as a line of JSON.")
def command(output: str, count: int, seed: int | None, as_json: bool, **options: Any) -> None:
    """Make a PDF book of mazes of rising difficulty, no two alike, with answers at the back.

    \b
    Examples:
      mazekit book --count 10 -o book.pdf
      mazekit book --count 48 --per-page 4 --paper letter --title "Rainy Day Mazes" -o rainy.pdf
    """
    from mazekit.books import make_book

    with failure_as_json(as_json), progress() as show:
        seed = settle_seed(seed)
        pages = make_book(output, count=count, seed=seed, progress=show, **options)
    report = Report("")
    report.fields = {"status": "ok", "count": count, "pages": pages, "seed": seed, "output": output}
    summary = f"Saved {console.printable(output)}: {counted(count, 'maze')}, {pages} pages, seed {seed}"
    console.out(report.to_json() if as_json else summary)
