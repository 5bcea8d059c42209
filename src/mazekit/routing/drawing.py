"""Save a drawing of a board and its wires as the kind of file that its suffix names."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.render.look import UNSTYLED_TEXT, Look
from mazekit.render.terminal import Screen
from mazekit.routing.board import Board, Routing
from mazekit.routing.maze_boards import as_board
from mazekit.support.checks import optional_text, switch
from mazekit.support.files import Output, output_suffix, write_bytes

PICTURES = (".png", ".svg", ".pdf", ".gif")
SUFFIXES = (*PICTURES, ".txt")


def draw(
    board: Board | Maze,
    file: Output,
    routing: Routing | None = None,
    *,
    format: str | None = None,
    nets: Iterable[Any] | None = None,
    title: str | None = None,
    cell: int | None = None,
    legend: bool = True,
) -> None:
    """Save a board's levels side by side as .png, .svg, .pdf or .txt, or as an animated .gif.

    Args:
        file: a path, or a binary file.
        routing: what `route` returned for this board; None draws no wires. A GIF shows the rounds that
            ``record=True`` kept, or if there are none, the wires laid one after another.
        format: such as png, for a file whose name does not say.
        nets: with a `Maze`, those that `route` was given.
        title: a heading.
        cell: a cell's side in pixels (points in a PDF); by default it suits the board's size.
        legend: False leaves out the figures and the key.
    """
    suffix = output_suffix(file, format, SUFFIXES, "draw a board")
    board = as_board(board, nets, "routing.draw")
    if routing is not None and not isinstance(routing, Routing):
        raise MazeError(f"routing.draw takes what routing.route returns, not {type(routing).__name__}")
    optional_text(title, "the title")
    write_bytes(file, _encode(board, routing, suffix, Look(title, cell, switch(legend, "legend"))))


def _encode(board: Board, routing: Routing | None, suffix: str, look: Look) -> bytes:
    if suffix == ".txt":
        return _text(board, routing, look)
    from mazekit.render import writers
    from mazekit.routing import scene

    if suffix != ".gif":
        return writers.encode(scene.still(board, routing, look), suffix)
    from mazekit.render.writers import gif

    if routing is None:
        raise MazeError("a GIF shows how wires were found, so give draw what routing.route returned")
    return gif.encode(scene.frames(board, routing, look))


def _text(board: Board, routing: Routing | None, look: Look) -> bytes:
    from mazekit.routing.text import draw_text

    if look != Look():
        raise MazeError(UNSTYLED_TEXT)
    levels, rows, cols = board.shape
    return f"{draw_text(board, routing, Screen(max(120, 5 * cols), levels * (2 * rows + 2)))}\n".encode()
