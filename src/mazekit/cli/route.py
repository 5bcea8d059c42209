"""``mazekit route``."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import partial

import click
from click.core import ParameterSource

from mazekit.cli import paths
from mazekit.cli import route_reports as words
from mazekit.cli.batches import Batch, batch_options
from mazekit.cli.folders import Listing
from mazekit.cli.netlists import paired
from mazekit.cli.options import Between, positive_seconds
from mazekit.cli.reports import print_reports
from mazekit.cli.sections import Sectioned
from mazekit.cli.wildcards import file_names
from mazekit.errors import MazeError
from mazekit.jobs import routing
from mazekit.routing.drawing import PICTURES
from mazekit.routing.solving import ALGORITHMS
from mazekit.support.files import suffix_of
from mazekit.support.limits import cores


@click.command("route", cls=Sectioned)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, callback=file_names)
@click.option(
    "-o",
    "--output",
    "outputs",
    multiple=True,
    callback=file_names,
    metavar="OUT",
    help=f"Save a picture ({', '.join(PICTURES)}), a report (.json) or, under any other name, "
    "the answer file; - prints that. It may be repeated. A folder gets each board's picture and answer.",
)
@click.option(
    "--algorithm",
    type=click.Choice(ALGORITHMS, case_sensitive=False),
    default="auto",
    help="The default, auto, moves wires aside for one another; lee lays them in turn and never moves one.",
)
@click.option(
    "--time-limit",
    type=float,
    callback=positive_seconds,
    metavar="SECONDS",
    help="Stop after this long with the best legal routing so far, as Ctrl-C does.",
)
@click.option("--seed", type=Between(0, 2**64 - 1), default=0, help="Another seed may find other wires.")
@click.option(
    "--check",
    "answers",
    multiple=True,
    callback=file_names,
    metavar="ANSWER",
    help="Instead of routing, name the first fault of this answer file, or of each in this folder.",
)
@batch_options
def command(
    files: tuple[str, ...],
    outputs: tuple[str, ...],
    algorithm: str,
    time_limit: float | None,
    seed: int,
    answers: tuple[str, ...],
    batch: Batch,
) -> int:
    """Join the two pins of every net by wires that share no cell.

    FILE is a .grid with its .nl, a STAMP labyrinth, an ADC puzzle or a Flow Free or Numberlink puzzle.
    It may also be a folder of them, - for standard input, or example:NAME.

    The exit status is 0 if every net is routed, 1 if it is proved that they cannot all be, 2 for bad input,
    and 3 if nets are left out without such a proof.

    \b
    Examples:
      mazekit route example:circuit -o circuit.png
      mazekit route example:flow
      mazekit route chip.grid chip.nl -o chip.route
      mazekit route chip.grid chip.nl --check chip.route
    """
    paths.refuse_second_stdin((*files, *answers))
    listing = Listing(files, output=next(filter(paths.is_folder, outputs), None))
    boards = paired(listing.files, in_folders=bool(listing.folders))
    inputs = [file for board in boards for file in board if file is not None]
    if batch.csv is not None:
        paths.protect_inputs(batch.csv, inputs)
    if answers:
        paths.protect_inputs(outputs, inputs)
        return _check(boards, answers, outputs, batch)
    listing.files = [file for file, _ in boards]
    named = [output for output in outputs if output != "-" and not paths.is_standard_output(output)]
    printed = len(named) < len(outputs)
    if printed and (batch.as_json or len(boards) > 1):
        raise click.UsageError(
            "-o - prints the answer to one board and nothing else; give -o a file or a folder"
        )
    saves = _files_to_save(named, listing, inputs)
    job = partial(
        routing.route_board,
        print_answer=printed,
        algorithm=algorithm,
        time_limit=time_limit,
        seed=seed,
        screen=batch.screen(listing),
        alone=len(boards) == 1,
    )
    return batch._replace(jobs=batch.jobs or cores()).run(  # unlike a Lazors board, each takes one core
        job,
        listing,
        words.describe_routing,
        routing.COLUMNS,
        noun="board",
        saves=saves.__getitem__,
        partners=[netlist for _, netlist in boards],
        watched=True,
    )


def _files_to_save(outputs: Sequence[str], listing: Listing, inputs: Sequence[str]) -> list[tuple[str, ...]]:
    """For each board. Whatever would keep them from being saved is refused now, not after a long search."""
    stems = paths.distinct_stems(listing.files, listing.folders)
    saves: list[tuple[str, ...]] = [()] * len(stems)
    for output in dict.fromkeys(outputs):
        if paths.is_folder(output) or (
            (len(stems) > 1 or listing.folders) and not suffix_of(output) and not os.path.exists(output)
        ):
            for index, stem in enumerate(os.path.join(output, stem) for stem in stems):
                os.makedirs(os.path.dirname(stem), exist_ok=True)
                saves[index] += (f"{stem}.png", f"{stem}-answer.txt")
        elif len(stems) > 1:
            raise MazeError(f"with {len(stems)} boards, -o must name a folder, and {output} names a file")
        else:
            _check_output(output)
            saves[0] += (output,)
    paths.protect_inputs((file for files in saves for file in files), inputs)
    return saves


def _check_output(output: str) -> None:
    if not os.path.isdir(folder := os.path.dirname(output) or "."):
        raise MazeError(f"cannot write {output}: there is no folder {folder}")
    if suffix_of(output) in (".jpg", ".jpeg", ".bmp", ".webp", ".tif", ".tiff", ".html", ".dxf", ".stl"):
        raise MazeError(f"cannot draw a board to {output}; a picture's name ends in {', '.join(PICTURES)}")


def _check(
    boards: Sequence[tuple[str, str | None]], answers: Sequence[str], pictures: tuple[str, ...], batch: Batch
) -> int:
    for name in ("algorithm", "time_limit", "seed"):
        if click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"--check routes nothing, so it takes no --{name.replace('_', '-')}")
    if len(boards) > 1:
        raise click.UsageError(
            f"--check takes one board, not {len(boards)}; for more answers, repeat --check or name a folder"
        )
    names = [name for name in boards[0] if name is not None]
    listing = Listing(answers, maze=names[0], netlist=boards[0][1])
    if pictures and (len(listing.files) > 1 or not set(map(suffix_of, pictures)) <= {".png", ".svg", ".pdf"}):
        raise click.UsageError("with --check, -o draws one answer to a .png, .svg or .pdf file")
    paths.protect_inputs(pictures, listing.files)
    board, about_board = routing.prepare_board(*paths.inputs(names))
    if board is None:
        return print_reports([about_board], str, as_json=batch.as_json)
    job = partial(routing.check_answer, board=board)
    return batch.run(
        job, listing, words.describe_verdict, routing.CHECK_COLUMNS, noun="answer", saves=lambda _: pictures
    )
