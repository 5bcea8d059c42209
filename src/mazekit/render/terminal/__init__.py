"""A maze as text: floors side by side, with a route, marked cells and a legend."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, prod
from typing import TYPE_CHECKING, NamedTuple

from mazekit.coordinates import Direction
from mazekit.maze import Maze
from mazekit.moves import legal_moves, solid_cells
from mazekit.render.floors import Floors, floors_of, route_on_floors
from mazekit.render.terminal.canvas import Canvas, Spacing, spacings
from mazekit.render.terminal.labels import Label, Labels, label_cells
from mazekit.render.terminal.sheet import Sheet
from mazekit.render.terminal.symbols import ASCII, UNICODE, Style, paint
from mazekit.support.wording import size_text

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

__all__ = [
    "Label",
    "Screen",
    "Style",
    "can_encode",
    "draw_text",
    "floors_across",
    "legend_lines",
    "paint",
    "side_by_side",
    "why_not_drawn",
]

_GUTTER = 3  # columns between floors
_ONLY_IN_PICTURES = "round"  # characters cannot follow its arcs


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
    """Draw a maze, with a route if one is given. None if it cannot be done: see `why_not_drawn`.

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
    if maze.tiling != "square":
        return None if maze.tiling == _ONLY_IN_PICTURES else _draw_tiled(maze, path, marks, screen)
    symbols = UNICODE if screen.unicode else ASCII
    floors = floors_of(maze, path)
    labels = label_cells(floors, marks, symbols)
    levels = len(floors.solid)
    titles = [f"level {level}" for level in range(levels)] if maze.ndim == 3 else []
    for spacing in spacings(floors, labels):
        height, width = (side + 2 * spacing.framed for side in spacing.size(rows, cols))
        if across := floors_across((height, width), levels, titles, screen):
            canvas = Canvas(floors, labels, spacing, symbols)
            return _with_legend(side_by_side(canvas, titles, across, screen.colour), labels, canvas, screen)
    return None


def why_not_drawn(maze: Maze, where: str = "here") -> str:
    """Why `draw_text` gave None, for a caller to follow with its way of getting a picture."""
    if maze.tiling == _ONLY_IN_PICTURES:
        return f"a {maze.tiling} maze can only be drawn as a picture, such as a .png"
    shape = maze.shape if maze.tiling == "square" else maze.shape[-2:]
    return f"a {size_text(shape)} maze is too big to draw {where}"


def _draw_tiled(maze: Maze, path: ArrayLike | None, marks: Sequence[Label], screen: Screen) -> str | None:
    from mazekit.render.terminal.slanted import LAYOUTS, SlantedSheet
    from mazekit.render.terminal.woven import WovenCanvas, flat_labels

    symbols, (rows, cols) = UNICODE if screen.unicode else ASCII, maze.shape[-2:]
    solid, moves = solid_cells(maze).reshape(-1, rows, cols), legal_moves(maze).reshape(-1, rows, cols)
    floors = Floors(maze, solid, moves, Direction(0), route_on_floors(maze, path))
    labels = label_cells(floors, marks, symbols)

    def fits(size: tuple[int, int]) -> bool:
        return size[0] <= screen.height and size[1] <= screen.width

    sheet: Sheet | None
    if maze.tiling == "weave":
        labels = flat_labels(labels)
        choices = (Spacing(max(labels.width, least), gaps=True) for least in (3, 1))
        spacing = next((choice for choice in choices if fits(choice.size(rows, cols))), None)
        sheet = spacing and WovenCanvas(floors, labels, spacing, symbols)
    else:
        layout = LAYOUTS[maze.tiling](rows, cols, labels.width)
        sheet = SlantedSheet(floors, labels, layout, symbols) if fits(layout.size) else None
    if sheet is None:
        return None
    return _with_legend(side_by_side(sheet, [], 1, screen.colour), labels, sheet, screen)


def _with_legend(lines: list[str], labels: Labels, sheet: Sheet, screen: Screen) -> str:
    return "\n".join([*lines, *legend_lines(labels.legend + sheet.legend, screen)]).rstrip("\n")


def floors_across(size: tuple[int, int], levels: int, titles: list[str], screen: Screen) -> int:
    """How many floors go side by side, in bands of even length; 0 if the drawing cannot fit."""
    height, width = size
    most = (screen.width + _GUTTER) // (max([width, *map(len, titles)]) + _GUTTER)
    if not most:
        return 0
    bands = ceil(levels / most)
    return ceil(levels / bands) if bands * (height + (2 if titles else 0)) <= screen.height else 0


def side_by_side(canvas: Sheet, titles: list[str], across: int, colour: bool) -> list[str]:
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
