"""A maze as text: floors side by side, with a route, marked cells and a legend."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, prod
from typing import TYPE_CHECKING, NamedTuple

from mazekit.maze import Maze
from mazekit.render.floors import floors_of
from mazekit.render.terminal.canvas import Canvas, Spacing, spacings
from mazekit.render.terminal.labels import Label, label_cells
from mazekit.render.terminal.symbols import ASCII, UNICODE, Style, paint

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

__all__ = ["Label", "Screen", "Style", "can_encode", "draw_text", "legend_lines", "paint"]

_GUTTER = 3  # columns between floors


class Screen(NamedTuple):
    """Where a drawing goes: the most columns and lines that it may take, and what can be shown."""

    width: int = 120
    height: int = 200
    unicode: bool = True
    colour: bool = False


def can_encode(encoding: str | None) -> bool:
    """Whether an encoding has every character that a drawing may use."""
    try:
        "".join(UNICODE).encode(encoding or "ascii")
    except (UnicodeError, LookupError):
        return False
    return True


def draw_text(
    maze: Maze, path: ArrayLike | None = None, *, marks: Sequence[Label] = (), screen: Screen | None = None
) -> str | None:
    """Draw a maze, with a route if one is given. None if that does not fit the screen.

    >>> maze = Maze(blocked=[[0, 1, 0], [0, 0, 0]], start=(0, 0), goals=[(0, 2)])
    >>> print(draw_text(maze, [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]))
    ┌──────┐
    │S ██E │
    │┗━━━┛ │
    └──────┘
    <BLANKLINE>
    S start   E goal   ━ route
    """
    screen = screen or Screen()
    rows, cols = maze.shape[-2:]
    if 2 * cols > screen.width or rows > screen.height or 2 * prod(maze.shape) > screen.width * screen.height:
        return None  # known before any work that grows with the maze
    symbols = UNICODE if screen.unicode else ASCII
    floors = floors_of(maze, path)
    labels = label_cells(floors, marks, symbols)
    levels = len(floors.solid)
    titles = [f"level {level}" for level in range(levels)] if maze.ndim == 3 else []
    for spacing in spacings(floors, labels):
        across = _floors_across(spacing, floors.solid.shape, titles, screen)
        if across:
            canvas = Canvas(floors, labels, spacing, symbols)
            lines = _side_by_side(canvas, titles, across, screen.colour)
            legend = legend_lines(labels.legend + canvas.legend, screen)
            return "\n".join([*lines, *legend]).rstrip("\n")
    return None


def _floors_across(spacing: Spacing, shape: tuple[int, ...], titles: list[str], screen: Screen) -> int:
    """How many floors go side by side, in bands of even length; 0 if the drawing cannot fit."""
    height, width = (side + 2 * spacing.framed for side in spacing.size(*shape[1:]))
    most = (screen.width + _GUTTER) // (max([width, *map(len, titles)]) + _GUTTER)
    if not most:
        return 0
    bands = ceil(shape[0] / most)
    return ceil(shape[0] / bands) if bands * (height + (2 if titles else 0)) <= screen.height else 0


def _side_by_side(canvas: Canvas, titles: list[str], across: int, colour: bool) -> list[str]:
    levels, height, width = canvas.characters.shape
    pitch = max([width, *map(len, titles)]) + _GUTTER
    lines = []
    for first in range(0, levels, across):
        band = range(first, min(first + across, levels))
        if titles:
            heading = "".join(titles[level].ljust(pitch) for level in band).rstrip()
            lines.append(paint(heading, Style.HEADING, colour))
        for row in range(height):
            parts = (canvas.line(level, row, colour) for level in band)
            lines.append((" " * (pitch - width)).join(parts).rstrip())
        lines.append("")
    return lines


def legend_lines(entries: list[tuple[str, Style, str]], screen: Screen) -> list[str]:
    lines: list[str] = []
    room = 0
    for symbol, style, meaning in entries:
        entry, length = f"{paint(symbol, style, screen.colour)} {meaning}", len(f"{symbol} {meaning}")
        if length > room:
            lines.append(entry)
            room = screen.width
        else:
            lines[-1] += " " * _GUTTER + entry
        room -= length + _GUTTER
    return lines
