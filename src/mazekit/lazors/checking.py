"""Say what is wrong with a filled, or partly filled, grid."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from mazekit.lazors.beams import dark_targets
from mazekit.lazors.board import CLOSED, KIND_NAMES, KINDS, OPEN, Answer, Board, Grid, Point, Rows, grid_for


@dataclass(frozen=True)
class Verdict:
    """True if the grid is a solution."""

    faults: tuple[str, ...]  # all of the rest, in words
    dark: tuple[Point, ...]  # targets, as (x, y)
    misplaced: tuple[tuple[int, int], ...]  # (row, col) of closed cells and fixed blocks that were changed
    remaining: tuple[int, ...]  # how many of A, B, C and D are still to place; negative for too many

    @property
    def valid(self) -> bool:
        return not self.faults

    def __bool__(self) -> bool:
        return self.valid


def check(board: Board, grid: Rows | Answer) -> Verdict:
    """Find the dark targets, and the misplaced or missing blocks. A grid of another shape is an error."""
    cells = grid_for(board, grid)
    changes = _changes(board, cells)
    placed = list(placed_blocks(board, cells).values())
    remaining = tuple(stock - placed.count(kind) for kind, stock in zip(KINDS, board.stock, strict=True))
    misplaced = {cell: _misplacement(cell, was, now) for cell, was, now in changes if was != OPEN}
    dark = tuple(dark_targets(board, cells))
    words = (
        *misplaced.values(),
        *(_miscount(*each) for each in zip(KINDS, board.stock, remaining, strict=True) if each[2]),
        *(f"the target at x={x}, y={y} is dark" for x, y in dark),
    )
    return Verdict(words, dark, tuple(misplaced), remaining)


def faults(board: Board, grid: Rows | Answer) -> list[str]:
    """Why a grid is no solution; nothing if it is one."""
    return list(check(board, grid).faults)


def placed_blocks(board: Board, grid: Grid) -> dict[tuple[int, int], str]:
    """The blocks on open cells, by row and column."""
    return {cell: now for cell, was, now in _changes(board, grid) if was == OPEN}


def block_name(kind: str) -> str:
    return f"{KIND_NAMES[kind]} block ({kind})"


def _changes(board: Board, grid: Grid) -> Iterator[tuple[tuple[int, int], str, str]]:
    """Where blocks came or went. Writing x for o, or o for x, changes nothing: players cross cells out."""
    for row, pair in enumerate(zip(board.grid, grid, strict=True)):
        for col, (was, now) in enumerate(zip(*pair, strict=True)):
            if was != now and (was in KINDS or now in KINDS):
                yield (row, col), was, now


def _misplacement(cell: tuple[int, int], was: str, now: str) -> str:
    place = f"row {cell[0]}, column {cell[1]}"
    if was == CLOSED:
        return f"the {block_name(now)} at {place} is on a closed cell"
    return f"the fixed {block_name(was)} at {place} " + (f"has become {now}" if now in KINDS else "is gone")


def _miscount(kind: str, stock: int, remaining: int) -> str:
    fault = f"{remaining:,} missing" if remaining > 0 else f"{-remaining:,} too many"
    return f"{KIND_NAMES[kind]} blocks ({kind}): {fault}; {stock - remaining:,} placed, {stock:,} in stock"
