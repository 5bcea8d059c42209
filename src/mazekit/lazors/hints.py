"""Reveal one block of a solution that keeps the blocks already placed, or name the fewest to take back."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from threading import Event
from typing import Literal

from mazekit.lazors.beams import segments
from mazekit.lazors.board import Answer, Blocks, Board, Grid, Rows, grid_for
from mazekit.lazors.checking import block_name, check, placed_blocks
from mazekit.lazors.closest import closest, left_out, remainder
from mazekit.lazors.solving import solve_while, timekeeper

_NO_SOLUTION = "the board has no solution"
_DEAD_END = "the blocks already placed belong to no solution"


@dataclass(frozen=True)
class Hint:
    """``status`` says whether the grid can be completed; one that is complete already gets no ``cell``."""

    status: Literal["solved", "unsolvable", "unknown"]
    message: str
    cell: tuple[int, int] | None = None  # row, col
    kind: str | None = None
    take_back: tuple[tuple[int, int], ...] = ()  # without these blocks the grid can be completed

    def __bool__(self) -> bool:
        return self.cell is not None


def hint(
    board: Board,
    grid: Rows | None = None,
    *,
    time_limit: float | None = 60,
    seed: int = 0,
    progress: Callable[[str, float], object] | None = None,
    stop: Event | None = None,
) -> Hint:
    """One block to add to ``grid``, which holds those placed so far. The options are those of `solve`."""
    proceed = timekeeper(time_limit, progress, stop)
    cells = grid_for(board, grid)
    verdict = check(board, cells)
    if verdict:
        return Hint("solved", "the grid is a solution already")
    if verdict.misplaced:
        return Hint("unsolvable", f"{_DEAD_END}: {verdict.faults[0]}")
    placed = placed_blocks(board, cells)
    if rest := remainder(board, placed):
        answer = solve_while(rest, seed, proceed)
        if answer.grid is not None:
            return _reveal(rest, answer.grid)
        if answer.status == "unknown":
            return Hint("unknown", "no solution was found in time, and none was ruled out")
    if not placed:
        return Hint("unsolvable", _NO_SOLUTION)
    return _dead_end(placed, *closest(board, placed, seed, proceed))


def _reveal(board: Board, solution: Grid) -> Hint:
    # A block in the way of a present beam shows its effect at once.
    crossed = {((y + y2) // 4, (x + x2) // 4) for (x, y), (x2, y2) in segments(board, board.grid)}
    blocks = placed_blocks(board, solution)
    row, col = cell = min(blocks, key=lambda cell: (cell not in crossed, cell))
    kind = blocks[cell]
    return Hint("solved", f"put one {block_name(kind)} at row {row}, column {col}", cell, kind)


def _dead_end(placed: Blocks, best: Answer, proved: bool) -> Hint:
    if best.status == "unsolvable":
        return Hint("unsolvable", _NO_SOLUTION)
    if best.grid is None:
        return Hint("unsolvable", f"{_DEAD_END}, and the search ended before it found which to take back")
    wrong = left_out(placed, best.grid)
    places = "; ".join(f"{kind} at row {row}, column {col}" for (row, col), kind in wrong.items())
    doubt = "" if proved else " (fewer may do: the search ended early)"
    return Hint("unsolvable", f"{_DEAD_END}; take back {places}{doubt}", take_back=tuple(wrong))
