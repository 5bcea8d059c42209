"""The ``mazekit book`` command, which makes a PDF book of mazes."""

from __future__ import annotations

from typing import Any

import click

from mazekit.books.layout import GRIDS
from mazekit.cli import console
from mazekit.cli.paper import paper_options
from mazekit.cli.progress import progress
from mazekit.cli.reports import failure_as_json
from mazekit.cli.sections import SectionedMaker
from mazekit.cli.wildcards import file_names
from mazekit.generators import ENDS
from mazekit.generators.outlines import OUTLINES
from mazekit.generators.table import PERFECT_ALGORITHMS
from mazekit.jobs.report import Report
from mazekit.support.wording import counted
from mazekit.tilings import TILINGS


@click.command("book", cls=SectionedMaker)
@click.argument("description", callback=file_names, required=False, metavar="[BOOK.toml]")
@click.option(
    "-o", "--output", callback=file_names, required=True, metavar="OUT.pdf", help="The file to write."
)
@click.option("--count", type=int, metavar="N", help="How many mazes: 20 unless given.")
@click.option("--title", help="For the title page and the footers.")
@click.option("--author", help="For the title page.")
@click.option("--per-page", type=click.Choice(list(GRIDS)), help="Mazes on a page: 1 unless given.")
@click.option(
    "--size", metavar="RxC[..RxC]", help="One size, or a range. Otherwise they grow to fill the page."
)
@click.option("--mix", is_flag=True, default=None, help="Vary the tiling, outline, algorithm and ends.")
@click.option("--tiling", metavar="NAMES", help=f"One or more of {', '.join(TILINGS)}.")
@click.option(
    "--outline", metavar="NAMES", help=f"One or more of plain, {', '.join(OUTLINES)}, or mask files."
)
@click.option("--algorithm", metavar="NAMES", help=f"One or more of {', '.join(PERFECT_ALGORITHMS)}.")
@click.option("--ends", metavar="NAMES", help=f"One or more of {', '.join(ENDS)}.")
@paper_options
@click.option("--save-mazes", callback=file_names, metavar="FOLDER", help="Save each maze as a file too.")
@click.option(
    "--seed", type=int, metavar="N", help="Make the same book again. Otherwise one is chosen and shown."
)
@click.option("--json", "as_json", is_flag=True, help="Print the summary as a line of JSON.")
def command(
    description: str | None,
    output: str,
    save_mazes: str | None,
    printing: dict[str, Any],
    as_json: bool,
    **keys: Any,
) -> None:
    """Make a PDF book of mazes of rising difficulty, no two alike, with answers at the back.

    A TOML file can describe the whole book, with chapters, your own mazes, a copyright page and every printed
    phrase. NAMES have commas between them, and take turns.

    \b
    Examples:
      mazekit book --count 10 -o book.pdf
      mazekit book --count 48 --per-page 4 --paper letter --title "Rainy Day Mazes" -o rainy.pdf
      mazekit book --count 6 --mix --size 6x6..14x14 --paper 8x10in --ink black --no-credit -o kids.pdf
    """
    from mazekit.books.description import describe
    from mazekit.books.making import make_book

    with failure_as_json(as_json), progress() as show:
        pages, seed, mazes = make_book(output, describe(description, keys | printing), save_mazes, show)
    report = Report("")
    report.fields = {"status": "ok", "count": len(mazes), "pages": pages, "seed": seed, "output": output}
    summary = f"Saved {console.printable(output)}: {counted(len(mazes), 'maze')}, {pages} pages, seed {seed}"
    console.out(report.to_json() if as_json else summary)
