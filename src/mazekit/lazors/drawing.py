"""Save a drawing of a board as the kind of file that its suffix names."""

from __future__ import annotations

from mazekit.lazors.bff import grid_text
from mazekit.lazors.board import Answer, Board, Rows, grid_for
from mazekit.lazors.text import draw_text
from mazekit.render.terminal import Screen
from mazekit.support.checks import optional_text
from mazekit.support.files import Output, output_suffix, write_bytes
from mazekit.support.limits import MAX_BOARD_SIDE

SUFFIXES = (".png", ".svg", ".pdf", ".txt")

_TEXT_FILE = Screen(width=8 * MAX_BOARD_SIDE + 1, height=4 * MAX_BOARD_SIDE + 1, unicode=False)
_UNSOLVED = {"unsolvable": "No solution", "unknown": "No solution found in time"}


def draw(
    board: Board,
    file: Output,
    *,
    format: str | None = None,
    answer: Answer | Rows | None = None,
    title: str | None = None,
    legend: bool = True,
) -> None:
    """Save a board and its beams as .png, .svg, .pdf or .txt.

    Args:
        file: a path, or a binary file.
        format: such as png, for a file whose name does not say.
        answer: what `solve` returned, or a grid, which may be partly filled.
        title: a heading. An answer that is no solution has one that says so.
        legend: whether a key to the symbols goes below.
    """
    suffix = check_suffix(file, format)
    grid = grid_for(board, answer)
    optional_text(title, "the title")
    if title is None and isinstance(answer, Answer):
        title = _UNSOLVED.get(answer.status)
    if suffix == ".txt":
        drawing, _, key = (draw_text(board, grid, _TEXT_FILE) or "").rpartition("\n\n")
        heading = title and "# " + "".join(char if char.isprintable() else " " for char in title)
        parts = (heading, grid_text(grid), drawing, key * legend)
        write_bytes(file, ("\n\n".join(part for part in parts if part) + "\n").encode())
    else:
        from mazekit.lazors.scene import board_scene
        from mazekit.render.writers import encode

        write_bytes(file, encode(board_scene(board, grid, title=title, legend=legend), suffix))


def check_suffix(file: Output, format: str | None = None) -> str:
    """The file's suffix, which must be one that a board can be drawn to."""
    return output_suffix(file, format, SUFFIXES, "draw a board")
