"""Follow the light. This checks the solvers' answers, so it shares no code with them."""

from __future__ import annotations

from collections.abc import Iterator

from mazekit.lazors.board import Answer, Board, Grid, Point, Ray, Rows, grid_for


def trace(board: Board, grid: Rows | Answer | None = None) -> set[Ray]:
    """Every lit ray (x, y, dx, dy), with the blocks of ``grid``, which may be partly filled."""
    cells = grid_for(board, grid)
    lit, waiting = set(board.lasers), list(board.lasers)
    while waiting:
        for ray in _next_rays(cells, waiting.pop()):
            if ray not in lit:
                lit.add(ray)
                waiting.append(ray)
    return lit


def dark_targets(board: Board, grid: Rows | Answer | None = None) -> list[Point]:
    """The targets that no beam reaches, in the board's order."""
    lit = {ray[:2] for ray in trace(board, grid)}
    return [target for target in board.targets if target not in lit]


def segments(board: Board, grid: Grid) -> list[tuple[Point, Point]]:
    """Where light enters and leaves a cell, for each crossing."""
    moves = {(ray[:2], after[:2]) for ray in trace(board, grid) for after in _next_rays(grid, ray)}
    return sorted((start, end) for start, end in moves if start != end)


def _next_rays(grid: Grid, ray: Ray) -> Iterator[Ray]:
    x, y, dx, dy = ray
    vertical = x % 2 == 0  # the side that the ray is on
    col, row = ((x + dx) // 2, y // 2) if vertical else (x // 2, (y + dy) // 2)
    if not (0 <= row < len(grid) and 0 <= col < len(grid[0])):
        return
    ahead = grid[row][col]
    if ahead in "oxC":
        yield x + dx, y + dy, dx, dy
    if ahead in "AC":
        yield (x, y, -dx, dy) if vertical else (x, y, dx, -dy)
    if ahead == "D":
        yield (x + 2 * dx, y, dx, dy) if vertical else (x, y + 2 * dy, dx, dy)
