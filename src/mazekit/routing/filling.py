"""The exact search: fill a puzzle's board, or settle a small board that negotiation left nets out of."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import Literal

import numpy as np

from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.moves import legal_moves
from mazekit.routing.board import WALL, Board, Wire, pins_of
from mazekit.routing.formula import Problem
from mazekit.support.limits import MAX_FILLED_CELLS

SMALL_CELLS = 2_000  # open ones; on a larger board the search would seldom come to an end
SMALL_TURNS = 40  # a few seconds, counted in work so that every run ends alike

Decision = tuple[Literal["solved", "unsolvable", "unknown"], tuple[Wire, ...]]


def decide(board: Board, proceed: Callable[[], bool]) -> Decision:
    """A status, and the nets' wires, which are empty unless it is "solved". They need not be cheap.

    A board that must be filled is searched for as long as ``proceed`` allows. Any other gets a fixed effort,
    and none if it is large. Ctrl-C is the caller's to catch.
    """
    unrouted: tuple[Wire, ...] = ((),) * len(board.nets)
    cells = int(np.count_nonzero(board.prices != WALL))
    if _must_cross(board) or (board.must_fill and _wrong_parity(board)):
        return "unsolvable", unrouted
    if board.must_fill and cells > MAX_FILLED_CELLS:
        raise MazeError(
            f"the puzzle has {cells:,} cells to fill, more than the limit of {MAX_FILLED_CELLS:,}"
        )
    if (cells > SMALL_CELLS and not board.must_fill) or not proceed():
        return "unknown", unrouted
    paths = _search(problem_of(board), None if board.must_fill else SMALL_TURNS, proceed)
    if not paths:
        return "unknown" if paths is None else "unsolvable", unrouted
    wires = (np.transpose(np.unravel_index(path, board.shape)).tolist() for path in paths)
    return "solved", tuple(tuple(map(tuple, wire)) for wire in wires)


def problem_of(board: Board) -> Problem:
    walls = board.prices == WALL
    numbers = np.ravel_multi_index(tuple(pins_of(board).T), board.shape)
    return Problem(
        board.shape,
        (~walls).tobytes(),
        legal_moves(Maze(blocked=walls, exits=board.exits)).tobytes(),
        tuple(zip(*numbers.tolist(), strict=True)),
        board.must_fill,
        board.may_touch,
    )


def _search(problem: Problem, turns: int | None, proceed: Callable[[], bool]) -> list[list[int]] | None:
    from mazekit.routing.sat import verdicts
    from mazekit.support.sat_process import SatProcess

    sat = SatProcess(verdicts, problem, turns)
    try:
        sat.wait(proceed)
        if sat.failure:
            warnings.warn(f"the SAT solver failed ({sat.failure})", RuntimeWarning, stacklevel=1)
    finally:
        sat.close()
    return sat.report[1]


def _must_cross(board: Board) -> bool:
    """Whether the pins of two nets alternate round the rim of a flat board. SAT is slow to see that."""
    levels, rows, cols = board.shape
    if levels > 1 or min(rows, cols) < 2 or board.shares_pins:
        return False
    rim = []
    for number, net in enumerate(board.nets):
        pins = [(row, col) for _, row, col in net[1:] if row in (0, rows - 1) or col in (0, cols - 1)]
        for row, col in pins if len(pins) == 2 else ():
            clockwise = row + col if row == 0 or col == cols - 1 else 2 * (rows + cols - 2) - row - col
            rim.append((clockwise, number))
    unmatched: list[int] = []  # the nets must nest as brackets do
    for _, number in sorted(rim):
        if unmatched[-1:] == [number]:
            unmatched.pop()
        else:
            unmatched.append(number)
    return bool(unmatched)


def _wrong_parity(board: Board) -> bool:
    """Whether the wires cannot cover as many black and white squares of a chessboard as there are.

    A wire alternates, so its pins settle which colour it has more of. SAT is slow to see that too.
    """
    pins = [pin for net in board.nets for pin in net[1:]]
    odd = np.sum(np.nonzero(board.prices != WALL), axis=0) % 2
    surplus = len(odd) - 2 * int(odd.sum()) - sum((-1) ** sum(pin) for pin in set(pins))
    # Between its pins, a wire has one cell too many of the other colour if both pins are alike.
    return bool(2 * surplus != -sum((-1) ** sum(pin) for pin in pins))
