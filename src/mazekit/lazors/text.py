"""Draw a Lazors board and its beams in characters, for a terminal or a text file."""

from __future__ import annotations

from mazekit.lazors.beams import dark_targets, segments
from mazekit.lazors.board import CLOSED, KIND_NAMES, KINDS, Board, Grid
from mazekit.render.terminal import Screen, Style, legend_lines, paint
from mazekit.render.terminal.symbols import ASCII, UNICODE

Canvas = dict[tuple[int, int], tuple[str, Style]]  # by column and line


def draw_text(board: Board, grid: Grid, screen: Screen) -> str | None:
    """The drawing with its legend, or None if it does not fit the screen."""
    rows, cols = board.shape
    pitch = 4 if 8 * cols < screen.width else 2  # columns to half a cell; four make cells look square
    if 2 * pitch * cols >= screen.width or 4 * rows >= screen.height:
        return None
    symbols = UNICODE if screen.unicode else ASCII
    canvas: Canvas = {
        (2 * pitch * col, 4 * row): ("+", Style.WALL) for row in range(rows + 1) for col in range(cols + 1)
    }
    _add_beams(canvas, board, grid, pitch, symbols.slants)
    keys = _add_cells(canvas, board, grid, pitch)
    dark = set(dark_targets(board, grid))
    for x, y, _, _ in board.lasers:
        canvas[pitch * x, 2 * y] = "L", Style.MARK
    for x, y in board.targets:
        if (x, y) in dark:
            canvas[pitch * x, 2 * y] = "?", Style.BAD
        elif canvas.get((pitch * x, 2 * y)) != ("L", Style.MARK):
            canvas[pitch * x, 2 * y] = "@", Style.GOOD
    keys += [("L", Style.MARK, "laser"), (symbols.slants[0], Style.ROUTE, "beam")]
    keys += [("*", Style.ROUTE, "turn or crossing")] * (("*", Style.ROUTE) in canvas.values())
    keys += [("@", Style.GOOD, "lit target")] * (len(dark) < len(board.targets))
    keys += [("?", Style.BAD, "dark target")] * bool(dark)
    lines = (
        "".join(
            paint(*canvas.get((col, line), (" ", Style.PLAIN)), screen.colour)
            for col in range(2 * pitch * cols + 1)
        )
        for line in range(4 * rows + 1)
    )
    return "\n".join([*map(str.rstrip, lines), "", *legend_lines(keys, screen)])


def _add_beams(canvas: Canvas, board: Board, grid: Grid, pitch: int, slants: str) -> None:
    for (x, y), (x2, y2) in segments(board, grid):
        stroke = "|" if x == x2 else "-" if y == y2 else slants[(x2 - x) != (y2 - y)]
        for part in (1, 2, 3) if stroke in "|-" else (2,):
            canvas[pitch * (4 * x + part * (x2 - x)) // 4, (4 * y + part * (y2 - y)) // 2] = (
                stroke,
                Style.ROUTE,
            )
        for end in ((pitch * x, 2 * y), (pitch * x2, 2 * y2)):
            straight = canvas.get(end, (stroke,))[0] == stroke
            canvas[end] = stroke if straight else "*", Style.ROUTE


def _add_cells(canvas: Canvas, board: Board, grid: Grid, pitch: int) -> list[tuple[str, Style, str]]:
    """Label the blocks and closed cells, and return the legend for them."""
    keys = set()
    for row, cells in enumerate(grid):
        for col, cell in enumerate(cells):
            given = board.grid[row][col]
            if cell in KINDS:
                fixed = cell == given
                label = f"#{cell}#" if fixed else f"[{cell}]"
                key = label, Style.HEADING if fixed else Style.LINK, "fixed " * fixed + KIND_NAMES[cell]
            elif given == CLOSED:
                key = CLOSED, Style.WALL, "closed cell"
            else:
                continue
            keys.add(key)
            for offset, char in enumerate(key[0], -(len(key[0]) // 2)):
                canvas[pitch * (2 * col + 1) + offset, 4 * row + 2] = char, key[1]
    return sorted(keys)
