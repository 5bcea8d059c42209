"""A run in characters. The lines of a text drawing are half steps apart, so its diagonals can be shown."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from mazekit.coordinates import Direction
from mazekit.mouse.course import ahead
from mazekit.render.floors import floors_of
from mazekit.render.terminal import Screen, Style, legend_lines
from mazekit.render.terminal.canvas import Canvas, Spacing
from mazekit.render.terminal.labels import label_cells
from mazekit.render.terminal.symbols import ASCII, UNICODE, Symbols

if TYPE_CHECKING:
    from mazekit.maze import Maze
    from mazekit.mouse.running import Run

_SIDES = (Direction.NORTH, Direction.EAST, Direction.SOUTH, Direction.WEST)


def draw_text(maze: Maze, run: Run, screen: Screen) -> str | None:
    """None if it does not fit the screen."""
    rows, cols = maze.shape
    width = next((width for width in (3, 1) if (width + 1) * cols < screen.width), None)
    if width is None or 2 * rows >= screen.height:
        return None
    symbols, floors = UNICODE if screen.unicode else ASCII, floors_of(maze, None)
    labels, spacing = label_cells(floors, (), symbols), Spacing(width, gaps=True)
    canvas, pitch = Canvas(floors, labels, spacing, symbols), (width + 1) // 2
    steps = [
        (ahead(leg.start, leg.heading, step), leg.heading)
        for leg in run.legs
        for step in range(max(abs(leg.end[0] - leg.start[0]), abs(leg.end[1] - leg.start[1])))
    ]
    for (line, across), heading in steps:
        if heading in (2, 6) and pitch > 1:
            canvas.put(
                (0, line, pitch * across + (1 if heading == 2 else -1)), symbols.route[12], Style.ROUTE
            )
    for (_, before), ((line, across), after) in pairwise(steps):
        canvas.put((0, line, pitch * across), _joint(before, after, symbols), Style.ROUTE)
    canvas.write(labels, spacing.label_start)
    keys = labels.legend + [(symbols.route[12], Style.ROUTE, "run")] * bool(steps)
    lines = [canvas.line(0, line, screen.colour).rstrip() for line in range(2 * rows + 1)]
    return "\n".join([*lines, "", *legend_lines(keys, screen)])


def _joint(before: int, after: int, symbols: Symbols) -> str:
    """The character for a point, from the headings on which the mouse comes and goes."""
    if before % 2 == after % 2 == 0:
        return symbols.route[_SIDES[before // 2 ^ 2] | _SIDES[after // 2]]
    return symbols.slants[after % 4 == 1] if before == after else symbols.dot
