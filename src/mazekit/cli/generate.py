"""``mazekit generate``."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import click

from mazekit.cli import console, paths
from mazekit.cli.fabricating import fabricating_options
from mazekit.cli.generate_class import class_options, generate_class
from mazekit.cli.options import SIZE, blocks_option
from mazekit.cli.paper import answer_key_option, paper_options
from mazekit.cli.reports import failure_as_json, print_reports
from mazekit.cli.sections import SectionedMaker
from mazekit.cli.wildcards import file_names
from mazekit.formats import WRITABLE_NAMES
from mazekit.generators import ALGORITHMS, DIFFICULTIES, ENDS
from mazekit.generators.outlines import OUTLINES
from mazekit.jobs.generating import generate_output, size_of
from mazekit.jobs.report import Report
from mazekit.render.look import Look
from mazekit.support.wording import counted
from mazekit.tilings import TILINGS

_TILING_OPTIONS = (
    click.option(
        "--tiling",
        type=click.Choice(list(TILINGS), case_sensitive=False),
        default="square",
        metavar="NAME",
        help=f"The cells: {', '.join(TILINGS)}. The first is the default.",
    ),
    click.option(
        "--outline",
        type=click.Choice(list(OUTLINES), case_sensitive=False),
        metavar="NAME",
        help=f"Fill this, not a rectangle: {', '.join(OUTLINES)}. The first two need hex or triangle cells.",
    ),
    click.option(
        "--crossings",
        type=float,
        metavar="0..1",
        help="For a weave: the share of possible bridges to build.  [default: 0.5]",
    ),
    click.option(
        "--newest",
        type=float,
        metavar="0..1",
        help="For growing-tree: the chance of growing from the newest cell.  [default: 0.75]",
    ),
)


def tiling_options(function: Callable[..., int]) -> Callable[..., int]:
    """The options for the cells and how they are carved, which `dataset` has too."""
    for option in reversed(_TILING_OPTIONS):
        function = option(function)
    return function


@click.command("generate", cls=SectionedMaker)
@click.argument("shape", type=SIZE, required=False, metavar="SIZE")
@tiling_options
@click.option(
    "--algorithm",
    type=click.Choice(ALGORITHMS, case_sensitive=False),
    default=ALGORITHMS[0],
    metavar="NAME",
    help=f"One of {', '.join(ALGORITHMS)}. The first is the default.",
)
@click.option(
    "--seed", type=int, metavar="N", help="Make the same maze again. Otherwise one is chosen and shown."
)
@click.option("--braid", default=0.0, metavar="0..1", help="The chance that a dead end becomes a loop.")
@click.option(
    "--mask",
    callback=file_names,
    metavar="FILE",
    help="A shape to fill: a picture's dark part, or one drawn in text.",
)
@click.option("--text", metavar="WORD", help="Make the maze in the shape of a word. It needs no size.")
@click.option("--ends", type=click.Choice(ENDS), help=f"Where the start and goal go.  [default: {ENDS[0]}]")
@click.option(
    "--difficulty", type=click.Choice(DIFFICULTIES), help="How hard, among mazes of the same settings."
)
@class_options
@click.option("--density", type=float, metavar="0..1", help="For noise: the share of blocks.  [default: 0.3]")
@click.option("--solvable", is_flag=True, help="For noise: clear the fewest blocks that leave a route.")
@click.option(
    "-o",
    "--output",
    callback=file_names,
    metavar="OUT",
    help="Save a picture or a maze file, as the suffix says.",
)
@click.option(
    "--to",
    type=click.Choice(WRITABLE_NAMES, case_sensitive=False),
    metavar="NAME",
    help=f"Write this format, to standard output if there is no -o: {', '.join(WRITABLE_NAMES)}.",
)
@blocks_option
@click.option("--title", metavar="TEXT", help="A heading above the maze, in a picture.")
@paper_options
@answer_key_option
@fabricating_options
@click.option("--json", "as_json", is_flag=True, help="Print the seed, ends and output as a line of JSON.")
def command(output: str | None, to: str | None, blocks: bool, as_json: bool, **options: Any) -> int:
    """Make a maze of square, hexagonal, triangular, round or woven cells.

    SIZE is RxC (rows, columns) or LxRxC (with levels). One number is the rings of a round maze, the longest
    side of an --outline, or the height of a --text.

    OUT ending in .png, .svg, .pdf or .gif is a picture; in .json, .txt, .npy, .maz or .num, a file that
    `solve` reads; in .dxf or .stl, one to cut or 3D-print. A mask drawn in text needs no size.

    \b
    Examples:
      mazekit generate 10x20 --seed 1
      mazekit generate 12 --tiling round -o round.png
      mazekit generate --text EMMA -o emma.pdf
      mazekit generate 40x40 --mask heart.png --difficulty hard -o heart.pdf
      mazekit generate 20x15 -o maze.pdf --paper letter --title "Rainy day" --answer-key
      mazekit generate 15x15 --count 30 --min-moves 80 --max-moves 84 -o class/
      mazekit generate 3x11x11 --algorithm tower -o tower.txt
    """
    if options["shape"] is None and options["mask"] is None and options["text"] is None:
        raise click.UsageError("give a size, such as 20x30 or 3x10x10, or 12 for the rings of a round maze")
    if options["ends"] is None:  # then a format may choose them
        del options["ends"]
    if to and (output is None or (paths.is_standard_output(output) and not as_json)):
        output = "-"
    if output == "-" and (as_json or not to):
        raise click.UsageError("writing to standard output needs --to, and cannot go with --json")
    fabrication = options.pop("fabrication")
    look = Look(**{name: options.pop(name) for name in ("title", "printing", "answer_key")})
    count, roster = options.pop("count"), options.pop("names")
    if count is not None or roster is not None:
        if fabrication:
            raise click.UsageError("a class is printed on paper; cut or 3D-print one maze at a time")
        return generate_class(
            count, roster, options, output, to=to, blocks=blocks, look=look, as_json=as_json
        )
    screen = None if as_json else console.screen()
    with failure_as_json(as_json):
        if output and options["mask"]:
            paths.protect_inputs(output, [options["mask"]])
        report = generate_output(
            options, output, to=to, blocks=blocks, screen=screen, fabrication=fabrication, look=look
        )
    if output == "-":
        report.notes.append(_summary(report))
    del report.fields["file"]  # there is no input for the JSON or the notes to name
    notes, report.notes = report.notes, []
    status = print_reports([report], _describe, as_json=as_json)
    for note in notes:
        console.tell("note", note)
    return status


def _summary(report: Report) -> str:
    fields = report.fields
    scored = f", difficulty {fields['difficulty']:g}" if "difficulty" in fields else ""
    scored = f", {counted(fields['moves'], 'move')}{scored}" if "moves" in fields else scored
    size = size_of(fields["shape"], fields.get("tiling", "square"))
    return f"{size} {fields['algorithm']}, seed {fields['seed']}{scored}"


def _describe(report: Report) -> str:
    output, to = report.fields["output"], report.fields["to"]
    saved = f"\nSaved {console.printable(output)}" if output else ""
    return _summary(report) + saved + (f" in {to} format" if to else "")
