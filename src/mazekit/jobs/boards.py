"""Solve, count, hint at, check or make one Lazors board."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any

from mazekit import lazors
from mazekit.errors import MazeError
from mazekit.jobs.report import Report, reporting
from mazekit.lazors import bff
from mazekit.lazors.board import KINDS, Board, Grid, grid_for, with_blocks
from mazekit.lazors.drawing import check_suffix
from mazekit.lazors.text import draw_text
from mazekit.support.checks import settle_seed
from mazekit.support.files import suffix_of
from mazekit.support.wording import size_text

if TYPE_CHECKING:
    from mazekit.jobs.inputs import Input
    from mazekit.render.terminal import Screen

COLUMNS = ("file", "status", "format", "shape", "algorithm", "grid", "output", "warnings", "error")
COUNT_COLUMNS = ("file", "status", "format", "shape", "solutions", "exact", "warnings", "error")
CHECK_COLUMNS = ("file", "status", "verdict", "faults", "warnings", "error")

# Given the time limit, it opens a display, and yields what to call with a stage and the seconds so far.
Watch = Callable[[float], AbstractContextManager[Callable[[str, float], None]]]


def solve_board(
    source: Input,
    output: str | None = None,
    *,
    time_limit: float = 60,
    watch: Watch | None = None,
    seed: int = 0,
    save: Sequence[str] = (),
    screen: Screen | None = None,
) -> Report:
    """Read and solve a board. Drawings go to ``output`` and ``save``, whose folders are made if need be."""
    with reporting(source.name) as report:
        if output is not None:
            check_suffix(output)
        board = _read_board(source, report)
        answer = _search(partial(lazors.solve, board, seed=seed), time_limit, watch)
        report.fields |= {
            "status": answer.status,
            "grid": bff.spaced(answer.grid or ()),
            "algorithm": answer.algorithm,
        }
        for file in save:
            os.makedirs(os.path.dirname(file) or ".", exist_ok=True)
            lazors.draw(board, file, answer=answer)
            report.fields["saved"] = save
        if output is not None:
            lazors.draw(board, output, answer=answer)
            report.fields["output"] = output
        elif answer:
            _show(report, board, answer.grid, screen)
    return report


def count_board(
    source: Input, *, time_limit: float, watch: Watch | None = None, up_to: int | None = None
) -> Report:
    with reporting(source.name) as report:
        count = _search(partial(lazors.count, _read_board(source, report), up_to=up_to), time_limit, watch)
        finished = count.exact or (up_to is not None and count.solutions >= up_to)
        report.fields |= {
            "status": "ok" if finished else "unknown",
            "solutions": count.solutions,
            "exact": count.exact,
        }
    return report


def hint_board(
    source: Input,
    placed: Input | None,
    *,
    time_limit: float,
    watch: Watch | None = None,
    seed: int = 0,
    screen: Screen | None = None,
) -> Report:
    with reporting(source.name) as report:
        board = _read_board(source, report)
    if "error" in report.fields:
        return report
    with reporting((placed or source).name) as failure:
        grid = _read_grid(placed, board) if placed else board.grid
        hint = _search(partial(lazors.hint, board, grid, seed=seed), time_limit, watch)
    if "error" in failure.fields:
        return failure
    if hint:
        grid = with_blocks(grid, {hint.cell: hint.kind})
        _show(report, board, grid, screen)
    report.fields |= vars(hint) | {"grid": bff.spaced(grid)}
    return report


def prepare_board(source: Input) -> tuple[Board | None, Report]:
    """Read the board, once for all the answers. If that fails, the report says why."""
    board = None
    with reporting(source.name) as report:
        board = _read_board(source, report)
    return board, report


def check_answer(answer: Input, *, board: Board, screen: Screen | None = None) -> Report:
    with reporting(answer.name) as report:
        grid = _read_grid(answer, board)
        verdict = lazors.check(board, grid)
        report.fields |= {"status": "ok", "verdict": "valid" if verdict else "invalid", **vars(verdict)}
        report.fields["remaining"] = dict(zip(KINDS, verdict.remaining, strict=True))
        if not verdict:
            _show(report, board, grid, screen)
    return report


def generate_board(shape: tuple[int, ...], output: str | None, *, seed: int | None, **options: Any) -> Report:
    """Make a puzzle, and save it as ``output``: a board file, or a picture to print."""
    picture = suffix_of(output or "") in (".png", ".svg", ".pdf")
    if output is not None and not picture and suffix_of(output) not in (".bff", ".txt", ""):
        raise MazeError(
            f"cannot save a board as {output}; the name must end in .bff, .txt, .png, .svg or .pdf"
        )
    seed = settle_seed(seed)
    board = lazors.generate(shape, seed=seed, **options)
    stock = dict(zip(KINDS, board.stock, strict=True))
    if output is not None and picture:
        blocks = ", ".join(f"{count} {kind}" for kind, count in stock.items() if count)
        lazors.draw(board, output, title=f"Place {blocks}")
    elif output is not None:
        lazors.write(board, output)
    report = Report("")
    report.fields = {"status": "ok", "shape": board.shape, "seed": seed, "grid": bff.spaced(board.grid)}
    report.fields |= {"stock": stock, "lasers": board.lasers, "targets": board.targets, "output": output}
    report.data = None if output else bff.board_text(board).encode()
    return report


def _search(search: Callable[..., Any], time_limit: float, watch: Watch | None) -> Any:
    with watch(time_limit) if watch else nullcontext() as progress:
        return search(time_limit=time_limit, progress=progress)


def _read_board(source: Input, report: Report) -> Board:
    board = bff.parse(source.content())
    report.fields |= {"format": "bff", "shape": board.shape}
    return board


def _read_grid(source: Input, board: Board) -> Grid:
    return grid_for(board, bff.parse_grid(source.content()))


def _show(report: Report, board: Board, grid: Grid, screen: Screen | None) -> None:
    if screen is not None:
        report.drawing = draw_text(board, grid, screen)
        if report.drawing is None:
            report.notes.append(f"the beams of a {size_text(board.shape)} board are too big to draw here")
