"""Route one board of nets, or check one answer to it."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from math import inf
from typing import TYPE_CHECKING, BinaryIO

from mazekit import routing
from mazekit.errors import FormatError, MazeError
from mazekit.jobs.inputs import Input, ReadOptions, read_input
from mazekit.jobs.report import Report, reporting
from mazekit.routing import answers
from mazekit.routing.board import Board, Routing
from mazekit.routing.drawing import PICTURES
from mazekit.support.files import named_bytes, suffix_of
from mazekit.support.wording import counted

if TYPE_CHECKING:
    from mazekit.jobs.boards import Watch
    from mazekit.render.terminal import Screen
    from mazekit.routing.solving import Progress

COLUMNS = (
    "file",
    "status",
    "format",
    "shape",
    "nets",
    "routed",
    "cost",
    "bound",
    "algorithm",
    "saved",
    "warnings",
    "error",
)
CHECK_COLUMNS = ("file", "status", "verdict", "nets", "routed", "cost", "faults", "warnings", "error")

_NAMED_NETS = 10
_LARGEST_GUESS = 100_000  # bytes of a refused file that are tried as a maze, so that refusing stays quick


def route_board(
    source: Input,
    partner: Input | None = None,
    *,
    save: Sequence[str] = (),
    print_answer: bool = False,
    algorithm: str = "auto",
    time_limit: float | None = None,
    seed: int = 0,
    watch: Watch | None = None,
    screen: Screen | None = None,
    alone: bool = True,
) -> Report:
    """Read and route a board. Each file of ``save`` gets a picture or the answer, as its suffix says.

    The time limit counts the reading too.
    Ctrl-C ends the search of a board that is ``alone`` early; among several, it ends the whole run.
    """
    with reporting(source.name) as report:
        began, allowed = time.monotonic(), inf if time_limit is None else time_limit
        board = _read_board(source, partner, report)
        stop = threading.Event()
        with watch(allowed) if watch else nullcontext() as show:
            found = routing.route(
                board,
                algorithm=algorithm,
                time_limit=max(0, began + allowed - time.monotonic()),
                seed=seed,
                progress=show and _progress(board, show, began),
                stop=stop,
                record=".gif" in map(suffix_of, save),
            )
        if stop.is_set():
            if not alone:
                raise KeyboardInterrupt
            report.notes.append("stopped by Ctrl-C; this is the best routing so far")
        elif time.monotonic() - began >= allowed:
            report.notes.append("stopped at the time limit; this is the best routing so far")
        report.fields |= {"algorithm": found.algorithm, "seed": seed, **answers.report(board, found)}
        # Answers go first, so that a picture that fails does not cost a long search.
        for file in sorted(save, key=lambda file: suffix_of(file) in PICTURES):
            if suffix_of(file) in PICTURES:
                routing.draw(board, file, found)
            else:
                routing.write(board, file, found)
            report.fields["saved"] = save
        if print_answer:
            report.data = answers.answer_text(board, found).encode()
        elif not any(suffix_of(file) in PICTURES for file in save):
            _show(report, board, found, screen)
    return report


def prepare_board(source: Input, partner: Input | None = None) -> tuple[Board | None, Report]:
    """Read the board, once for all the answers. If that fails, the report says why."""
    board = None
    with reporting(source.name) as report:
        board = _read_board(source, partner, report)
    return board, report


def check_answer(answer: Input, *, board: Board, save: Sequence[str] = ()) -> Report:
    """Mark an answer, and draw its wires to each file of ``save``."""
    with reporting(answer.name) as report:
        verdict = routing.check(board, answer.content())
        unrouted = [net.name for net, wire in zip(board.nets, verdict.wires, strict=True) if not wire]
        report.fields |= {
            "status": "ok",
            "verdict": "valid" if verdict else "invalid",
            "nets": len(board.nets),
            "routed": verdict.routed,
            "cost": verdict.cost,
            "faults": [] if verdict else [verdict.fault or unrouted_text(unrouted)],
        }
        if save and verdict.cost is None:
            report.notes.append("wires that break a rule are not drawn")
        elif verdict.cost is not None:
            laid = Routing("unknown" if unrouted else "solved", verdict.wires, verdict.cost)
            for file in save:
                routing.draw(board, file, laid)
                report.fields["saved"] = save
    return report


def unrouted_text(names: Sequence[str]) -> str:
    """Name the first few nets that have no wire.

    >>> unrouted_text(["7"]), unrouted_text("abcdefghijkl")
    ('no wire for net 7', 'no wire for nets a, b, c, d, e, f, g, h, i, j and 2 more')
    """
    more = f" and {len(names) - _NAMED_NETS:,} more" if len(names) > _NAMED_NETS else ""
    return f"no wire for net{'s' * (len(names) > 1)} {', '.join(names[:_NAMED_NETS])}{more}"


def _progress(board: Board, show: Callable[[str, float], None], began: float) -> Progress:
    return lambda stage, routed, cost: show(
        f"{stage}: {routed:,} of {counted(len(board.nets), 'net')}, cost {cost:,.0f}",
        time.monotonic() - began,
    )


def _read_board(source: Input, partner: Input | None, report: Report) -> Board:
    source = Input(source.name, source.content())
    try:
        board = routing.read(_opened(source), partner and _opened(partner))
    except FormatError as error:
        report.fields["file"] = error.file or source.name  # of two, the one at fault
        if partner is None and _is_maze(source):
            error.message += "; if this is a maze, use `mazekit solve`"
        raise
    report.fields |= {"format": board.family, "shape": board.shape}
    if partner is not None:
        report.fields["netlist"] = partner.name
    return board


def _is_maze(source: Input) -> bool:
    if len(source.content()) > _LARGEST_GUESS:
        return False
    try:
        return read_input(source, ReadOptions()).start is not None
    except MazeError:
        return False


def _opened(source: Input) -> BinaryIO:
    return named_bytes(source.content(), source.name)


def _show(report: Report, board: Board, found: Routing, screen: Screen | None) -> None:
    if screen is not None:
        from mazekit.routing.text import draw_text

        report.drawing = draw_text(board, found, screen)
        if report.drawing is None:
            report.notes.append("the board is too big to draw here; add -o board.png")
