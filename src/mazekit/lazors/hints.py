"""Reveal one block of a solution that keeps the blocks already placed."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Literal

from mazekit.lazors.beams import segments
from mazekit.lazors.board import Answer, Board, Grid, Rows, grid_for
from mazekit.lazors.checking import block_name, check, placed_blocks
from mazekit.lazors.solving import solve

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
    began = time.monotonic()
    search = partial(solve, seed=seed, progress=progress, stop=stop)
    cells = grid_for(board, grid)
    verdict = check(board, cells)
    if verdict:
        return Hint("solved", "the grid is a solution already")
    if verdict.misplaced:
        return Hint("unsolvable", f"{_DEAD_END}: {verdict.faults[0]}")
    placed = placed_blocks(board, cells)
    if min(verdict.remaining) >= 0:
        rest = Board(
            grid=with_blocks(board.grid, placed),
            stock=verdict.remaining,
            lasers=board.lasers,
            targets=board.targets,
        )
        answer = search(rest, time_limit=time_limit)
        if answer.grid is not None:
            return _reveal(rest, answer.grid)
        if answer.status == "unknown":
            return Hint("unknown", "no solution was found in time, and none was ruled out")
    if not placed:
        return Hint("unsolvable", _NO_SOLUTION)
    left = None if time_limit is None else max(0, time_limit - (time.monotonic() - began))
    return _dead_end(placed, search(board, time_limit=left))


def with_blocks(grid: Grid, blocks: dict[tuple[int, int], str]) -> Grid:
    return tuple(
        "".join(blocks.get((row, col), cell) for col, cell in enumerate(cells))
        for row, cells in enumerate(grid)
    )


def _reveal(board: Board, solution: Grid) -> Hint:
    # A block in the way of a present beam shows its effect at once.
    crossed = {((y + y2) // 4, (x + x2) // 4) for (x, y), (x2, y2) in segments(board, board.grid)}
    blocks = placed_blocks(board, solution)
    row, col = cell = min(blocks, key=lambda cell: (cell not in crossed, cell))
    kind = blocks[cell]
    return Hint("solved", f"put one {block_name(kind)} at row {row}, column {col}", cell, kind)


def _dead_end(placed: dict[tuple[int, int], str], afresh: Answer) -> Hint:
    if afresh.grid is None:
        return Hint("unsolvable", _NO_SOLUTION if afresh.status == "unsolvable" else _DEAD_END)
    wrong = tuple((row, col) for (row, col), kind in placed.items() if afresh.grid[row][col] != kind)
    places = "; ".join(f"{placed[row, col]} at row {row}, column {col}" for row, col in wrong)
    return Hint("unsolvable", f"{_DEAD_END}; take back {places}", take_back=wrong)
