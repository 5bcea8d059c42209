"""``mazekit lazors``."""

from __future__ import annotations

import os
import re
from functools import partial
from typing import Any

import click

from mazekit.cli import console, paths
from mazekit.cli import lazors_reports as words
from mazekit.cli.batches import Batch, batch_options
from mazekit.cli.folders import SAVED, Listing
from mazekit.cli.options import Between, Numbers, json_option, time_limit_option
from mazekit.cli.progress import seconds_bar
from mazekit.cli.reports import failure_as_json, print_reports
from mazekit.cli.sections import Sectioned
from mazekit.cli.wildcards import file_names
from mazekit.jobs import boards
from mazekit.lazors.drawing import SUFFIXES, check_suffix
from mazekit.support.wording import size_text


def _stock(ctx: click.Context, param: click.Parameter, text: str | None) -> dict[str, int] | None:
    if text is None:
        return None
    pattern = r"([A-D])\s*[=:]?\s*([0-9]{1,9})[\s,]*"
    pairs = re.findall(pattern, text.upper())
    if not re.fullmatch(rf"\s*({pattern})+", text.upper()) or len(dict(pairs)) < len(pairs):
        raise click.BadParameter("give each of A, B, C and D at most once, with its count, such as A=3,C=1")
    return {kind: int(count) for kind, count in pairs}


_boards = click.argument("files", metavar="BOARD...", nargs=-1, required=True, callback=file_names)
_seed = click.option(
    "--seed",
    type=Between(0, 2**64 - 1),
    default=0,
    help="Another seed may find another solution.",
)


@click.group("lazors")
def command() -> None:
    """Place blocks so that laser beams light every target.

    BOARD is a .bff file, - for standard input, or example:mirrors or example:prism.
    Rows and columns count from 0; x and y are in half cells, as in the file.

    \b
    Examples:
      mazekit lazors solve example:mirrors
      mazekit lazors generate 5x5 --seed 1 -o puzzle.bff
    """


@command.command(cls=Sectioned)
@_boards
@time_limit_option
@_seed
@click.option(
    "-o",
    "--output",
    callback=file_names,
    metavar="OUT",
    help=f"Save the drawing in this file ({', '.join(SUFFIXES)}), or those of several boards in this folder.",
)
@click.option(
    "--save", is_flag=True, help="Write solution.txt and solution.png; for several boards, in NAME-solution/."
)
@batch_options
def solve(
    files: tuple[str, ...], time_limit: float, seed: int, output: str | None, save: bool, batch: Batch
) -> int:
    """Solve each board, or prove that it has no solution.

    BOARD may also be a folder of boards.
    The exit status is 0 if all are solved, 1 if one has no solution, 2 for bad input, and 3 if time ran out.

    \b
    Examples:
      mazekit lazors solve example:prism -o prism.svg
      mazekit lazors solve example:mirrors example:prism --save
      mazekit lazors solve levels/ --csv results.csv
    """
    listing = Listing(files, output=output)
    names, alone = listing.files, len(files) == 1 and not listing.folders
    if output is not None and alone and not paths.is_folder(output):
        check_suffix(output)
    stems = paths.distinct_stems(names, listing.folders) if save else []

    def saves(index: int) -> tuple[str, ...]:
        return tuple(
            name if alone else os.path.join(f"{stems[index]}-solution", name) for name in SAVED if save
        )

    paths.protect_inputs((file for index in range(len(stems)) for file in saves(index)), names)
    return batch.run(
        partial(boards.solve_board, time_limit=time_limit, seed=seed, screen=batch.screen(listing)),
        listing,
        words.describe_answer,
        boards.COLUMNS,
        noun="board",
        outputs=paths.drawing_files(output, names, listing.folders),
        saves=saves,
        watched=True,
    )


@command.command()
@_boards
@click.option("--up-to", type=Between(1), help="Stop at N; the count is then a lower bound.")
@time_limit_option
@batch_options
def count(files: tuple[str, ...], up_to: int | None, time_limit: float, batch: Batch) -> int:
    """Count the solutions of each board.

    BOARD may also be a folder of boards.
    The exit status is 0 for any count, even none, 2 for bad input, and 3 if time ran out.

    \b
    Examples:
      mazekit lazors count example:mirrors --up-to 2
    """
    job = partial(boards.count_board, time_limit=time_limit, up_to=up_to)
    return batch.run(
        job, Listing(files), words.describe_count, boards.COUNT_COLUMNS, noun="board", watched=True
    )


@command.command()
@click.argument("board", callback=file_names)
@click.argument("placed", required=False, callback=file_names)
@time_limit_option
@_seed
@json_option
def hint(board: str, placed: str | None, time_limit: float, seed: int, as_json: bool) -> int:
    """Reveal one block of a solution.

    PLACED is a file of the grid with your blocks so far. The exit status is 1 if they belong to no solution.

    \b
    Examples:
      mazekit lazors hint example:mirrors
      mazekit lazors hint puzzle.bff so-far.txt
    """
    source, *grids = paths.inputs([board] if placed is None else [board, placed])
    screen = None if as_json else console.screen()
    report = boards.hint_board(
        source, next(iter(grids), None), time_limit=time_limit, watch=seconds_bar, seed=seed, screen=screen
    )
    return print_reports([report], words.describe_hint, as_json=as_json)


@command.command()
@click.argument("board", callback=file_names)
@click.argument("answers", metavar="ANSWER...", nargs=-1, required=True, callback=file_names)
@batch_options
def check(board: str, answers: tuple[str, ...], batch: Batch) -> int:
    """Name the dark targets and wrong blocks of each answer.

    ANSWER is a file of the filled grid, such as solution.txt, or a folder of them.
    The exit status is 1 if an answer is invalid, and 2 if one cannot be read.

    \b
    Examples:
      mazekit lazors check puzzle.bff solution.txt
      mazekit lazors check puzzle.bff answers/ --csv marks.csv
    """
    puzzle, about_board = boards.prepare_board(batch.puzzle(board, answers))
    if puzzle is None:
        return print_reports([about_board], str, as_json=batch.as_json)
    listing = Listing(answers, maze=board)
    screen = batch.screen(listing) if len(listing.files) == 1 else None
    job = partial(boards.check_answer, board=puzzle, screen=screen)
    return batch.run(job, listing, words.describe_verdict, boards.CHECK_COLUMNS, noun="answer")


@command.command()
@click.argument("shape", type=Numbers("RxC", "[xX×,]", "5x5 (rows, columns)"), metavar="RxC")
@click.option(
    "--seed", type=int, metavar="N", help="Make the same board again. Otherwise one is chosen and shown."
)
@click.option("--stock", callback=_stock, metavar="A=3,C=1", help="The blocks to place.")
@click.option("--lasers", type=Between(1), help="How many lasers.")
@time_limit_option
@click.option(
    "-o",
    "--output",
    callback=file_names,
    metavar="OUT",
    help="Save a .bff file, or a .png, .svg or .pdf picture of the puzzle.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the board and its seed as a line of JSON.")
def generate(shape: tuple[int, ...], output: str | None, as_json: bool, **options: Any) -> None:
    """Make a puzzle that is proved to have one solution.

    The exit status is 3 if time ran out.

    \b
    Examples:
      mazekit lazors generate 5x5 --seed 1
      mazekit lazors generate 4x6 --stock A=4,C=1 --lasers 2 -o puzzle.bff
    """
    with failure_as_json(as_json):
        report = boards.generate_board(shape, None if output == "-" else output, **options)
    summary = f"{size_text(shape)} board with one solution, seed {report.fields['seed']}"
    if as_json:
        console.out(report.to_json())
    elif report.data is not None:
        console.out(f"# {summary}")
        console.out_bytes(report.data)
    else:
        console.out(f"{summary}\nSaved {console.printable(report.fields['output'])}")
